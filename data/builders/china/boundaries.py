"""Joins the 2017 county polygons, which have English names and no codes, to China's units."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import shapely
from rapidfuzz import fuzz

from geocordon.data.builders.china.names import without_type
from geocordon.data.builders.china.sources import BOUNDARIES, SHAPES
from geocordon.data.builders.records import BuildError
from geocordon.data.builders.shapes import Shape, read_shapes
from geocordon.data.builders.tables import listed, read_rows
from geocordon.data.builders.territory import extend, pass_to_successors
from geocordon.data.builders.tolerance import Points
from geocordon.data.folding import fold
from geocordon.data.geometry import merge
from geocordon.data.records import Unit

_HERE = Path(__file__).parent
_HONG_KONG_AND_MACAO = shapely.box(113.5, 22.0, 114.5, 22.6)
_NEAR = 0.25  # degrees
_SAME_NAME = 85
_LAST_UNMAPPED_YEAR = 2012  # the polygons still show a few units that were abolished after it


def add_boundaries(units: dict[str, Unit], points: Points) -> None:
    by_id = {shape.id.partition("B")[2]: shape for shape in read_shapes(SHAPES)}
    pins = [(units[row["code"]], by_id.pop(row["shape"])) for row in read_rows(_HERE / "shapes.tsv")]
    shapes = list(by_id.values())
    tree = shapely.STRtree([shape.geometry for shape in shapes])
    parents = {unit.parent_code for unit in units.values()}
    mappable = [u for u in units.values() if u.code not in parents and _may_be_mapped(u)]
    held = {unit: _shapes_holding(points.get(unit.code, []), tree) for unit in mappable}
    owners = _join_by_name(mappable, shapes, tree, points, held)
    owners |= _join_by_points(held, owners)
    _refuse_holes([shape for index, shape in enumerate(shapes) if index not in owners])
    for unit, shape in pins + [(unit, shapes[index]) for index, unit in sorted(owners.items())]:
        extend(unit, shape.geometry, BOUNDARIES.id)
    pass_to_successors(units)
    _lend_to_younger(units)
    for unit in mappable:
        if unit.geometry is None and held[unit] and not unit.retired:
            extend(
                unit,
                merge(shapes[index].geometry for index in sorted(held[unit])),
                BOUNDARIES.id,
                borrowed=True,
            )
    for prefecture in {unit for unit, _ in pins if unit.code in parents}:
        counties = [u.geometry for u in units.values() if u.parent_code == prefecture.code and u.geometry]
        extend(prefecture, merge(counties), BOUNDARIES.id)


def add_gains(units: dict[str, Unit]) -> None:
    """Make the units that took land from others since the polygons were drawn borrow those others' too."""
    drawn = {code: unit.geometry for code, unit in units.items() if unit.geometry is not None}
    for row in read_rows(_HERE / "gains.tsv"):
        donors = merge(drawn[code] for code in listed(row["took_land_from"]))
        extend(units[row["code"]], donors, BOUNDARIES.id, borrowed=True)


def _refuse_holes(left: list[Shape]) -> None:
    """A polygon without a unit would leave a hole in its prefecture, and clear the firms that stand there."""
    if names := [shape.name for shape in left if not _HONG_KONG_AND_MACAO.contains(shape.geometry)]:
        raise BuildError(f"No unit was found for the polygons {', '.join(names)}")


def _lend_to_younger(units: dict[str, Unit]) -> None:
    """Give a unit that was split off since the polygons were drawn that of the unit it left."""
    mapped = {unit for unit in units.values() if unit.geometry is not None}
    for old in units.values():
        if old.retired and _lives_on(old) and (territory := units[old.successors[0]].geometry):
            for heir in (units[code] for code in old.successors if units[code] not in mapped):
                extend(heir, territory, BOUNDARIES.id, borrowed=True)


def _may_be_mapped(unit: Unit) -> bool:
    if not unit.retired:
        return True
    return unit.level == 3 and unit.retired.year > _LAST_UNMAPPED_YEAR and not _lives_on(unit)


def _lives_on(retired: Unit) -> bool:
    return retired.code[:6] == retired.successors[0] and len(retired.successors) > 1


def _shapes_holding(points: Sequence[tuple[float, float]], tree: shapely.STRtree) -> Counter[int]:
    return Counter(tree.query(shapely.points(np.reshape(points, (-1, 2))), "intersects")[1].tolist())


def _join_by_name(
    units: list[Unit],
    shapes: list[Shape],
    tree: shapely.STRtree,
    points: Points,
    held: dict[Unit, Counter[int]],
) -> dict[int, Unit]:
    """Pair units with shapes of their name near their points, or their neighbours' if they have none."""
    family: dict[str | None, list[tuple[float, float]]] = defaultdict(list)
    for unit in units:
        family[unit.parent_code] += points.get(unit.code, [])
    pairs = []
    for unit in units:
        own = points.get(unit.code, [])
        around = shapely.multipoints(np.reshape([*own, *family[unit.parent_code]], (-1, 2)))
        for index in tree.query(around, "dwithin", distance=_NEAR).tolist():
            if (likeness := _likeness(unit, shapes[index].name)) >= (
                _SAME_NAME if held[unit][index] else 100
            ):
                pairs.append((likeness, held[unit][index], unit.code, index, unit))
    owners: dict[int, Unit] = {}
    joined = set()
    for *_, index, unit in sorted(pairs, key=lambda pair: pair[:4], reverse=True):
        if index not in owners and unit not in joined:
            owners[index] = unit
            joined.add(unit)
    return owners


def _likeness(unit: Unit, english: str) -> float:
    """Score 0 to 100 for the name, and 1 more where the type word agrees too."""
    names = (unit.name, unit.native_name, *unit.aliases, *unit.former_names)
    forms = {fold(english), fold(without_type(english))}
    likeness = max(fuzz.ratio(fold(name), form) for name in names for form in forms)
    return likeness + english.lower().endswith(unit.kind)


def _join_by_points(held: dict[Unit, Counter[int]], owners: dict[int, Unit]) -> dict[int, Unit]:
    """Give each remaining shape to the unit with most points in it, preferring one that has no shape."""
    joined = set(owners.values())
    votes: dict[int, list[tuple[bool, int, str, Unit]]] = defaultdict(list)
    for unit, counts in held.items():
        for index, count in counts.items():
            mostly_here = unit not in joined and count * 2 >= counts.total()
            votes[index].append((mostly_here, count, unit.code, unit))
    return {index: max(cast)[-1] for index, cast in votes.items() if index not in owners}
