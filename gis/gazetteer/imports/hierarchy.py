"""Applies a layer of units that have names and parents, but no polygons."""

from collections import defaultdict

from geocordon.data.folding import fold
from geocordon.data.records import Unit
from geocordon.gis.gazetteer.imports.layer import DEEPEST, Feature, Layer
from geocordon.gis.gazetteer.imports.parents import may_add, named, named_parent
from geocordon.gis.gazetteer.imports.report import NOT_IN_ISO, Remark, Report
from geocordon.gis.gazetteer.imports.tree import Tree


def apply_names(tree: Tree, layer: Layer, report: Report) -> None:
    report.level = layer.level
    matched: set[Unit] = set()
    unknown: dict[Unit, list[Feature]] = defaultdict(list)
    towns = {
        (fold(place.name), above) for place in tree.places for above in _units_over(tree, place.unit_code)
    }
    for feature in tree.tracked("Matching names", layer.features):
        parent, missing = named_parent(tree, feature.parents)
        found = named(tree, [feature.name, *feature.aliases], feature.code, parent, layer.level)
        if len(found) > 1:
            report.leave_out(feature.chain, f"{len(found)} units have this name")
        elif found:
            _match(tree, feature, found[0], matched, report)
        elif missing:
            report.leave_out(feature.chain, f"its parent {missing.name} is not known")
        elif layer.level != len(feature.parents) + 1 and not feature.parents:
            report.leave_out(feature.chain, "no unit has this name, and the file names no parent")
        elif _is_known_otherwise(tree, feature, parent, layer, towns):
            report.matched += 1
        else:
            unknown[parent].append(feature)
    for parent, features in unknown.items():
        _add_below(tree, parent, features, layer, matched, report)
    _move_namesakes(tree)


def _move_namesakes(tree: Tree) -> None:
    """Put a town into the new unit of its name, as which an address would otherwise also be read."""
    new = {(unit.parent_code, fold(unit.name)): unit for unit in tree.added if not unit.retired}
    for place in tree.places if new else ():
        if (unit := new.get((place.unit_code, fold(place.name)))) and unit.geometry is None:
            place.unit_code = unit.code


def _units_over(tree: Tree, code: str) -> list[Unit]:
    return tree.lineage(tree.units[code])


def _is_known_otherwise(
    tree: Tree, feature: Feature, parent: Unit, layer: Layer, towns: set[tuple[str, Unit]]
) -> bool:
    """Tell whether the row names a unit at another level, or a town below the units."""
    level, namesakes = layer.level or DEEPEST, tree.names.fits([feature.name])
    if parent.level > 1 and parent not in tree.added and not tree.children(parent):
        # The file has a level that the gazetteer lacks, and its lowest units are the parent's siblings.
        return any(unit is not parent and unit.parent_code == parent.parent_code for unit in namesakes)
    if parent.level >= level or any(child.level > level for child in tree.children(parent)):
        return parent in namesakes or (fold(feature.name), parent) in towns
    return False


def _match(tree: Tree, feature: Feature, unit: Unit, matched: set[Unit], report: Report) -> None:
    tree.learn(unit, feature)
    matched.add(unit)
    report.matched += 1


def _add_below(
    tree: Tree, parent: Unit, features: list[Feature], layer: Layer, matched: set[Unit], report: Report
) -> None:
    """Add the features, unless one of the parent's units is not in the file: it may be one of them."""
    level = max(layer.level or DEEPEST, parent.level + 1)
    rivals = [unit for unit in tree.children(parent) if unit not in matched]
    new = []
    for feature in features:
        if len(alike := [unit for unit in rivals if tree.names.is_misspelling(feature.name, unit)]) == 1:
            report.remarks.append(Remark("matched", feature.chain, f"to {tree.chain(alike[0])}"))
            _match(tree, feature, alike[0], matched, report)
            rivals.remove(alike[0])
        else:
            new.append(feature)
    for feature in new:
        if level > DEEPEST:
            report.leave_out(feature.chain, f"it would be below level {DEEPEST}")
        elif rivals and not layer.add:
            rival = max(rivals, key=lambda unit: tree.names.likeness(feature.name, unit))
            which = f"a unit that the file lacks, such as {rival.name}" if rivals[1:] else rival.name
            report.leave_out(feature.chain, f"it may be another name of {which}; --add makes it a unit")
        elif not may_add(tree, level, layer.add):
            report.leave_out(feature.chain, NOT_IN_ISO)
        elif same := [unit for unit in tree.children(parent) if fold(unit.name) == fold(feature.name)]:
            _match(tree, feature, same[0], matched, report)
        else:
            tree.add(feature, parent, level)
            report.added += 1
