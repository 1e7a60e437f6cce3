"""Aliases that would outrank another place's own name, and namesakes that are a city and its district."""

from collections import defaultdict

from geocordon.data.builders.world.frame import Frame
from geocordon.data.builders.world.names import keys_of, name_key
from geocordon.data.builders.world.neighbours import km_from
from geocordon.data.geometry import metres_outside
from geocordon.data.records import Place

_CITY = 100_000  # people
_AROUND_M = 15_000  # a district this near a city may be named after it
_SAME_TOWN_KM = 3


def drop_borrowed_aliases(frame: Frame, places: list[Place]) -> None:
    """Take a city's or the largest town's name from units far from it, and from other towns."""
    largest = max((town.population or 0 for town in frame.towns), default=0)
    cities = defaultdict(list)
    for town in frame.towns:
        if town.population and town.population >= min(_CITY, largest):
            cities[name_key(town.name)].append((town.lon, town.lat))
    for unit in frame.units.values():
        own = name_key(unit.name)
        for alias in unit.aliases[:] if unit.level else ():
            if (key := name_key(alias)) != own and (points := cities.get(key)) and key not in own:
                lon, lat = zip(*points, strict=True)
                if metres_outside(frame.polygon(unit.code), lon, lat).min() > _AROUND_M:
                    unit.aliases.remove(alias)
    for place in places:
        if (spot := place.spot) and (place.population or 0) < _CITY:
            place.aliases = [
                alias
                for alias in place.aliases
                if not (points := cities.get(name_key(alias)))
                or km_from((spot.lon, spot.lat), points).min() < _SAME_TOWN_KM
            ]


def mark_cities(frame: Frame) -> None:
    """Of two neighbours of one name and kind, the much smaller one is the city."""
    namesakes = defaultdict(list)
    for unit in frame.at_level(2):
        for key in keys_of(unit) if unit.geometry else ():
            namesakes[unit.parent_code, key, unit.kind].append(unit)
    for units in namesakes.values():
        if len(units) == 2:
            small, large = sorted(units, key=lambda unit: frame.polygon(unit.code).area)
            inner, outer = frame.polygon(small.code), frame.polygon(large.code)
            if (
                3 * inner.area < outer.area
                and inner.dwithin(outer, 0.02)
                and small.kind in ("district", "county")
            ):
                small.kind = "city"
