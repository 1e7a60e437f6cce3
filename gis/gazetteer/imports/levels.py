"""Which of the gazetteer's levels a layer of polygons is of. Publishers number theirs differently."""

from geocordon.data.records import Unit
from geocordon.gis.gazetteer.imports.layer import DEEPEST, Feature, Layer
from geocordon.gis.gazetteer.imports.pairing import Comparison, Shapes, compare
from geocordon.gis.gazetteer.imports.report import Remark, Report
from geocordon.gis.gazetteer.imports.tree import Tree

_NESTED = 0.8  # of the smaller polygons each lie in one of the larger


def settle_level(
    tree: Tree, layer: Layer, shapes: Shapes, report: Report
) -> tuple[int | None, dict[Feature, Unit]]:
    """Return the layer's level, if any, and the unit of each feature that has one there."""
    stated = layer.level if layer.level is not None and layer.level <= DEEPEST else None
    own = None if stated is None else compare(tree, stated, shapes)
    if own and _is_of(own, shapes):
        return stated, own.pairs
    for level in () if layer.level_is_fixed else {1, 2, DEEPEST} - {stated}:
        if _is_of(other := compare(tree, level, shapes), shapes):
            return level, other.pairs  # geoBoundaries' ADM2 in China is level 3
    if not own:
        return None, {}
    if stated in (1, 2) and not (own.agrees or layer.add or tree.at_level(stated + 1)):
        if stated == 2 and own.units_nested > _NESTED * len(own.covered) > len(shapes):
            _move_down(tree, own.covered, report)
            return stated, {}
        if not layer.level_is_fixed and own.features_nested > _NESTED * len(shapes) > len(own.covered):
            return stated + 1, {}
    return stated, own.pairs


def _is_of(comparison: Comparison, shapes: Shapes) -> bool:
    return comparison.agrees and len(comparison.pairs) > len(shapes) / 2


def _move_down(tree: Tree, covered: list[Unit], report: Report) -> None:
    """Make room for a middle level, where a pack has communes straight below provinces."""
    for parent in dict.fromkeys(map(tree.parent, covered)):
        for unit in tree.children(parent):
            unit.level = DEEPEST
            report.remarks.append(Remark("moved to level 3", tree.chain(unit), unit.code))
