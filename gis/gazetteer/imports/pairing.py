"""Pairs a layer's polygons with the units that they stand for, by code, name and overlap."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from shapely.geometry.base import BaseGeometry

from geocordon.data.builders.records import Unit
from geocordon.gis.gazetteer.imports.layer import DEEPEST, Feature, Layer
from geocordon.gis.gazetteer.imports.overlaps import Polygons, is_near
from geocordon.gis.gazetteer.imports.tree import Tree, is_bounded

# Overlap is the area in common over the area of the two together.
_ALIKE = 0.5
_SAME_WHATEVER_THE_NAME = 0.75
_SIMILAR_NAME = 0.75
_SLACK_M = 5000

Shapes = dict[Feature, BaseGeometry]


class _Pair(NamedTuple):
    score: float
    is_sure: bool  # otherwise the names agree and the polygons only roughly
    feature: Feature
    unit: Unit


def pair_up(tree: Tree, layer: Layer, shapes: Shapes) -> tuple[int | None, dict[Feature, Unit]]:
    """Return the gazetteer's level that the layer is of, if any, and each feature's unit.

    Publishers number levels differently: geoBoundaries' ADM2 in China is level 3.
    """
    stated = layer.level if layer.level is not None and layer.level <= DEEPEST else None
    pairs = _sure_enough(tree, stated, shapes) if stated is not None else {}
    if layer.level_is_fixed or len(pairs) > len(shapes) / 2:
        return stated, pairs
    for level in {1, 2, DEEPEST} - {stated}:
        # Many a commune is named after its district, so a finer layer is never taken for a coarser one.
        fits = len(shapes) < 1.5 * len(tree.at_level(level))
        if fits and len(others := _sure_enough(tree, level, shapes)) > len(shapes) / 2:
            return level, others
    return stated, pairs


def same_at_other_level(tree: Tree, feature: Feature, shape: BaseGeometry) -> Unit | None:
    """Return the unit that a layer repeats where a level is skipped: Dongguan among China's counties."""
    for unit in tree.names.fits([feature.name, *feature.aliases]):
        if unit.geometry is not None and is_bounded(unit) and not unit.retired:
            shared = unit.geometry.intersection(shape).area
            if _overlap(shared, shape, unit.geometry) > _SAME_WHATEVER_THE_NAME:
                return unit
    return None


def _sure_enough(tree: Tree, level: int, shapes: Shapes) -> dict[Feature, Unit]:
    polygons = Polygons(unit for unit in tree.units.values() if unit.level == level and is_bounded(unit))
    found = [pair for feature in shapes for pair in _pairs(tree, level, polygons, feature, shapes[feature])]
    chosen = _one_to_one(found)
    # Where few polygons agree the layer is another kind of division, and a shared name means nothing.
    agrees = sum(pair.is_sure for pair in chosen) >= len(chosen) / 2
    return {pair.feature: pair.unit for pair in chosen if pair.is_sure or agrees}


def _one_to_one(pairs: Sequence[_Pair]) -> list[_Pair]:
    taken: set[Feature | Unit] = set()
    chosen = []
    for pair in sorted(pairs, key=lambda pair: (-pair.score, pair.unit.code)):
        if taken.isdisjoint([pair.feature, pair.unit]):
            taken |= {pair.feature, pair.unit}
            chosen.append(pair)
    return chosen


def _pairs(
    tree: Tree, level: int, polygons: Polygons, feature: Feature, shape: BaseGeometry
) -> Iterator[_Pair]:
    named = tree.names.fits([feature.name, *feature.aliases])
    coded = tree.coded(feature.code)
    if coded and (feature.code.startswith(tree.country) or tree.names.likeness(feature.name, coded) > _ALIKE):
        named[coded] = named.get(coded, 0.8) + 0.1
    shared = polygons.shared(shape)
    for unit in dict.fromkeys([*named, *shared, *_unbounded_siblings(tree, feature)]):
        if unit.level != level:
            continue
        fit = named.get(unit) or 0.9 * tree.names.likeness(feature.name, unit)
        bonus = 0.2 * _parents_agree(tree, feature, unit) - 0.1 * bool(unit.retired)
        if unit in polygons.shapes:
            overlap = _overlap(shared.get(unit, 0), shape, polygons.shapes[unit])
            same = overlap > _SAME_WHATEVER_THE_NAME and not unit.retired
            if same or (overlap > _ALIKE and fit > _ALIKE):
                yield _Pair(fit + 2 * overlap + bonus, True, feature, unit)
            elif fit > _SIMILAR_NAME and is_near(polygons.shapes[unit], shape, unit.tolerance_m or 0):
                yield _Pair(fit + 2 * overlap + bonus, False, feature, unit)
        elif (unit in named or tree.names.is_misspelling(feature.name, unit)) and _may_be(tree, unit, shape):
            yield _Pair(fit + _ALIKE + bonus, True, feature, unit)


def _unbounded_siblings(tree: Tree, feature: Feature) -> Iterator[Unit]:
    for parent in tree.names.fits(parent.name for parent in feature.parents[-1:]):
        yield from (unit for unit in tree.children(parent) if not is_bounded(unit))


def _may_be(tree: Tree, unit: Unit, shape: BaseGeometry) -> bool:
    """Tell whether the shape lies where a unit that has only a borrowed polygon must."""
    return is_near(tree.ground(unit), shape.representative_point(), (unit.tolerance_m or 0) + _SLACK_M)


def _parents_agree(tree: Tree, feature: Feature, unit: Unit) -> bool:
    return tree.parent(unit) in tree.names.fits(parent.name for parent in feature.parents)


def _overlap(shared: float, one: BaseGeometry, other: BaseGeometry) -> float:
    return shared / (one.area + other.area - shared)
