"""Keeps every code that a pack has had, since users' lists, zones and decisions refer to it."""

from datetime import date
from typing import Any

import shapely

from geocordon.data.builders.records import Draft
from geocordon.data.geometry import merge
from geocordon.data.records import Spot, Unit

_SAME_LAND = 0.6


def keep_codes(draft: Draft, earlier: list[dict[str, Any]]) -> None:
    """Add the earlier units that the draft lacks, parents first.

    One that is now there under another code retires into it. Any other stays, without a polygon.
    """
    units = {unit.code: unit for unit in draft.units}
    for row in earlier:
        if row["code"] in units or not row["level"]:
            continue
        unit = Unit(
            *(row[name] for name in ("code", "level", "parent_code", "name")),
            row["kind"] or "",
            row["native_name"] or "",
            row["aliases"],
            retired=row["retired"],
            successors=row["successors"],
            spot=Spot(row["lat"], row["lon"], row["radius_km"] - 0.1),  # the writer rounds it up again
        )
        if row["geometry"] and not row["retired"]:
            _find_home(unit, shapely.from_wkb(row["geometry"]), draft.units)
        while (parent := units[unit.parent_code or ""]).retired and not unit.retired:
            unit.parent_code = parent.successors[0]
        units[unit.code] = unit
        draft.units.append(unit)


def _find_home(unit: Unit, land: shapely.Geometry, units: list[Unit]) -> None:
    covered = {
        other: merge([other.geometry & land]).area
        for other in units
        if other.geometry
        and not other.retired
        and other.level <= unit.level
        and other.geometry.intersects(land)
    }
    holders = [other for other, area in covered.items() if area > _SAME_LAND * shapely.area(land)]
    for other in sorted(holders, key=lambda other: other.level):
        if other.level < unit.level:
            # A coarser source must not move a unit out of a parent that still stands beside it.
            is_beside = any(near.code == unit.parent_code for near in covered)
            unit.parent_code = unit.parent_code if is_beside and other.level == 1 else other.code
        elif covered[other] > _SAME_LAND * shapely.area(other.geometry):
            unit.retired, unit.successors, unit.parent_code = date.today(), [other.code], other.parent_code
