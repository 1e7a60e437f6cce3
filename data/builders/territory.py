"""Giving units their polygons, and passing those of retired units on to today's."""

from collections.abc import Mapping

from shapely.geometry.base import BaseGeometry

from geocordon.data.geometry import merge
from geocordon.data.records import Unit


def extend(unit: Unit, geometry: BaseGeometry, boundary_set: str | None, borrowed: bool = False) -> None:
    """Add a polygon to a unit's. A borrowed one holds the unit's land together with that of others."""
    unit.geometry = geometry if unit.geometry is None else merge([unit.geometry, geometry])
    unit.boundary_set = boundary_set
    if borrowed:
        unit.boundary_origin = "predecessors"


def pass_to_successors(units: Mapping[str, Unit]) -> None:
    """Give each retired unit's polygon to its successors, who only borrow it where there are several."""
    for _, old in sorted(units.items()):
        if old.geometry is None:
            continue
        for code in old.successors:
            extend(units[code], old.geometry, old.boundary_set, borrowed=len(old.successors) > 1)
