"""Points and radii for China's townships, from the GeoNames towns that they join."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np
import shapely

from geocordon.data.builders.china.divisions import province_of, region_of
from geocordon.data.builders.china.names import characters_in, is_latin, read_name, without_type
from geocordon.data.builders.china.regions import Towns
from geocordon.data.builders.towns import Town
from geocordon.data.folding import fold
from geocordon.data.geometry import metres_between, metres_outside, square_km
from geocordon.data.records import Place, Spot, Unit

_FARTHEST_OUTSIDE_M = 15_000  # a township that changed county since the polygons were drawn
_PLAIN_NAME = re.compile("[A-Z][a-z']{4,}")
_WELL_INSIDE = 0.05  # degrees
_WELL_MAPPED = 0.8  # the share of a county's townships that have a point
_SHARE_HELD = 0.97
_LEAST_RADIUS_KM = 8.0


def join_towns(places: list[Place], towns: Towns, units: dict[str, Unit]) -> dict[Place, Town]:
    """Pair each township with the town of its region that has its name, where neither has a rival."""
    by_name: dict[tuple[str, str], list[Place]] = defaultdict(list)
    for place in (place for place in places if place.native_name and place.kind != "zone"):
        for name in (read_name(place.native_name).stem, fold(place.name)):
            by_name[region_of(units[place.unit_code]), name].append(place)
    rivals: dict[Place, list[Town]] = defaultdict(list)
    for region, town in _each(towns):
        named = {place for name in _stems(town) or [fold(town.name)] for place in by_name[region, name]}
        distances = {place: _metres_from(units[place.unit_code], town) for place in named}
        inside = [place for place, metres in distances.items() if not metres]
        if len(near := inside or [p for p, metres in distances.items() if metres < _FARTHEST_OUTSIDE_M]) == 1:
            rivals[near[0]].append(town)
    return {place: found[0] for place, found in rivals.items() if len(found) == 1}


def _each(towns: Towns) -> Iterator[tuple[str, Town]]:
    return ((region, town) for region, group in towns.items() for town in group)


def _stems(town: Town) -> set[str]:
    return {read_name(native).stem for native in map(characters_in, town.aliases) if native}


def _metres_from(unit: Unit, town: Town) -> float:
    return 0 if unit.geometry is None else float(metres_outside(unit.geometry, town.lon, town.lat)[0])


def other_towns(
    places: list[Place], towns: Towns, joined: dict[Place, Town], units: dict[str, Unit]
) -> dict[Place, Town]:
    """Return the towns that are no township or unit of today. Many were townships once."""
    taken = {(region_of(units[place.unit_code]), fold(place.name)) for place in places}
    for unit in units.values():
        scope = "CN" if unit.level < 3 else province_of(unit.code)
        taken |= {(scope, fold(name)) for name in (unit.name, *unit.aliases, *unit.former_names)}
    mapped = [unit for unit in units.values() if unit.geometry and not unit.retired]
    tree = shapely.STRtree([unit.geometry for unit in mapped if unit.geometry])
    paired, found = {town.id for town in joined.values()}, {}
    for region, town in _each(towns):
        name, point = without_type(town.name), shapely.Point(town.lon, town.lat)
        holders = [mapped[index] for index in tree.query(point, "within")]
        if town.id in paired or not _PLAIN_NAME.fullmatch(name) or len(holders) != 1:
            continue
        scopes = ("CN", province_of(holders[0].code), region_of(holders[0]))
        if region in scopes and taken.isdisjoint((scope, fold(name)) for scope in scopes):
            # Districts annex their neighbours' land, so only a county's polygon says where a town is today.
            sure = holders[0].kind != "district" and point.buffer(_WELL_INSIDE).within(holders[0].geometry)
            found[Place(name, "town", holders[0].code if sure else scopes[-1])] = town
    return found


def locate(places: list[Place], joined: dict[Place, Town], units: dict[str, Unit]) -> None:
    """Give the townships that have a town its point, its population and its other Latin names."""
    counts = Counter(place.unit_code for place in places if place.native_name and place.kind != "zone")
    sides = {
        code: math.sqrt(square_km(shape) / n) for code, n in counts.items() if (shape := units[code].geometry)
    }
    reach = _measure_reach(joined, units, counts, sides)
    for place, town in joined.items():
        if place.unit_code in sides:
            place.spot = Spot(town.lat, town.lon, max(_LEAST_RADIUS_KM, reach * sides[place.unit_code]))
        place.population = town.population
        # GeoNames' lower-case names are machine transliterations, and its hyphenated ones Wade-Giles.
        names = [name for name in town.aliases if is_latin(name) and name[0].isupper() and "-" not in name]
        place.aliases += [without_type(name) for name in (town.name, *names)]


def _measure_reach(
    joined: dict[Place, Town], units: dict[str, Unit], counts: Counter[str], sides: dict[str, float]
) -> float:
    """Return how far land lies from the nearest township's point, in sides of a township of average size."""
    seats = defaultdict(list)
    for place, town in joined.items():
        seats[place.unit_code].append((town.lon, town.lat))
    reaches = []
    for code, points in seats.items():
        if (shape := units[code].geometry) and len(points) >= _WELL_MAPPED * counts[code]:
            west, south, east, north = shape.bounds
            lon, lat = np.meshgrid(np.linspace(west, east, 15), np.linspace(south, north, 15))
            inside = shapely.intersects_xy(shape, lon, lat)
            metres = metres_between(lon[inside, None], lat[inside, None], *np.transpose(points))
            reaches.append(metres.min(axis=1) / 1000 / sides[code])
    return float(np.quantile(np.concatenate(reaches), _SHARE_HELD))
