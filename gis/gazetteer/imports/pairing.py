"""Pairs a layer's polygons with the units that they stand for, by code, name and overlap."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from shapely.geometry.base import BaseGeometry

from geocordon.data.records import Unit
from geocordon.gis.gazetteer.imports.layer import Feature
from geocordon.gis.gazetteer.imports.overlaps import Polygons, is_near
from geocordon.gis.gazetteer.imports.tree import Tree, is_bounded

# Overlap is the area in common over the area of the two together.
_ALIKE = 0.5
_SAME_WHATEVER_THE_NAME = 0.75
_SIMILAR_NAME = 0.75
_AGREEING = 0.65  # of the polygons on common ground are paired
_SLACK_M = 5000

Shapes = dict[Feature, BaseGeometry]


class _Pair(NamedTuple):
    score: float
    is_sure: bool  # otherwise the names agree and the polygons only roughly
    feature: Feature
    unit: Unit


class Comparison(NamedTuple):
    """How a layer lies to the units of one level."""

    pairs: dict[Feature, Unit]
    agrees: bool  # the two are the same division of the country, give or take some changes
    covered: list[Unit]  # the units that lie mostly under the layer
    units_nested: int  # how many units lie in one feature
    features_nested: int  # and how many features in one unit


def compare(tree: Tree, level: int, shapes: Shapes) -> Comparison:
    polygons = Polygons(unit for unit in tree.units.values() if unit.level == level and is_bounded(unit))
    found: list[_Pair] = []
    of_units: dict[Unit, list[float]] = defaultdict(list)
    of_features = []
    for feature in tree.tracked(f"Comparing polygons with level {level}", shapes):
        shape = shapes[feature]
        shared = polygons.shared(shape)
        found += _pairs(tree, level, feature, shape, shared)
        in_force = {unit: area for unit, area in shared.items() if not unit.retired}
        of_features.append([area / shape.area for area in in_force.values()])
        for unit, area in in_force.items():
            of_units[unit].append(area / polygons.shapes[unit].area)
    chosen = _one_to_one(found)
    covered = [unit for unit, shares in of_units.items() if sum(shares) > 0.5]
    to_pair = max(len(covered), sum(sum(shares) > 0.5 for shares in of_features))
    agrees = len(chosen) >= _AGREEING * to_pair and sum(pair.is_sure for pair in chosen) >= len(chosen) / 2
    # In another kind of division a shared name means nothing: many a commune is named after its district.
    pairs = {pair.feature: pair.unit for pair in chosen if pair.is_sure or agrees}
    return Comparison(pairs, agrees, covered, _nested(of_units.values()), _nested(of_features))


def same_at_other_level(tree: Tree, feature: Feature, shape: BaseGeometry) -> Unit | None:
    """Return the unit that a layer repeats where a level is skipped: Dongguan among China's counties."""
    for unit in tree.names.fits([feature.name, *feature.aliases]):
        if unit.geometry is not None and is_bounded(unit) and not unit.retired:
            shared = unit.geometry.intersection(shape).area
            if _overlap(shared, shape, unit.geometry) > _SAME_WHATEVER_THE_NAME:
                return unit
    return None


def _nested(shares: Iterable[list[float]]) -> int:
    return sum(max(own, default=0) > 0.7 for own in shares)


def _one_to_one(pairs: Sequence[_Pair]) -> list[_Pair]:
    taken: set[Feature | Unit] = set()
    chosen = []
    for pair in sorted(pairs, key=lambda pair: (-pair.score, pair.unit.code)):
        if taken.isdisjoint([pair.feature, pair.unit]):
            taken |= {pair.feature, pair.unit}
            chosen.append(pair)
    return chosen


def _pairs(
    tree: Tree, level: int, feature: Feature, shape: BaseGeometry, shared: dict[Unit, float]
) -> Iterator[_Pair]:
    named = tree.names.fits([feature.name, *feature.aliases])
    coded = tree.coded(feature.code)
    if coded and (feature.code.startswith(tree.country) or tree.names.likeness(feature.name, coded) > _ALIKE):
        named[coded] = named.get(coded, 0.8) + 0.1
    for unit in dict.fromkeys([*named, *shared, *_unbounded_siblings(tree, feature)]):
        if unit.level != level:
            continue
        fit = named.get(unit) or 0.9 * tree.names.likeness(feature.name, unit)
        bonus = 0.2 * _parents_agree(tree, feature, unit) - 0.1 * bool(unit.retired)
        if is_bounded(unit):
            overlap = _overlap(shared.get(unit, 0), shape, tree.ground(unit))
            same = overlap > _SAME_WHATEVER_THE_NAME and not unit.retired
            if same or (overlap > _ALIKE and fit > _ALIKE):
                yield _Pair(fit + 2 * overlap + bonus, True, feature, unit)
            elif fit > _SIMILAR_NAME and is_near(tree.ground(unit), shape, unit.tolerance_m or 0):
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
