"""Fits new units in among the old: retires those that they replace, and moves what lies in them."""

from collections.abc import Iterator

from shapely import Point

from geocordon.data.records import Unit
from geocordon.gis.gazetteer.imports.layer import Layer
from geocordon.gis.gazetteer.imports.localities import rehome
from geocordon.gis.gazetteer.imports.overlaps import Polygons
from geocordon.gis.gazetteer.imports.report import Remark, Report
from geocordon.gis.gazetteer.imports.tree import Tree, is_bounded

_REPLACED = 0.7  # of a unit's area
_SLIVER = 0.05  # of the smaller of two polygons


def make_room(
    tree: Tree, layer: Layer, report: Report, before: Polygons, drawn: list[Unit], new: list[Unit]
) -> None:
    """`before` has the level's polygons as they were, `drawn` the layer's units, and `new` those it added."""
    now, added = Polygons(unit for unit in drawn if not unit.retired), set(new)
    starts = {tree.parent(unit): tree.parent(unit) for unit in new}
    for unit, old in before.shapes.items() if layer.add else ():
        shared = now.shared(old)
        heirs = [
            heir for heir, area in shared.items() if area > _SLIVER * min(old.area, now.shapes[heir].area)
        ]
        is_replaced = unit not in now.shapes and sum(shared.values()) > _REPLACED * old.area
        if added.isdisjoint(heirs) or not (is_replaced or unit in now.shapes):
            continue
        starts[unit] = tree.parent(unit)
        for child in tree.children(unit):
            if (home := _home(child, now)) and (is_replaced or home in added):
                tree.move(child, home)
        if is_replaced:
            _retire(tree, unit, heirs, layer)
            report.remarks.append(
                Remark("retired", tree.chain(unit), f"now {', '.join(h.name for h in heirs)}")
            )
    rehome(tree, starts)


def adopt(tree: Tree) -> None:
    """Move into added units those of a deeper level that hang beside them."""
    for stranded, homes in _stranded(tree):
        polygons = Polygons(homes)
        for unit in stranded:
            if home := _home(unit, polygons):
                tree.move(unit, home)


def retire_stranded(tree: Tree, layer: Layer) -> None:
    """Retire what could not be moved into an added unit, whose zone would otherwise miss its firms."""
    for stranded, _ in _stranded(tree):
        for unit in stranded:
            if not is_bounded(unit):
                _retire(tree, unit, [tree.parent(unit)], layer)


def _stranded(tree: Tree) -> Iterator[tuple[list[Unit], list[Unit]]]:
    for parent in {tree.parent(unit) for unit in tree.added}:
        children = tree.children(parent)
        if added := [unit for unit in children if unit in tree.added]:
            level = min(unit.level for unit in added)
            yield [unit for unit in children if unit.level > level], [u for u in added if u.level == level]


def _home(child: Unit, now: Polygons) -> Unit | None:
    if child.geometry is not None and is_bounded(child):
        return next(iter(now.shared(child.geometry)), None)
    if child.spot and child.spot.radius_km < 10:
        point = Point(child.spot.lon, child.spot.lat)
        return next((unit for unit, shape in now.shapes.items() if shape.contains(point)), None)
    return None


def _retire(tree: Tree, unit: Unit, heirs: list[Unit], layer: Layer) -> None:
    """Retire the unit with what is still below it, whose place among the heirs is not known."""
    codes = [heir.code for heir in heirs]
    gone = {below.code: below for below in [unit, *tree.descendants(unit)]}
    for old in gone.values():
        old.retired, old.successors = layer.imported_on, list(codes)
    for older in tree.units.values():
        if not gone.keys().isdisjoint(older.successors):
            older.successors = list(dict.fromkeys([*(c for c in older.successors if c not in gone), *codes]))
