"""Which units may hold a site that is known only to lie about some points."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import shapely

from geocordon.data.builders.world.frame import Frame
from geocordon.data.builders.world.neighbours import as_points
from geocordon.data.builders.world.pieces import Piece

Point = tuple[float, float]

_MOST_HOLDERS = 4
_LEAST_SHARE = 0.09
_LEAST_COVER = 0.9
_GOLDEN_ANGLE = 2.399963


class Scatter(NamedTuple):
    points: Sequence[Point]
    within: str  # a unit known to hold the site


def disc(lon: float, lat: float, radius_km: float) -> list[Point]:
    """Return points spread over a disc, more of them near its centre."""
    north = radius_km / 111
    east = north / math.cos(math.radians(lat))
    return [(lon + x * east, lat + y * north) for x, y in _sunflower(12 if radius_km < 4 else 96)]


@cache
def _sunflower(count: int) -> list[Point]:
    polar = (((step / (count - 1)) ** 0.8, step * _GOLDEN_ANGLE) for step in range(count))
    return [(radius * math.cos(angle), radius * math.sin(angle)) for radius, angle in polar]


class Locator:
    def __init__(self, frame: Frame, pieces: list[Piece]) -> None:
        self._pieces = pieces
        self._paths = {code: frame.path(code) for code in frame.units}

    def holders(self, scatters: list[Scatter]) -> list[list[str]]:
        """Return, for each scatter, the few deepest units that hold nearly all of it, likeliest first."""
        owners = np.repeat(np.arange(len(scatters)), [len(scatter.points) for scatter in scatters])
        points = as_points([point for scatter in scatters for point in scatter.points])
        pieces, hits = shapely.STRtree(points).query([piece.geometry for piece in self._pieces], "intersects")
        pairs, counts = np.unique(owners[hits] * len(self._pieces) + pieces, return_counts=True)
        weights: list[dict[str, float]] = [defaultdict(float) for _ in scatters]
        for pair, count in zip(pairs.tolist(), counts.tolist(), strict=True):
            owner, position = divmod(pair, len(self._pieces))
            codes = self._pieces[position].maybe or [self._pieces[position].holder]
            for code in codes:
                if scatters[owner].within in self._paths[code]:
                    weights[owner][code] += count / len(codes)
        return [
            self._few(found) or [scatter.within] for found, scatter in zip(weights, scatters, strict=True)
        ]

    def _few(self, weights: dict[str, float]) -> list[str]:
        total = sum(weights.values())
        while len(weights) > 1:
            kept = sorted(
                (code for code in weights if weights[code] >= _LEAST_SHARE * total), key=weights.__getitem__
            )
            if len(kept) <= _MOST_HOLDERS and sum(weights[code] for code in kept) >= _LEAST_COVER * total:
                return [code for code in reversed(kept) if set(kept).isdisjoint(self._paths[code][:-1])]
            depth = max(len(self._paths[code]) for code in weights) - 1
            lifted: dict[str, float] = defaultdict(float)
            for code, weight in weights.items():
                lifted[self._paths[code][:depth][-1]] += weight
            weights = lifted
        return list(weights)
