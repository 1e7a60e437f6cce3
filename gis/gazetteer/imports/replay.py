"""Applies all of a country's imported layers to its pack."""

from collections.abc import Mapping, Sequence

from geocordon.data.geometry import merge
from geocordon.data.pack import Pack
from geocordon.data.records import Unit
from geocordon.gis.gazetteer.imports.hierarchy import apply_names
from geocordon.gis.gazetteer.imports.layer import DEEPEST, Feature, Layer
from geocordon.gis.gazetteer.imports.localities import apply_places, apply_postcodes
from geocordon.gis.gazetteer.imports.overlaps import Polygons
from geocordon.gis.gazetteer.imports.polygons import apply_polygons
from geocordon.gis.gazetteer.imports.report import Report
from geocordon.gis.gazetteer.imports.succession import retire_stranded
from geocordon.gis.gazetteer.imports.tree import Tree, is_bounded
from geocordon.gis.progress import Progress

_APPLY = {
    "boundaries": apply_polygons,
    "names": apply_names,
    "places": apply_places,
    "postcodes": apply_postcodes,
}


def replay(
    pack: Pack,
    layers: Sequence[Layer],
    aliases: Mapping[str, Sequence[str]],
    used_codes: Mapping[str, Sequence[str]],
    progress: Progress,
) -> tuple[Pack, list[Report]]:
    """Return the pack with the layers applied: units from the top down, then towns, then postcodes."""
    tree, reports = Tree(pack, used_codes, progress), list[Report]()
    for code in aliases.keys() & tree.units.keys():
        tree.learn(tree.units[code], Feature("", list(aliases[code])))
    for layer in sorted(layers, key=_order):
        reports.append(Report(layer.number, layer.title, layer.content, len(layer.features)))
        _APPLY[layer.content](tree, layer, reports[-1])
        _redraw_parents(tree)
    retire_stranded(tree, layers[-1])
    _add_remainders(tree)
    return tree.pack(), reports


def _order(layer: Layer) -> tuple[int, int, int]:
    stage = max(0, list(_APPLY).index(layer.content) - 1)
    return stage, DEEPEST if layer.level is None else layer.level, layer.number


def _redraw_parents(tree: Tree) -> None:
    """Unite the polygons of redrawn units into their parents', unless those have their own."""
    for level in reversed(range(DEEPEST)):
        parents = {tree.parent(unit) for unit in tree.redrawn if unit.level}
        for parent in sorted(parents, key=lambda unit: unit.code):
            if parent.level == level and parent.boundary_origin != "own" and (parts := _parts(tree, parent)):
                loosest = max(parts, key=lambda unit: unit.tolerance_m or 0)
                shape = merge(Polygons(parts).shapes.values())
                tree.draw(parent, shape, "children", loosest.boundary_set, loosest.tolerance_m or 0)
    tree.redrawn.clear()


def _parts(tree: Tree, parent: Unit) -> list[Unit]:
    """Return the units whose polygons together are sure to hold all of the parent, if any are."""
    children = tree.children(parent)
    if is_bounded(parent):
        return children if tree.is_filled(parent, children) else [*children, parent]
    return children if tree.is_filled(tree.parent(parent), _cousins(tree, parent)) else []


def _cousins(tree: Tree, unit: Unit) -> list[Unit]:
    """Return the unit's siblings, each replaced by its children where it has no polygon of its own."""
    siblings = tree.children(tree.parent(unit))
    return [part for one in siblings for part in ([one] if is_bounded(one) else tree.children(one))]


def _add_remainders(tree: Tree) -> None:
    """Stand in for the units that a file lacks: a zone of all a unit's children takes in all its firms."""
    for parent in sorted({tree.parent(unit) for unit in tree.added}, key=lambda unit: unit.code):
        children = tree.children(parent)
        if not children or not tree.added.issuperset(children):
            continue
        if all(map(is_bounded, children)):
            is_partial = not is_bounded(parent) or not tree.is_filled(parent, children)
        else:
            is_partial = not children[1:] and parent not in tree.names.fits([children[0].name])
        if is_partial:
            tree.add(Feature(f"Rest of {parent.name}"), parent, children[0].level)
