"""Fills in what a builder may leave out: the country's own unit, derived boundaries and circles."""

from collections import defaultdict

from shapely import GeometryCollection

from geocordon.data.builders.records import Draft
from geocordon.data.countries import english_names
from geocordon.data.folding import distinct
from geocordon.data.geometry import circle_around, merge, tidy
from geocordon.data.records import Unit


def complete(draft: Draft) -> None:
    """Fill in the draft, in place."""
    if not any(unit.level == 0 for unit in draft.units):
        name, *aliases = english_names(draft.country)
        draft.units.append(Unit(draft.country, 0, None, name, "country", aliases=aliases))
    draft.units.sort(key=lambda unit: (unit.level, unit.code))
    _settle_given_boundaries(draft)
    _merge_children(draft.units)
    _fill_spots(draft.units)
    for unit in draft.units:
        unit.aliases = distinct(unit.aliases, unit.name, unit.native_name)
        unit.former_names = distinct(unit.former_names, unit.name, unit.native_name, *unit.aliases)
    for place in draft.places:
        place.aliases = distinct(place.aliases, place.name, place.native_name)


def _settle_given_boundaries(draft: Draft) -> None:
    tolerances = {source.id: source.tolerance_m for source in draft.sources}
    for unit in draft.units:
        if unit.geometry is not None:
            unit.geometry = tidy(unit.geometry) or None
        if unit.tolerance_m is None and unit.boundary_set:
            unit.tolerance_m = tolerances.get(unit.boundary_set)


def _merge_children(units: list[Unit]) -> None:
    children: dict[str | None, list[Unit]] = defaultdict(list)
    for unit in reversed(units):
        if unit.geometry is None and (parts := children[unit.code]):
            loosest = max(parts, key=lambda part: part.tolerance_m or 0)
            unit.geometry = merge(part.geometry for part in parts if part.geometry)
            unit.boundary_origin, unit.boundary_set = "children", loosest.boundary_set
            unit.tolerance_m = unit.tolerance_m or loosest.tolerance_m
        if unit.geometry is not None and not unit.retired:
            children[unit.parent_code].append(unit)


def _fill_spots(units: list[Unit]) -> None:
    by_code = {unit.code: unit for unit in units}
    for unit in units:
        heirs = [by_code[code].geometry for code in unit.successors if code in by_code]
        if unit.geometry is None and heirs and all(heirs):
            unit.spot = unit.spot or circle_around(GeometryCollection(heirs))
        if unit.geometry is not None:
            around = circle_around(unit.geometry, (unit.tolerance_m or 0) / 1000)
            unit.spot = min(unit.spot or around, around, key=lambda spot: spot.radius_km)
        elif parent := by_code.get(unit.parent_code or ""):
            unit.boundary_origin, unit.boundary_set = "parent", parent.boundary_set
            unit.tolerance_m, unit.spot = parent.tolerance_m, unit.spot or parent.spot
