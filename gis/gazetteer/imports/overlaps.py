"""How polygons from different sources lie to each other. Areas are in square degrees, only ever compared."""

from collections.abc import Iterable
from math import cos, radians

import shapely
from shapely.geometry.base import BaseGeometry

from geocordon.data.records import Unit

METRES_PER_DEGREE = 111_000


class Polygons:
    """Units that have polygons, as those were when this was made."""

    def __init__(self, units: Iterable[Unit]) -> None:
        self.shapes = {unit: unit.geometry for unit in units if unit.geometry is not None}
        self._units = list(self.shapes)
        self._index = shapely.STRtree(list(self.shapes.values()))

    def shared(self, shape: BaseGeometry) -> dict[Unit, float]:
        """Return the area that each unit has in common with the shape, greatest first."""
        touching = (self._units[at] for at in sorted(self._index.query(shape, "intersects")))
        areas = {unit: self.shapes[unit].intersection(shape).area for unit in touching}
        return dict(sorted(areas.items(), key=lambda pair: -pair[1]))

    def cover(self, shape: BaseGeometry) -> float:
        """Return the share of the shape that the units cover."""
        return sum(self.shared(shape).values()) / shape.area


def degrees(metres: float, lat: float) -> float:
    """Return a distance in degrees that is at least this long in every direction."""
    return metres / METRES_PER_DEGREE / max(cos(radians(lat)), 0.1)


def is_near(one: BaseGeometry, other: BaseGeometry, metres: float) -> bool:
    shapely.prepare(one)
    return bool(shapely.dwithin(one, other, degrees(metres, other.bounds[1])))
