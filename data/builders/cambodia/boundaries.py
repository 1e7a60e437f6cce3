"""Joins the 2014 commune polygons, which have names and neither codes nor parents, to Cambodia's units."""

from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import shapely
from scipy.optimize import linear_sum_assignment

from geocordon.data.builders.cambodia.names import comparable, likeness, numbered_forms
from geocordon.data.builders.cambodia.sources import BOUNDARIES, SHAPES
from geocordon.data.builders.records import BuildError
from geocordon.data.builders.shapes import Shape, read_shapes
from geocordon.data.builders.tables import read_rows
from geocordon.data.builders.territory import extend, pass_to_successors
from geocordon.data.records import Unit

Joined = dict[Unit, Shape]

_SAME_NAME = 72
_NEAR = 0.15  # degrees from a district's other communes
_PROVINCE_RADIUS = 1.0  # degrees
_ROUNDS = 4


def add_boundaries(units: dict[str, Unit]) -> None:
    shapes = {shape.id.partition("B")[2]: shape for shape in read_shapes(SHAPES)}
    pins = read_rows(Path(__file__).parent / "shapes.tsv")
    joined = {units[row["code"]]: shapes.pop(row["shape"]) for row in pins}
    communes = [unit for unit in units.values() if unit.level == 3]
    younger = {code for unit in communes for code in unit.successors}
    mapped = [unit for unit in communes if unit.code not in younger and unit not in joined]
    joined |= join_communes(mapped, list(shapes.values()))
    # A polygon without a unit would leave a hole in its district, and clear the firms that stand there.
    taken = {shape.id for shape in joined.values()}
    if left := [shape.name for shape in shapes.values() if shape.id not in taken]:
        raise BuildError(f"No commune was found for the polygons {', '.join(left)}")
    for unit, shape in joined.items():
        extend(unit, shape.geometry, BOUNDARIES.id)
        if unit in mapped and not shape.name.endswith("*"):  # a star marks a name that is cut short
            unit.aliases += [shape.name, *numbered_forms(shape.name)]
    pass_to_successors(units)


def join_communes(communes: list[Unit], shapes: list[Shape]) -> Joined:
    """Pair communes with shapes of their name: first the names that are unique, then outwards from those."""
    joined = _unique_names(communes, shapes)
    for _ in range(_ROUNDS):
        joined = _beside_siblings(communes, shapes, joined)
    return joined


def _unique_names(communes: list[Unit], shapes: list[Shape]) -> Joined:
    by_name = {shape.name: shape for shape in shapes}
    counts = Counter(unit.name for unit in communes) + Counter(shape.name for shape in shapes)
    joined = {
        unit: by_name[unit.name] for unit in communes if unit.name in by_name and counts[unit.name] == 2
    }
    middles = {unit: shape.geometry.centroid.coords[0] for unit, shape in joined.items()}

    def is_in_its_province(unit: Unit) -> bool:
        others = [middle for other, middle in middles.items() if other.code[:2] == unit.code[:2]]
        return bool(np.hypot(*(middles[unit] - np.median(others, axis=0))) < _PROVINCE_RADIUS)

    return {unit: shape for unit, shape in joined.items() if is_in_its_province(unit)}


def _beside_siblings(communes: list[Unit], shapes: list[Shape], joined: Joined) -> Joined:
    """Return the pairing whose names are most alike, and whose shapes lie nearest to their districts'."""
    tree = shapely.STRtree([shape.geometry for shape in shapes])
    families: dict[str, list[Unit]] = defaultdict(list)
    for unit in joined:
        families[unit.code[:4]].append(unit)
        families[unit.code[:2]].append(unit)
    scores = np.zeros((len(communes), len(shapes)))
    for row, unit in enumerate(communes):
        siblings = [other for other in families[unit.code[:4]] if other is not unit] or families[
            unit.code[:2]
        ]
        around = [joined[other].geometry for other in siblings]
        for column in tree.query(shapely.GeometryCollection(around), "dwithin", distance=_NEAR):
            alike = likeness(comparable(unit.name), comparable(shapes[column].name)) - _SAME_NAME
            if alike > 0:
                degrees = np.sort(shapely.distance(shapes[column].geometry, around))[:3].mean()
                scores[row, column] = max(alike - 100 * degrees, 0)
    pairs = zip(*linear_sum_assignment(scores, maximize=True), strict=True)
    return {communes[row]: shapes[column] for row, column in pairs if scores[row, column]}
