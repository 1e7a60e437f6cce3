"""Korea's pack."""

from collections import defaultdict

from geocordon.data.builders.korea import sources
from geocordon.data.builders.korea.administrative import administrative_dong
from geocordon.data.builders.korea.areas import TABLES, build_areas, read_pieces
from geocordon.data.builders.korea.divisions import (
    add_boundaries,
    allow_for_reclaimed_land,
    build_units,
    read_district_names,
)
from geocordon.data.builders.korea.places import area_places, old_post_offices, postcodes, roads
from geocordon.data.builders.korea.post import read_stretches
from geocordon.data.builders.overture import OVERTURE, read_overture
from geocordon.data.builders.populations import add_populations
from geocordon.data.builders.records import Draft
from geocordon.data.builders.tables import OWN_TABLES, add_names, read_places, read_retired
from geocordon.data.builders.tolerance import Points, measure_tolerance
from geocordon.data.builders.towns import GEONAMES, Town, read_towns
from geocordon.data.folding import fold
from geocordon.data.records import Unit

_STRAY_M = 5000


def build() -> Draft:
    pieces, names = read_pieces("emd"), read_district_names()
    retired = {unit.code: unit for unit in read_retired(TABLES / "retired.tsv")}
    areas = build_areas(pieces, read_pieces("ri"), set(retired))
    units, holders = build_units(areas, names)
    units |= retired
    add_names(units, TABLES / "aliases.tsv")
    add_boundaries(units, holders, pieces)
    allow_for_reclaimed_land(units)
    stretches = read_stretches(areas, names, units)
    places = [*area_places(holders, stretches), *roads(holders, stretches)]
    places += administrative_dong(read_overture("KR"), units, holders)
    places += read_places(TABLES / "places.tsv")
    towns = read_towns("KR")
    add_populations(units.values(), towns)
    boundaries = measure_tolerance(sources.BOUNDARIES, units.values(), _known_points(units, towns), _STRAY_M)
    used = [boundaries, sources.POSTCODES, OVERTURE, GEONAMES, OWN_TABLES]
    codes = [*postcodes(holders, stretches), *old_post_offices(holders, stretches)]
    return Draft("KR", used, list(units.values()), places, codes, complete=True)


def _known_points(units: dict[str, Unit], towns: list[Town]) -> Points:
    """Return the towns by the district that GeoNames says they are in."""
    districts = {
        (unit.parent_code, fold(unit.name + unit.kind)): code
        for code, unit in units.items()
        if not unit.retired
    }
    points = defaultdict(list)
    for town in towns:
        province, district = town.divisions[0], town.divisions[-1]
        if code := districts.get((province.iso_code, fold(district.name))):
            points[code].append((town.lon, town.lat))
    return points
