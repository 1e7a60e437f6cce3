"""Cambodia's pack."""

from collections import defaultdict
from pathlib import Path

from geocordon.data.builders.cambodia import sources
from geocordon.data.builders.cambodia.boundaries import add_boundaries
from geocordon.data.builders.cambodia.divisions import SAME_COMMUNE, read_table, read_units
from geocordon.data.builders.cambodia.names import comparable, numbered_forms, tidy_name, without_type
from geocordon.data.builders.records import Draft
from geocordon.data.builders.tables import OWN_TABLES, read_places
from geocordon.data.builders.tolerance import Points, measure_tolerance
from geocordon.data.builders.towns import GEONAMES, read_towns
from geocordon.data.records import Place, Postcode, Unit

_STRAY_M = 5000


def build() -> Draft:
    units = read_units()
    add_boundaries(units)
    villages = _villages()
    boundaries = measure_tolerance(sources.BOUNDARIES, units.values(), _known_points(villages), _STRAY_M)
    places = villages + read_places(Path(__file__).parent / "places.tsv")
    used = [sources.DIVISIONS, boundaries, GEONAMES, OWN_TABLES]
    return Draft("KH", used, list(units.values()), places, _postcodes(units), complete=True)


def _villages() -> list[Place]:
    villages = {}
    for row in read_table("Villages"):
        name, code = tidy_name(row["village_en"]), SAME_COMMUNE.get(row["commune_code"], row["commune_code"])
        villages[code, name] = Place(
            name, "village", code, tidy_name(row["village_kh"]), numbered_forms(name)
        )
    return list(villages.values())


def _known_points(villages: list[Place]) -> Points:
    """Return the GeoNames towns whose name only one commune of their district has for a village."""
    communes = defaultdict(set)
    for village in villages:
        communes[village.unit_code[:4], comparable(village.name)[1]].add(village.unit_code)
    points = defaultdict(list)
    for town in read_towns("KH"):
        district = town.divisions[-1].geonames_code.rpartition(".")[2] if town.divisions else ""
        if len(found := communes[district, comparable(without_type(town.name))[1]]) == 1:
            points[min(found)].append((town.lon, town.lat))
    return points


def _postcodes(units: dict[str, Unit]) -> list[Postcode]:
    """Return each province's first two digits. The rest of a postcode is not its commune's code."""
    return [
        Postcode(code[3:].zfill(2), code)
        for code, unit in units.items()
        if unit.level == 1 and not unit.retired
    ]
