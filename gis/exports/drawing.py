"""A report's map, as the paths and marks of an SVG picture."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from geocordon.gis.database import Database, run
from geocordon.gis.exports.document import Area
from geocordon.gis.exports.tallies import Tally
from geocordon.gis.gazetteer.local_names import local_name
from geocordon.gis.incidents import ACTIONS
from geocordon.gis.tables.xlsx import text_width

WIDTH, HEIGHT = 900, 560
_KM_A_DEGREE = 111.2
_LARGEST_MARK = 24
_MOST_NAMES = 12


class Mark(NamedTuple):
    x: float
    y: float
    listed_radius: float
    inside_radius: float
    label: str  # empty where it would run into another
    likely_radius: float = 0  # of the inside and the likely together


class Drawing(NamedTuple):
    land: list[tuple[int, str]]  # level and path
    zones: list[tuple[str, str]]  # action and path, the strictest last
    marks: list[Mark]
    scale_km: float
    scale_length: float


class _View:
    """An equirectangular view around the zones, centred on the antimeridian if they straddle it."""

    def __init__(self, shapes: Sequence[BaseGeometry]) -> None:
        x, y = shapely.get_coordinates(shapes).T
        self._wraps = bool(np.ptp(x % 360) < np.ptp(x) - 1)
        x = x % 360 if self._wraps else x
        self._lon, self._lat = (x.min() + x.max()) / 2, (y.min() + y.max()) / 2
        self._squeeze = max(math.cos(math.radians(self._lat)), 0.1)
        self.pixel = float(1.25 * max(np.ptp(x) * self._squeeze / WIDTH, np.ptp(y) / HEIGHT, 1e-5))

    def bounds(self) -> dict[str, float]:
        across, up = self.pixel * WIDTH / 2 / self._squeeze, self.pixel * HEIGHT / 2
        sides = {
            "west": self._lon - across,
            "east": self._lon + across,
            "south": self._lat - up,
            "north": self._lat + up,
        }
        return {side: float(degrees) for side, degrees in sides.items()}

    def project(self, points: np.ndarray) -> np.ndarray:
        turn = 360 if self._wraps and points[:, 0].mean() < 0 else 0
        x = (points[:, 0] + turn - self._lon) * self._squeeze / self.pixel + WIDTH / 2
        return np.column_stack([x, (self._lat - points[:, 1]) / self.pixel + HEIGHT / 2]).round(1)

    def path(self, shape: BaseGeometry) -> str:
        rings = shapely.get_rings(shapely.get_parts(shape))
        return "".join(
            "M" + " ".join(f"{x:g},{y:g}" for x, y in self.project(shapely.get_coordinates(ring))) + "Z"
            for ring in rings
        )


def draw(database: Database, areas: Sequence[Area], tallies: Sequence[Tally]) -> Drawing | None:
    """Return the map of the zones, or None if they cover nothing."""
    merged = (
        (action, shapely.union_all(shapely.from_wkb([area.wkb for area in areas if area.action == action])))
        for action in ("", *reversed(ACTIONS))
    )
    zones = [(action, shape) for action, shape in merged if not shape.is_empty]
    if not zones:
        return None
    view = _View([shape for _, shape in zones])
    with database.begin() as connection:
        land = run(connection, "exports/land", **view.bounds() | {"pixel": view.pixel}).all()
    km_a_pixel = view.pixel * _KM_A_DEGREE
    step = 10 ** math.floor(math.log10(km_a_pixel * 150))
    scale_km = max(times * step for times in (1, 2, 5) if times * step <= km_a_pixel * 150)
    return Drawing(
        [(level, view.path(shapely.from_wkb(wkb))) for level, wkb, *_ in land],
        [(action, view.path(shapely.simplify(shape, view.pixel / 2))) for action, shape in zones],
        list(_marks(view, tallies, land)),
        scale_km,
        round(scale_km / km_a_pixel, 1),
    )


def _marks(view: _View, tallies: Sequence[Tally], land: Sequence[Any]) -> Iterator[Mark]:
    """Yield a circle for each unit's located sites, and then the names of other units as marks of no size."""
    page = shapely.box(0, 0, WIDTH, HEIGHT)
    taken: list[BaseGeometry] = []

    def claim(label: str, x: float, top: float) -> bool:
        half = 3.6 * text_width(label)
        room = shapely.box(x - half, top, x + half, top + 15)
        if is_free := page.contains(room) and not shapely.intersects(taken, room).any():
            taken.append(room)
        return is_free

    placed = [(tally, view.project(np.array([tally.centre]))[0]) for tally in tallies if tally.centre]
    most, named = max([10, *(tally.located for tally, _ in placed)]), set()
    for tally, (x, y) in placed:
        radius = max(2.5, _LARGEST_MARK * math.sqrt(tally.located / most))
        if not page.contains(shapely.Point(x, y).buffer(radius)):
            continue
        named.add(name := tally.label)
        label = f"{name} {tally.located:,}"
        shares = tally.sites["inside"], tally.sites["inside"] + tally.sites["likely"]
        inside, likely = (round(radius * math.sqrt(sites / tally.located), 1) for sites in shares)
        yield Mark(x, y, round(radius, 1), inside, label * claim(label, x, y + radius), likely)
        taken.append(shapely.Point(x, y).buffer(radius))
    deepest = [
        (shapely.from_wkb(wkb), local_name(*unit)) for level, wkb, *unit in land if level == land[0][0]
    ]
    for shape, name in sorted(deepest, key=lambda each: -each[0].area)[:_MOST_NAMES]:
        [(x, y)] = view.project(shapely.get_coordinates(shapely.make_valid(shape).representative_point()))
        if name not in named and claim(name, x, y):
            yield Mark(x, y, 0, 0, name)
