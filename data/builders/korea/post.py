"""Korea Post's files, which list every building's road, area and postcode."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from geocordon.data.builders.korea.areas import Area, tidy_name
from geocordon.data.builders.korea.divisions import province_of
from geocordon.data.builders.korea.sources import KOZIP
from geocordon.data.builders.records import BuildError
from geocordon.data.records import Unit

_MOST_UNPLACED = 0.0005


class Stretch(NamedTuple):
    """The buildings that share a postcode, a road and a village."""

    postcode: str
    road: str
    area: Area
    village: str  # empty in a dong


def read_stretches(areas: list[Area], names: dict[str, str], units: dict[str, Unit]) -> list[Stretch]:
    """Return today's five-digit postcodes and the six-digit ones that they replaced in 2015."""
    provinces = {
        name: unit.code
        for unit in units.values()
        if unit.level == 1
        for name in (unit.native_name, *unit.aliases)
    }
    index = _index(areas, names)
    stretches, unplaced = [], Counter[str]()
    for postcode, province, district, road, where in sorted({*_buildings("new"), *_buildings("old")}):
        area, _, village = tidy_name(where).partition(" ")
        homes = district, district.partition(" ")[0]
        keys = ((provinces[province], home, name) for name in (area, village) for home in homes)
        found = next((index[key] for key in keys if key in index), [])
        stretches += [Stretch(postcode, road, area, village) for area in found]
        unplaced[f"{district} {area}"] += not found
    if unplaced.total() > _MOST_UNPLACED * len(stretches):
        raise BuildError(f"Korea Post lists areas that are not known: {unplaced.most_common(10)}")
    return stretches


def _buildings(age: str) -> Iterator[tuple[str, str, str, str, str]]:
    for postcode, provinces in KOZIP.json(f"kozip/{age}_zip.json").items():
        for province, districts in provinces.items():
            for district, buildings in districts.items():
                for building in buildings:
                    address, _, where = building.partition("|")
                    yield postcode.replace("-", ""), province, district, address.rpartition(" ")[0], where


def _index(areas: list[Area], names: dict[str, str]) -> dict[tuple[str, str, str], list[Area]]:
    """Key each area by every name that it has had, in every district and city that it has been in."""
    index = defaultdict(list)
    for area in areas:
        pieces = [area.former] if area.former else area.parts
        called = {area.native_name, *(piece.native_name for piece in pieces)}
        homes = {
            (province_of(code), home)
            for code in area.districts
            for home in (names[code], names[code].partition(" ")[0], "")
        }
        for province, home in homes:
            for name in called:
                index[province, home, name].append(area)
    return index
