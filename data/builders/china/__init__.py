"""China's pack."""

from collections import defaultdict

from geocordon.data.builders.china import sources
from geocordon.data.builders.china.boundaries import add_boundaries, add_gains
from geocordon.data.builders.china.divisions import read_units
from geocordon.data.builders.china.history import add_history, read_changes
from geocordon.data.builders.china.places import read_all_places
from geocordon.data.builders.china.points import join_towns, locate, other_towns
from geocordon.data.builders.china.postcodes import build_postcodes
from geocordon.data.builders.china.regions import add_sizes, check_prefectures, towns_by_region
from geocordon.data.builders.china.seats import Seat, read_seats
from geocordon.data.builders.overture import OVERTURE
from geocordon.data.builders.records import Draft
from geocordon.data.builders.tables import OWN_TABLES
from geocordon.data.builders.tolerance import Points, measure_tolerance
from geocordon.data.builders.towns import GEONAMES, Town
from geocordon.data.records import Place

_STRAY_M = 15_000


def build() -> Draft:
    units = read_units()
    add_history(units, read_changes())
    places, seats, towns = read_all_places(units), read_seats(units), towns_by_region(units)
    add_boundaries(units, _known_points(join_towns(places, towns, units), seats))
    check_prefectures(units, towns)
    joined = join_towns(places, towns, units)  # now that polygons tell namesakes apart
    others = other_towns(places, towns, joined, units)
    places += others
    locate(places, joined | others, units)
    add_gains(units)
    boundaries = measure_tolerance(sources.BOUNDARIES, units.values(), _known_points(joined, seats), _STRAY_M)
    add_sizes(units, towns)
    used = [
        sources.DIVISIONS,
        boundaries,
        sources.POSTCODES,
        sources.ADDRESS_DATA,
        OVERTURE,
        GEONAMES,
        OWN_TABLES,
    ]
    return Draft("CN", used, list(units.values()), places, build_postcodes(seats, units), complete=True)


def _known_points(towns: dict[Place, Town], seats: list[Seat]) -> Points:
    points = defaultdict(list)
    for place, town in towns.items():
        points[place.unit_code].append((town.lon, town.lat))
    for seat in seats:
        if seat.point:
            points[seat.unit.code].append(seat.point)
    return points
