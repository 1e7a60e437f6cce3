"""Nearest points on the globe."""

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from scipy.spatial import KDTree

_EARTH_KM = 6371


class Neighbours:
    """An index of longitudes and latitudes. Distances are chords in km, which is close enough nearby."""

    def __init__(self, points: ArrayLike) -> None:
        self._tree = KDTree(_in_space(points))

    def nearest(self, points: ArrayLike, count: int) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
        """Return, for each point, the distances and positions of up to `count` neighbours."""
        km, positions = self._tree.query(_in_space(points), range(1, min(count, self._tree.n) + 1))
        return km, positions


def km_from(centre: ArrayLike, points: ArrayLike) -> NDArray[np.float64]:
    return np.asarray(np.linalg.norm(_in_space(points) - _in_space(centre), axis=1))


def _in_space(points: ArrayLike) -> NDArray[np.float64]:
    lon, lat = np.radians(np.reshape(points, (-1, 2))).T
    axes = [np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)]
    return np.asarray(_EARTH_KM * np.column_stack(axes))


def as_points(points: ArrayLike) -> NDArray[np.object_]:
    """Return longitudes and latitudes as an array of geometries, which may be empty."""
    return np.asarray(shapely.points(np.reshape(points, (-1, 2))))
