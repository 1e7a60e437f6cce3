"""Finds where in the hierarchy a feature belongs."""

from collections.abc import Collection, Sequence

from shapely.geometry.base import BaseGeometry

from geocordon.data.records import Unit
from geocordon.gis.gazetteer.imports.layer import Feature, Parent
from geocordon.gis.gazetteer.imports.overlaps import Polygons, is_near
from geocordon.gis.gazetteer.imports.tree import Tree, is_bounded

_SLACK_M = 20_000
_MOSTLY = 0.7


def named(tree: Tree, names: Sequence[str], code: str, within: Unit, level: int | None) -> list[Unit]:
    """Return the units below `within` that fit the names or the code best. Several are equally likely."""
    fits = tree.names.fits(names)
    if (coded := tree.coded(code)) and (coded in fits or code.startswith(tree.country)):
        fits[coded] = 2
    ranks = {
        unit: (not unit.retired, unit.level == level, fit, -unit.level)
        for unit, fit in fits.items()
        if within in tree.lineage(unit)[1:]
    }
    best = max(ranks.values(), default=None)
    return [unit for unit, rank in ranks.items() if rank == best]


def named_parent(tree: Tree, parents: Sequence[Parent]) -> tuple[Unit, Parent | None]:
    """Return the deepest unit that the parents lead to, and the first of them that is not known."""
    unit, unknown = tree.root, None
    for parent in parents:
        found = named(tree, [parent.name], parent.code, unit, parent.level)
        if len(found) == 1 and not found[0].retired:
            unit = found[0]
        elif unit not in tree.names.fits([parent.name]):  # tables repeat Shanghai to fill its empty level
            unknown = unknown or parent
    return unit, unknown


def may_add(tree: Tree, level: int, force: bool) -> bool:
    """Level 1 is ISO 3166-2's. What a file has besides is mostly a territory with a pack of its own."""
    return force or level > 1 or tree.added.issuperset(tree.children(tree.root))


def parent_for(tree: Tree, feature: Feature, shape: BaseGeometry, level: int, force: bool) -> Unit | None:
    """Return the parent for a new unit, or None if that is in doubt. Make those that only its file has."""
    unit = tree.root
    while True:
        options = [child for child in tree.children(unit) if child.level < level]
        if chosen := _by_name(tree, feature, shape, options) or _by_overlap(shape, options):
            unit = chosen
            continue
        if any(not is_bounded(option) and option not in tree.added for option in options):
            return None
        parent = next((parent for parent in feature.parents if unit.level < parent.level < level), None)
        if parent and not may_add(tree, parent.level, force):
            return None
        if parent and all(child.level < level for child in tree.children(unit)):
            unit = tree.add(Feature(parent.name, code=parent.code), unit, parent.level)
        elif not options or len(options) < len(tree.children(unit)):
            return unit
        else:
            return _nearest(shape, options)


def better_parent(tree: Tree, feature: Feature, shape: BaseGeometry, unit: Unit) -> Unit | None:
    """Return another parent for a matched unit, if its file names that one and its polygon lies there."""
    present = tree.parent(unit)
    stated, unknown = named_parent(tree, feature.parents)
    if (
        unknown
        or stated is present
        or not (0 < present.level <= stated.level < unit.level and is_bounded(stated))
    ):
        return None
    return stated if Polygons([stated]).cover(shape) > _MOSTLY > Polygons([present]).cover(shape) else None


def holder(tree: Tree, shape: BaseGeometry) -> Unit:
    """Return the deepest unit that holds nearly all of the shape."""
    unit = tree.root
    while shared := Polygons(filter(is_bounded, tree.children(unit))).shared(shape):
        child, area = next(iter(shared.items()))
        if area < 0.9 * sum(shared.values()) or area < 0.5 * shape.area:
            break
        unit = child
    return unit


def _by_name(tree: Tree, feature: Feature, shape: BaseGeometry, options: Collection[Unit]) -> Unit | None:
    for parent in sorted(feature.parents, key=lambda parent: parent.level):
        fitting = [tree.coded(parent.code), *tree.names.fits([parent.name])]
        for unit in fitting:
            if unit in options and unit and unit.level == parent.level:
                ground = tree.ground(unit)
                if is_near(ground, shape.representative_point(), (unit.tolerance_m or 0) + _SLACK_M):
                    return unit
    return None


def _by_overlap(shape: BaseGeometry, options: Collection[Unit]) -> Unit | None:
    shared = Polygons(filter(is_bounded, options)).shared(shape)
    return next((unit for unit, area in shared.items() if area > 0.3 * shape.area), None)


def _nearest(shape: BaseGeometry, options: Collection[Unit]) -> Unit | None:
    """Return the one unit that an island or a strip of coast lies off."""
    near = [
        unit
        for unit, polygon in Polygons(options).shapes.items()
        if is_near(polygon, shape, unit.tolerance_m or 0)
    ]
    return near[0] if len(near) == 1 else None
