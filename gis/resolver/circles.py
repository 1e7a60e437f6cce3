"""Circles on the earth, as rows of latitude, longitude and radius in kilometres."""

import numpy as np

from geocordon.gis.resolver.arrays import Array, greatest

_KM_PER_DEGREE = 111.2


def distances(one: Array, other: Array) -> Array:
    """Return how far apart the centres are."""
    east = (other[:, 1] - one[:, 1] + 180) % 360 - 180
    return _KM_PER_DEGREE * np.hypot(other[:, 0] - one[:, 0], east * np.cos(np.radians(one[:, 0])))


def touch(one: Array, other: Array, gap_km: float = 0) -> Array:
    return distances(one, other) <= one[:, 2] + other[:, 2] + gap_km


def widened(centres: Array, groups: Array, circles: Array) -> Array:
    """Return each of `centres` with the radius that takes in the circles of its group."""
    reach = greatest(groups, distances(centres[groups], circles) + circles[:, 2], len(centres))
    return np.column_stack([centres[:, :2], np.maximum(centres[:, 2], reach)])


def rounded(circles: Array) -> Array:
    circles = circles.astype(float)
    return np.column_stack([circles[:, :2].round(4), circles[:, 2].round(1)])
