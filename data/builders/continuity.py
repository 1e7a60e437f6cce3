"""Keeps every code that a pack has had, since users' lists, zones and decisions refer to it."""

from datetime import date
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from geocordon.data.builders.checks import lies_in
from geocordon.data.builders.records import Draft
from geocordon.data.records import Spot, Unit

_SAME_LAND = 0.6


def keep_codes(draft: Draft, earlier: list[dict[str, Any]]) -> None:
    """Add the earlier units that the draft lacks, parents first.

    One whose land is now a unit with another code retires into it. Any other stays under its parent.
    A polygon from a source that the draft no longer uses is neither kept nor compared.
    """
    units = {unit.code: unit for unit in draft.units}
    drawn = [unit for unit in draft.units if unit.level and unit.geometry and not unit.retired]
    tree = shapely.STRtree([unit.geometry for unit in drawn if unit.geometry])
    sources = {source.id for source in draft.sources}
    for row in earlier:
        if row["code"] in units or not row["level"]:
            continue
        unit = Unit(
            row["code"],
            row["level"],
            row["parent_code"],
            row["name"],
            row["kind"] or "",
            row["native_name"] or "",
            row["aliases"],
            retired=row["retired"],
            successors=row["successors"],
            spot=Spot(row["lat"], row["lon"], row["radius_km"] - 0.05),  # the writer adds it back
        )
        while (parent := units[unit.parent_code or ""]).retired and not unit.retired:
            unit.parent_code = parent.successors[0]
        if row["geometry"] and not row["retired"] and row["boundary_set"] in sources:
            land = shapely.from_wkb(row["geometry"])
            if same := [drawn[at] for at in tree.query(land) if _is_same_land(drawn[at], land)]:
                heir = max(same, key=lambda other: (other.level, other.code))
                unit.retired, unit.successors = date.today(), [heir.code]
                unit.parent_code = heir.code if heir.level < unit.level else heir.parent_code
            else:
                _keep_polygon(unit, parent, land, row)
        units[unit.code] = unit
        draft.units.append(unit)


def _is_same_land(unit: Unit, land: BaseGeometry) -> bool:
    shared = shapely.area(shapely.intersection(unit.geometry, land))
    return bool(shared > _SAME_LAND * max(shapely.area(land), shapely.area(unit.geometry)))


def _keep_polygon(unit: Unit, parent: Unit, land: BaseGeometry, row: dict[str, Any]) -> None:
    unit.geometry, unit.tolerance_m = land, row["tolerance_m"]
    if lies_in(unit, parent):
        unit.boundary_origin, unit.boundary_set, unit.spot = row["boundary_origin"], row["boundary_set"], None
    else:
        unit.geometry = unit.tolerance_m = None
