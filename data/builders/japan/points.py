"""Geolonia's points: one for each town, or for each of its chome."""

import csv
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from geocordon.data.builders.japan.post import Delivery
from geocordon.data.builders.japan.sources import JP_PREFECTURE
from geocordon.data.records import Unit

_CHOME = re.compile("(?<=.)[一二三四五六七八九十]+丁目?$")
_NUMBER = re.compile(r"\d{1,2}(?!\d)")
_DIGITS = ["", *"一二三四五六七八九"]
_SAME_LETTERS = str.maketrans("ヶがガのノ之ッ澤檜龍嶋舘﨑冨惠藪", "ケケケノノノツ沢桧竜島館崎富恵薮")
_NEIGHBOURS = 3
_KM_PER_DEGREE = 111.2


class TownPoint(NamedTuple):
    unit_code: str  # as in 2022
    town: str  # without its chome
    lon: float
    lat: float
    reach_km: float  # how far from the point a site of this town is likely to be


def read_points() -> list[TownPoint]:
    rows = list(csv.DictReader(JP_PREFECTURE.text("jp_prefecture/data/towns.csv").splitlines()))
    lon, lat = np.array([(row["longitude"], row["latitude"]) for row in rows], dtype=float).T
    return [
        TownPoint(
            row["cityCode"],
            re.sub("^大?字(?=.)", "", _CHOME.sub("", row["town"])),
            *map(float, position),
        )
        for row, *position in zip(rows, lon, lat, _spacing_km(lon, lat), strict=True)
    ]


def _spacing_km(lon: NDArray[np.float64], lat: NDArray[np.float64]) -> NDArray[np.float64]:
    """A town has no boundary here, so its size is taken from how far off its neighbours are."""
    lon, lat = np.radians(lon), np.radians(lat)
    on_sphere = np.c_[np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)]
    chords = KDTree(np.unique(on_sphere, axis=0)).query(on_sphere, [_NEIGHBOURS + 1])[0][:, 0]
    return np.asarray(np.degrees(chords) * _KM_PER_DEGREE)


def town_key(name: str) -> str:
    """Return what Japan Post's and Geolonia's ways of writing a town share."""
    name = _NUMBER.sub(lambda number: _in_kanji(int(number[0])), unicodedata.normalize("NFKC", name))
    return (re.sub("大?字", "", name) or name).translate(_SAME_LETTERS)


def _in_kanji(number: int) -> str:
    tens, ones = divmod(number, 10)
    return (_DIGITS[tens] if tens > 1 else "") + ("十" if tens else "") + _DIGITS[ones]


def by_town(points: list[TownPoint]) -> dict[str, dict[str, list[TownPoint]]]:
    """Return the points by unit code and town key."""
    units: dict[str, dict[str, list[TownPoint]]] = defaultdict(lambda: defaultdict(list))
    for point in points:
        units[point.unit_code][town_key(point.town)].append(point)
    return {code: dict(towns) for code, towns in units.items()}


def in_todays_units(
    points: list[TownPoint], areas: Iterable[Delivery], units: dict[str, Unit]
) -> list[TownPoint]:
    """Move the points of a retired ward to the successor in which Japan Post now lists their town."""
    listed = {(row.unit_code, town_key(row.town)) for row in areas}
    moved = []
    for point in points:
        codes = units[point.unit_code].successors or [point.unit_code]
        if len(codes) > 1:
            codes = [code for code in codes if (code, town_key(point.town)) in listed]
        if len(codes) == 1:
            moved.append(point._replace(unit_code=codes[0]))
    return moved
