"""What lies below the units: the areas of general gu, ri, main roads and postcodes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

import shapely
from shapely.geometry.base import BaseGeometry

from geocordon.data.builders.korea.areas import TABLES, Area
from geocordon.data.builders.korea.divisions import former_names
from geocordon.data.builders.korea.post import Stretch
from geocordon.data.builders.korea.romanisation import name_of, road_name
from geocordon.data.builders.tables import read_rows
from geocordon.data.geometry import circle_around
from geocordon.data.records import Place, Postcode, Spot, Unit

# A side street is named after its main road: 부림로170번길. Motorways are left out.
_MAIN_ROAD = re.compile(r"(.+(?<!고속도)로)(?:\d.*길)?")
_MARGIN_KM = 0.1
_ALSO_IN = {row["code"]: row["also_in"] for row in read_rows(TABLES / "shared.tsv")}

Ground = tuple[Area, str]
"""An area and one of its villages, or the whole area where no village is named."""


def place(native: str, unit_code: str, spot: Spot | None = None) -> Place:
    name, kind, aliases = name_of(native)
    return Place(name, kind or "dong", unit_code, native, aliases, spot=spot)


def area_places(holders: dict[Area, Unit], stretches: Iterable[Stretch]) -> Iterator[Place]:
    posted = defaultdict(set)
    for stretch in stretches:
        posted[stretch.area].add(stretch.village)
    for area, holder in holders.items():
        for code in _unit_codes(area, holder):
            if code != area.code:
                whole = place(area.native_name, code, _spot(frozenset([(area, "")])))
                whole.aliases += former_names(area.former) if area.former else []
                yield whole
        for village in sorted((posted[area] | {part.native_name for part in area.parts}) - {""}):
            yield place(village, holder.code, _spot(frozenset([(area, village)])))


def roads(holders: dict[Area, Unit], stretches: Iterable[Stretch]) -> Iterator[Place]:
    """Return each main road once for each district, or for its area if it stays within one."""
    courses: dict[tuple[str, str], set[Ground]] = defaultdict(set)
    for _, road, area, village in stretches:
        if main := _MAIN_ROAD.fullmatch(road):
            courses[main[1], _district_code(area, holders[area])].add((area, village))
    for (road, district), ground in courses.items():
        codes = {holders[area].code for area, _ in ground}
        code = codes.pop() if len(codes) == 1 else district
        yield Place(road_name(road), "road", code, road, spot=_spot(frozenset(ground)))


def postcodes(holders: dict[Area, Unit], stretches: Iterable[Stretch]) -> list[Postcode]:
    zones: dict[tuple[str, str], set[Ground]] = defaultdict(set)
    for postcode, _, area, village in stretches:
        for code in _unit_codes(area, holders[area]):
            zones[postcode, code].add((area, village))
    return [Postcode(postcode, code, _spot(frozenset(ground))) for (postcode, code), ground in zones.items()]


def old_post_offices(holders: dict[Area, Unit], stretches: Iterable[Stretch]) -> set[Postcode]:
    """The first half of a six-digit code names its district, even if no building had the whole code."""
    old = (stretch for stretch in stretches if len(stretch.postcode) == 6)
    return {Postcode(postcode[:3], _district_code(area, holders[area])) for postcode, _, area, _ in old}


def _district_code(area: Area, holder: Unit) -> str:
    return holder.parent_code or "" if holder.code == area.code else holder.code


def _unit_codes(area: Area, holder: Unit) -> list[str]:
    return [holder.code, _ALSO_IN[area.code]] if area.code in _ALSO_IN else [holder.code]


@cache
def _spot(ground: frozenset[Ground]) -> Spot:
    hulls = [
        _hull(area, village) for area, village in sorted(ground, key=lambda pair: (pair[0].code, pair[1]))
    ]
    return circle_around(shapely.GeometryCollection(hulls), _MARGIN_KM)


@cache
def _hull(area: Area, village: str) -> BaseGeometry:
    parts = [part.geometry for part in area.parts if part.native_name == village and part.geometry]
    return shapely.geometrycollections(parts or [area.geometry]).convex_hull
