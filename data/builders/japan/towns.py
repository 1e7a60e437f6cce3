"""Towns, the named areas below a municipality, and the postcodes that stand for them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from os.path import commonprefix

import numpy as np

from geocordon.data.builders.japan.divisions import native_spellings
from geocordon.data.builders.japan.points import TownPoint, town_key
from geocordon.data.builders.japan.post import Delivery
from geocordon.data.builders.japan.romaji import romanise
from geocordon.data.geometry import metres_between
from geocordon.data.records import Place, Postcode, Spot

Towns = Mapping[str, Sequence[TownPoint]]
"""One unit's points, by town key."""

_LEAST_RADIUS_KM = 0.5
_LEAST_IN_DISTRICT = 3
_FORMER_TOWN = re.compile(".{1,5}町[^区].*"), re.compile("(.{2,}?(?:チョウ|マチ(?!ョ)))(.{2,})")
_WORD_GAP = re.compile("(?<=[町村区])|(?![町村区])")  # not between a former unit's name and its type
_GRID = re.compile(r"(\D*)(\d+)jo(\D*)")  # Hokkaido's towns: Kita 19-jo Higashi
_COMMON_WORD = re.compile(
    r"(?i)(higashi|nishi|minami|kita|naka|kami|shimo|chuo|hon|shin|moto)(cho|machi)?|.*\d.*|.{,3}"
)


def points_of(town: str, towns: Towns) -> Sequence[TownPoint]:
    """Return a town's points; failing that those of its parts, or of the town that it is part of."""
    key = town_key(town)
    if key in towns or not key:
        return towns.get(key, [])
    parts = [point for other, points in towns.items() if other.startswith(key) for point in points]
    wholes = (towns[key[:end]] for end in range(len(key) - 1, 1, -1) if key[:end] in towns)
    return parts or next(wholes, [])


def spot_around(points: Sequence[TownPoint]) -> Spot | None:
    if not points:
        return None
    lon, lat, reach = np.array([point[2:] for point in points]).T
    centre_lon, centre_lat = (lon.min() + lon.max()) / 2, (lat.min() + lat.max()) / 2
    radius = (metres_between(centre_lon, centre_lat, lon, lat) / 1000 + reach).max()
    return Spot(float(centre_lat), float(centre_lon), max(float(radius), _LEAST_RADIUS_KM))


def build_towns(code: str, areas: Sequence[Delivery], towns: Towns) -> list[Place]:
    """Return a unit's towns, and the districts whose name several of them start with."""
    readings = {row.town: row.town_kana for row in areas if row.town and not row.is_building}
    places, districts = [], defaultdict(list)
    for native, words in town_words(readings):
        points = points_of(native, towns)
        place = Place(
            " ".join(words), "town", code, native, native_spellings(native), spot=spot_around(points)
        )
        if "-jo " in place.name:
            place.aliases.append(place.name.replace("-jo ", " "))
        places.append(place)
        if len(words) > 1:
            districts[words[0]].append((place, points))
    for name, members in districts.items():
        if len(members) > 1 and not _COMMON_WORD.fullmatch(name):
            # Addresses write the two parts in either order, and often only one of them.
            for place, _ in members:
                if not _COMMON_WORD.fullmatch(rest := place.name.removeprefix(f"{name} ")):
                    place.aliases.append(rest)
            whole = next((place for place in places if place.name == name), None) or Place(
                name, "district", code
            )
            own = points_of(whole.native_name, towns)
            whole.spot = spot_around([*own, *(point for _, points in members for point in points)])
            places += [whole] * (whole.kind == "district")
    return places


def town_words(readings: dict[str, str]) -> Iterator[tuple[str, list[str]]]:
    """Romanise a unit's towns, split after a former town's name or one that several start with."""
    starts = defaultdict(list)
    for native in readings:
        for end in range(2, len(native)):
            starts[native[:end]].append(native)
    shared = {
        start: commonprefix([readings[town] for town in towns])  # noqa: RUF071 (names, not paths)
        for start, towns in starts.items()
        if len({town[len(start)] for town in towns}) >= _LEAST_IN_DISTRICT
    }
    for native, kana in readings.items():
        heads = (shared.get(native[: gap.start()], "") for gap in _WORD_GAP.finditer(native))
        head = next((head for head in heads if 1 < len(head) < len(kana) - 1 and not head[-1].isdigit()), "")
        if not head and _FORMER_TOWN[0].fullmatch(native) and (former := _FORMER_TOWN[1].fullmatch(kana)):
            head = former[1]
        if grid := _GRID.fullmatch(romanise(kana, native)):
            yield native, [f"{grid[1]} {grid[2]}-jo {grid[3].capitalize()}".strip()]
        else:
            yield native, [romanise(part, native) for part in (head, kana.removeprefix(head)) if part]


def build_postcodes(code: str, deliveries: Sequence[Delivery], towns: Towns) -> Iterator[Postcode]:
    """Return a unit's codes, with the three- and five-digit ones that they replaced in 1998."""
    covered = defaultdict(list)
    for row in deliveries:
        points = points_of(row.town, towns)
        covered[row.postcode].append(points)
        if not row.is_building:
            covered[row.old_postcode].append([])
    for postcode, parts in covered.items():
        yield Postcode(
            postcode, code, spot_around([p for points in parts for p in points]) if all(parts) else None
        )
