"""What every pack must satisfy before it is written."""

from collections import Counter
from collections.abc import Iterator

from geocordon.data.builders.records import BuildError, Draft
from geocordon.data.records import Unit

_LEAST_SHARE_IN_PARENT = 0.5


def check(draft: Draft) -> None:
    """Refuse a completed draft that breaks a rule of the pack format."""
    units = {unit.code: unit for unit in draft.units}
    faults = [
        *_repeated_codes(draft),
        *_broken_hierarchy(units),
        *_broken_references(draft, units),
        *_broken_boundaries(draft),
        *_children_outside_parents(units),
    ]
    if faults:
        raise BuildError(f"{draft.country} fails {len(faults)} checks: {'; '.join(faults[:10])}")


def _repeated_codes(draft: Draft) -> Iterator[str]:
    counts = Counter(code for unit in draft.units for code in (unit.code, *unit.other_codes))
    return (f"the code {code} is used {count} times" for code, count in counts.items() if count > 1)


def _broken_hierarchy(units: dict[str, Unit]) -> Iterator[str]:
    for unit in units.values():
        parent = units.get(unit.parent_code or "")
        if not unit.name:
            yield f"{unit.code} has no name"
        if unit.level and (parent is None or parent.level >= unit.level):
            yield f"{unit.code} has no parent above it"
        elif parent and parent.retired and not unit.retired:
            yield f"{unit.code} has a retired parent"
        if bool(unit.retired) != bool(unit.successors):
            yield f"{unit.code} needs both a retirement date and successors, or neither"
        if any(code not in units or units[code].retired for code in unit.successors):
            yield f"{unit.code} has a successor that is not one of today's units"


def _broken_references(draft: Draft, units: dict[str, Unit]) -> Iterator[str]:
    codes = {place.unit_code for place in draft.places} | {row.unit_code for row in draft.postcodes}
    yield from (f"a place or postcode is in the unknown unit {code}" for code in sorted(codes - set(units)))
    yield from (f"a place in {place.unit_code} has no name" for place in draft.places if not place.name)
    yield from (f"the place {place.name} has no kind" for place in draft.places if not place.kind)


def _broken_boundaries(draft: Draft) -> Iterator[str]:
    sets = {source.id for source in draft.sources}
    for unit in draft.units:
        if unit.geometry is None:
            if unit.level == 0:
                yield "the country has no boundary"
        elif not unit.geometry.is_valid:
            yield f"{unit.code} has an invalid polygon"
        elif unit.boundary_set not in sets or not unit.tolerance_m:
            yield f"{unit.code} has a polygon without a source or a tolerance"


def _children_outside_parents(units: dict[str, Unit]) -> Iterator[str]:
    for unit in units.values():
        parent = units.get(unit.parent_code or "")
        if unit.boundary_origin in ("own", "children") and parent and not lies_in(unit, parent):
            yield f"{unit.code} lies outside its parent {parent.code}"


def lies_in(child: Unit, parent: Unit) -> bool:
    """Tell whether most of a child's polygon is in its parent's, allowing for both tolerances."""
    if child.geometry is None or parent.geometry is None:
        return True
    if parent.boundary_origin == "children" and not child.retired:
        return True
    slack = ((child.tolerance_m or 0) + (parent.tolerance_m or 0)) / 111_000
    nearby = parent.geometry.intersection(child.geometry.envelope.buffer(slack, join_style="mitre"))
    needed = _LEAST_SHARE_IN_PARENT * child.geometry.area
    return any(child.geometry.intersection(nearby.buffer(width)).area >= needed for width in (0, slack))
