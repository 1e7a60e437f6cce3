"""Japan's pack."""

from collections import defaultdict
from pathlib import Path

from geocordon.data.builders.japan import sources
from geocordon.data.builders.japan.boundaries import add_boundaries, draw_wards
from geocordon.data.builders.japan.divisions import read_units
from geocordon.data.builders.japan.points import TownPoint, by_town, in_todays_units, read_points
from geocordon.data.builders.japan.post import read_deliveries
from geocordon.data.builders.japan.towns import build_postcodes, build_towns
from geocordon.data.builders.populations import add_populations
from geocordon.data.builders.records import Draft, Source
from geocordon.data.builders.tables import OWN_TABLES, add_names, read_places, read_retired
from geocordon.data.builders.tolerance import measure_tolerance
from geocordon.data.builders.towns import GEONAMES, read_towns
from geocordon.data.records import Postcode, Unit

_TABLES = Path(__file__).parent
_STRAY_M = 10_000


def build() -> Draft:
    areas = read_deliveries("postal_data")
    units, places = read_units(areas)
    units |= {unit.code: unit for unit in read_retired(_TABLES / "retired.tsv")}
    add_names(units, _TABLES / "aliases.tsv")
    places += read_places(_TABLES / "former_guns.tsv")
    points = in_todays_units(read_points(), areas, units)
    boundaries = _bound(units, points)
    add_populations(units.values(), read_towns("JP"))
    towns, deliveries = by_town(points), defaultdict(list)
    postcodes: list[Postcode] = []
    for row in areas + read_deliveries("office_data"):
        deliveries[row.unit_code].append(row)
    for code, rows in deliveries.items():
        places += build_towns(code, rows, towns.get(code, {}))
        postcodes += build_postcodes(code, rows, towns.get(code, {}))
    used = [sources.POSTCODES, sources.TOWNS, sources.HISTORY, *boundaries, GEONAMES, OWN_TABLES]
    return Draft("JP", used, list(units.values()), places, postcodes, complete=True)


def _bound(units: dict[str, Unit], points: list[TownPoint]) -> list[Source]:
    """Give the units their polygons, and return the sources with their measured tolerances."""
    known, wards = defaultdict(list), defaultdict(list)
    for point in points:
        unit = units[point.unit_code]
        known[unit.code].append((point.lon, point.lat))
        if unit.level == 3:
            known[unit.parent_code or ""].append((point.lon, point.lat))
    add_boundaries(units)
    source = measure_tolerance(sources.BOUNDARIES, units.values(), known, _STRAY_M)
    for unit in units.values():
        if unit.level == 3 and not unit.retired:
            wards[units[unit.parent_code or ""]].append(unit)
    drawn = []
    for city, its_wards in wards.items():
        if city.geometry:
            draw_wards(city.geometry, its_wards, known)
            drawn += its_wards
    return [source, measure_tolerance(sources.WARDS, drawn, known, _STRAY_M)]
