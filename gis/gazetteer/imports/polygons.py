"""Applies a layer of boundaries.

Unless the layer says to add them, features that match nothing become units only where the gazetteer has
none. Two units on the same ground would each hide the other's firms from a zone.
"""

from collections import defaultdict

import shapely
from shapely.geometry.base import BaseGeometry

from geocordon.data.geometry import circle_around, merge
from geocordon.data.records import Place, Unit
from geocordon.gis.gazetteer.imports.layer import Feature, Layer
from geocordon.gis.gazetteer.imports.levels import settle_level
from geocordon.gis.gazetteer.imports.localities import add_places, widen_to_towns
from geocordon.gis.gazetteer.imports.naming import latin_and_native
from geocordon.gis.gazetteer.imports.overlaps import Polygons, degrees, is_near
from geocordon.gis.gazetteer.imports.pairing import Shapes, same_at_other_level
from geocordon.gis.gazetteer.imports.parents import better_parent, holder, may_add, parent_for
from geocordon.gis.gazetteer.imports.report import NOT_IN_ISO, Remark, Report
from geocordon.gis.gazetteer.imports.succession import adopt, make_room
from geocordon.gis.gazetteer.imports.tree import Tree, is_bounded

_OFFSHORE_M = 100_000
_SUBSTANTIAL = 0.3  # of a polygon's area: more than two sources' borders differ by


def apply_polygons(tree: Tree, layer: Layer, report: Report) -> None:
    shapes = _usable(tree, layer, report)
    level, pairs = settle_level(tree, layer, shapes, report)
    report.level = level
    if level is not None:
        _Level(tree, layer, report, level, shapes).apply(pairs)
    elif layer.level is None:
        for feature in shapes:
            report.leave_out(feature.chain, "the layer is like none of the levels; give it one with --level")
    else:
        _keep_as_places(tree, shapes)
        report.content, report.added = "areas below level 3, kept as places", len(shapes)


def _usable(tree: Tree, layer: Layer, report: Report) -> Shapes:
    shapes = {}
    for feature in layer.features:
        if not feature.name or feature.geometry is None:
            report.leave_out(feature.chain, "it has no polygon" if feature.name else "it has no name")
        elif not is_near(tree.ground(tree.root), feature.geometry, _OFFSHORE_M):
            report.leave_out(feature.chain, f"it lies outside {tree.root.name}")
        else:
            shapes[feature] = feature.geometry
    return shapes


class _Level:
    def __init__(self, tree: Tree, layer: Layer, report: Report, level: int, shapes: Shapes) -> None:
        self.tree, self.layer, self.report, self.level, self.shapes = tree, layer, report, level, shapes
        self.existing = tree.at_level(level)
        self.before = Polygons(filter(is_bounded, self.existing))
        self.parts: dict[Unit, list[BaseGeometry]] = defaultdict(list)
        self.new: list[Unit] = []
        self.left_out: Shapes = {}

    def apply(self, pairs: dict[Feature, Unit]) -> None:
        tree = self.tree
        pairs = {feature: unit for feature, unit in pairs.items() if not self._is_fragment(feature, unit)}
        for feature, unit in pairs.items():
            self._attach(feature, unit)
        for feature in tree.tracked("Placing polygons", self.shapes):
            if feature not in pairs:
                self._place(feature, self.shapes[feature])
        self._keep_ground_whole()
        for unit, parts in self.parts.items():
            shape = merge(parts) if parts[1:] else parts[0]
            tree.draw(unit, shape, "own", self.layer.source_id, self.layer.tolerance_m or 0)
        unmatched = [unit for unit in self.existing if unit not in self.parts]
        adopt(tree)
        if self.new:
            make_room(tree, self.layer, self.report, self.before, list(self.parts), self.new)
        if not self.layer.tolerance_is_fixed:
            widen_to_towns(tree, self.parts)
        _keep_as_places(tree, self.left_out)
        parents = {unit.parent_code for unit in self.parts}
        for unit in unmatched:
            if unit.parent_code in parents and not unit.retired:
                self.report.remarks.append(Remark("not in the file", tree.chain(unit), unit.code))

    def _is_fragment(self, feature: Feature, unit: Unit) -> bool:
        """Tell whether the layer leaves most of the unit's ground bare, as one island of a province would."""
        old = self.before.shapes.get(unit)
        if old is None or self.shapes[feature].area > 0.5 * old.area or self.layer.add:
            return False
        slack = degrees(unit.tolerance_m or 0, old.bounds[1])
        near = [shape.simplify(slack / 4) for shape in self.shapes.values() if shape.envelope.intersects(old)]
        return bool(old.intersection(shapely.union_all(shapely.buffer(near, slack))).area < 0.5 * old.area)

    def _attach(self, feature: Feature, unit: Unit) -> None:
        tree = self.tree
        namesakes = tree.names.fits([feature.name, *feature.aliases])
        if unit not in namesakes:
            self.report.remarks.append(Remark("matched", feature.chain, f"to {tree.chain(unit)}"))
        if unit in namesakes or not namesakes:  # otherwise the polygon may be mislabelled
            tree.learn(unit, feature)
        if not unit.retired and (parent := better_parent(tree, feature, self.shapes[feature], unit)):
            self.report.remarks.append(Remark("moved", tree.chain(unit), f"to {tree.chain(parent)}"))
            tree.move(unit, parent)
        self.parts[unit].append(self.shapes[feature])
        self.report.matched += 1

    def _place(self, feature: Feature, shape: BaseGeometry) -> None:
        tree = self.tree
        if self.existing and (twin := same_at_other_level(tree, feature, shape)) and twin.level != self.level:
            self.report.matched += 1
        elif not self.level:
            self.report.leave_out(feature.chain, f"it is unlike {tree.root.name}")
        elif not may_add(tree, self.level, self.layer.add):
            self._leave_out(feature, NOT_IN_ISO)
        elif not self.layer.add and self.before.cover(shape) > _SUBSTANTIAL:
            rival = next(iter(self.before.shared(shape)))
            self._leave_out(feature, f"it lies in {tree.chain(rival)}; --add makes it a unit")
        elif not (parent := parent_for(tree, feature, shape, self.level, self.layer.add)):
            self._leave_out(feature, "no unit above is sure to hold it")
        elif whole := self._namesake(feature, parent):
            self._attach(feature, whole)
        elif not self.layer.add and (rivals := self._unaccounted(parent, shape)):
            self._leave_out(feature, f"it may be {rivals[0].name} by another name; --add makes it a unit")
        else:
            self.new.append(tree.add(feature, parent, self.level))
            self.parts[self.new[-1]].append(shape)
            self.report.added += 1

    def _namesake(self, feature: Feature, parent: Unit) -> Unit | None:
        """Return the unit of which the feature is another part."""
        if feature.code:
            return None
        fits = self.tree.names.fits([feature.name])
        return next(
            (unit for unit in self.tree.children(parent) if fits.get(unit) == 1 and unit in self.parts), None
        )

    def _unaccounted(self, parent: Unit, shape: BaseGeometry) -> list[Unit]:
        """Return the units, likeliest first, that could lie where the shape does for all that is known."""
        return [
            unit
            for unit in self.tree.children(parent)
            if not is_bounded(unit) and unit not in self.parts and unit.level == self.level
            if unit.geometry is None or unit.geometry.intersection(shape).area > _SUBSTANTIAL * shape.area
        ]

    def _leave_out(self, feature: Feature, why: str) -> None:
        self.report.leave_out(feature.chain, why)
        self.left_out[feature] = self.shapes[feature]

    def _keep_ground_whole(self) -> None:
        """Let a unit keep what the layer gives to features that are no units of today's."""
        for unit in [unit for unit in self.parts if unit.retired]:
            for code in unit.successors:
                if (heir := self.tree.units[code]) in self.parts and not unit.successors[1:]:
                    self.parts[heir] += self.parts[unit]
                elif heir in self.parts and heir in self.before.shapes:
                    self.parts[heir].append(self.before.shapes[heir].intersection(self.parts[unit][0]))
        for shape in self.left_out.values():
            for unit, area in self.before.shared(shape).items():
                if unit in self.parts and area > 0.1 * min(shape.area, self.before.shapes[unit].area):
                    whole = area > 0.8 * shape.area
                    self.parts[unit].append(shape if whole else shape.intersection(self.before.shapes[unit]))


def _keep_as_places(tree: Tree, shapes: Shapes) -> None:
    """Addresses that name these areas then still lead to the units that hold them."""
    places = []
    for feature, shape in shapes.items():
        if (unit := holder(tree, shape)).level:
            name, native = latin_and_native([feature.name, *feature.aliases])
            kind = feature.kind or "area"
            places.append(Place(name, kind, unit.code, native, feature.aliases, spot=circle_around(shape)))
    add_places(tree, places)
