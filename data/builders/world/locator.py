"""Which units may hold a site that is known only to lie about some points."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from geocordon.data.builders.world.frame import Frame
from geocordon.data.builders.world.pieces import Piece

Point = tuple[float, float]
Cloud = NDArray[np.float64]
"""Rows of longitude, latitude and weight."""
Shares = dict[str, float]
"""The part of a place's sites that each unit holds, largest first."""

_MAIN_SHARE = 0.09
_LEAST_COVER = 0.9
_LEAST_SHARE = 0.015
_GOLDEN_ANGLE = 2.399963


class Scatter(NamedTuple):
    points: Cloud
    within: str  # a unit known to hold the site


def disc(lon: float, lat: float, radius_km: float, weight: float = 1) -> Cloud:
    """Return points spread over a disc, more of them near its centre."""
    north = radius_km / 111
    east = north / math.cos(math.radians(lat))
    return _sunflower(12 if radius_km < 2.5 else 64) * (east, north, weight) + (lon, lat, 0)


def cloud(points: ArrayLike, weight: float = 1) -> Cloud:
    pairs = np.reshape(points, (-1, 2))
    return np.column_stack([pairs, np.full(len(pairs), weight / max(len(pairs), 1))])


@cache
def _sunflower(count: int) -> Cloud:
    radius, angle = np.linspace(0, 1, count) ** 0.8, np.arange(count) * _GOLDEN_ANGLE
    return cloud(np.column_stack([radius * np.cos(angle), radius * np.sin(angle)]))


def mixed(parts: Iterable[tuple[Mapping[str, float], float]]) -> Shares:
    """Return the weighted mean of several estimates, without the slightest shares."""
    sums: Shares = defaultdict(float)
    for shares, weight in parts:
        for code, share in shares.items():
            sums[code] += share * weight
    least = _LEAST_SHARE * sum(sums.values())
    kept = {code: weight for code, weight in sums.items() if weight >= min(least, max(sums.values()))}
    total = sum(kept.values())
    return {code: kept[code] / total for code in sorted(kept, key=lambda code: (-kept[code], code))}


class Locator:
    def __init__(self, frame: Frame, pieces: list[Piece]) -> None:
        self._pieces = pieces
        self._paths = {code: frame.path(code) for code in frame.units}

    def holders(self, scatters: list[Scatter], most: int = 4) -> list[Shares]:
        """Return the deepest units that hold each scatter, of which `most` hold nearly all of it."""
        weights: list[Shares] = [defaultdict(float) for _ in scatters]
        for piece, owner, weight in self._hits(scatters) if scatters else ():
            codes = piece.maybe or [piece.holder]
            for code in codes:
                if scatters[owner].within in self._paths[code]:
                    weights[owner][code] += weight / len(codes)
        return [
            self._few(found, most) or {scatter.within: 1}
            for found, scatter in zip(weights, scatters, strict=True)
        ]

    def _hits(self, scatters: list[Scatter]) -> Iterable[tuple[Piece, int, float]]:
        """Yield the weight that each piece holds of each scatter."""
        points = np.concatenate([scatter.points for scatter in scatters])
        order = np.argsort(points[:, 0], kind="stable")
        owners = np.repeat(np.arange(len(scatters)), [len(scatter.points) for scatter in scatters])[order]
        lon, lat, weight = np.ascontiguousarray(points[order].T)
        for piece in self._pieces:
            west, south, east, north = piece.geometry.bounds
            start, end = np.searchsorted(lon, [west, east])
            near = start + np.flatnonzero((lat[start:end] >= south) & (lat[start:end] <= north))
            shapely.prepare(piece.geometry)
            inside = near[shapely.intersects_xy(piece.geometry, lon[near], lat[near])]
            hit, positions = np.unique(owners[inside], return_inverse=True)
            for owner, held in zip(
                hit.tolist(), np.bincount(positions, weight[inside]).tolist(), strict=True
            ):
                yield piece, owner, held

    def _few(self, weights: Shares, most: int) -> Shares:
        total = sum(weights.values())
        while len(weights) > 1:
            main = {code for code in weights if weights[code] >= _MAIN_SHARE * 4 / most * total}
            if len(main) <= most and sum(weights[code] for code in main) >= _LEAST_COVER * total:
                # A slight share in the unit above is land that no piece names, such as the shore.
                above = {parent for code in main for parent in self._paths[code][:-1]} - main
                return self.apart({code: weights[code] for code in weights if code not in above})
            depth = max(len(self._paths[code]) for code in weights) - 1
            lifted: Shares = defaultdict(float)
            for code, weight in weights.items():
                lifted[self._paths[code][:depth][-1]] += weight
            weights = lifted
        return dict.fromkeys(weights, 1)

    def apart(self, weights: Mapping[str, float]) -> Shares:
        """Return shares in which a unit has taken in those below it."""
        return mixed(
            ({next(above for above in self._paths[code] if above in weights): weight}, 1)
            for code, weight in weights.items()
        )
