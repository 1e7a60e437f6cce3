"""How far true boundaries lie from their polygons, measured with points whose unit is known."""

import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from geocordon.data.builders.records import BuildError, Source
from geocordon.data.geometry import metres_outside
from geocordon.data.records import Unit

Points = Mapping[str, Sequence[tuple[float, float]]]
"""Longitudes and latitudes by the code of the unit that they are known to lie in."""

_HELD_BY_SET = 0.99
_HEADROOM = 1.25  # the farthest known point is seldom the farthest site


def measure_tolerance(
    source: Source, units: Iterable[Unit], points: Points, stray_m: float, least_share_inside: float = 0.8
) -> Source:
    """Return the source with its measured tolerance, and widen that of the units that need more.

    The set's tolerance holds 99% of the points and is never below what the source came with. A point
    farther out than that widens its own unit's, unless it is beyond `stray_m`: that one is misplaced.
    """
    misses = {
        unit: metres_outside(unit.geometry, *np.transpose(points[unit.code]))
        for unit in units
        if unit.geometry is not None and points.get(unit.code)
    }
    _refuse_misplaced_polygons(source, misses, least_share_inside)
    misses = {unit: metres[metres <= stray_m] for unit, metres in misses.items()}
    held = np.quantile(np.concatenate(list(misses.values())), _HELD_BY_SET)
    tolerance = max(_rounded_up(held), source.tolerance_m or 0)
    for unit, metres in misses.items():
        needed = _rounded_up(metres.max(initial=0) * _HEADROOM)
        if needed > max(tolerance, unit.tolerance_m or 0):
            unit.tolerance_m = needed
    return source._replace(tolerance_m=tolerance)


def _refuse_misplaced_polygons(
    source: Source, misses: Mapping[Unit, NDArray[np.float64]], least_share_inside: float
) -> None:
    inside = np.mean(np.concatenate(list(misses.values())) == 0)
    if inside < least_share_inside:
        raise BuildError(f"Only {inside:.0%} of known points lie in their polygon from {source.id}")
    wrong = [unit.code for unit, metres in misses.items() if len(metres) >= 3 and metres.min() > 5000]
    if wrong:
        raise BuildError(f"No known point lies near the polygon from {source.id} of {', '.join(wrong)}")


def _rounded_up(metres: float) -> float:
    return math.ceil(metres / 100) * 100.0
