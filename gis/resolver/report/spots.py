"""Narrowing a unit to the circle of a town or a postcode."""

from dataclasses import dataclass

import numpy as np

from geocordon.gis.resolver.arrays import Array, Table, bounds_of, marked, where_greatest
from geocordon.gis.resolver.circles import rounded, touch, widened
from geocordon.gis.resolver.index.tables import PLACE
from geocordon.gis.resolver.ranking.decision import Decision

_VERY_LIKELY = 0.93
_OUTSKIRTS = 1.15  # plants stand a little beyond the towns that they give
_SMALL_COUNTRY_KM = 50  # the middle of a larger one says nothing of a site


@dataclass
class Supports(Table):
    """The towns, estates and postcodes that the candidates' chains use. They come by candidate."""

    candidate: Array
    clue: Array
    circle: Array
    is_sure: Array


def find_supports(decision: Decision) -> Supports:
    ranking = decision.ranking
    clues, entries = ranking.clues, ranking.index.entries
    candidate, uses = ranking.uses_of(decision.candidates.chain)
    clue = uses.clue
    # A region's name, written once, may not mean its seat.
    is_seat = (clues.rank[clue] == PLACE) & entries.is_seat.take(clues.source[clue], mode="clip")
    is_named = marked(
        candidate[(clues.rank[clue] > 0) & (clues.rank[clue] < PLACE)], len(decision.candidates)
    )
    is_sure = clues.is_plain[clue] & ~clues.is_mended[clue]
    supports = Supports(candidate, clue, clues.circle[clue], is_sure)
    return supports[~np.isnan(supports.circle[:, 2]) & (~is_seat | is_named[candidate])]


def find_spots(supports: Supports, of_units: Array) -> Array:
    """Return each candidate's smallest sure circle, widened if the others disagree, or else no number."""
    supports, size = supports[supports.is_sure], len(of_units)
    circles = np.vstack([supports.circle, np.full(3, np.nan)])
    spots = circles[where_greatest(supports.candidate, -supports.circle[:, 2], size)]
    apart = supports[~touch(spots[supports.candidate], supports.circle)]
    spots = widened(spots, apart.candidate, apart.circle)
    spots[spots[:, 2] >= of_units[:, 2]] = np.nan
    return rounded(spots)


def likely_circles(decision: Decision, spots: Array, of_units: Array) -> Array:
    """Return a circle for each row, around its likeliest candidates up to nearly all of the probability."""
    candidates, size = decision.candidates, decision.ranking.size
    circles = np.vstack([np.where(np.isnan(spots), of_units, spots), np.full(3, np.nan)])
    before = bounds_of((candidates.chance * 1e6).astype(np.intp))[:-1] / 1e6
    is_likely = before - before[candidates.row.searchsorted(candidates.row)] < _VERY_LIKELY
    taken = np.flatnonzero(is_likely & ~np.isnan(circles[:-1, 2]))
    widest = np.append(taken, -1)[where_greatest(candidates.row[taken], circles[taken, 2], size)]
    around = widened(circles[widest], candidates.row[taken], circles[taken])
    is_country = np.append(decision.ranking.chains.unit[candidates.chain] == 0, False)[widest]
    around[is_country & (around[:, 2] > _SMALL_COUNTRY_KM)] = np.nan
    return rounded(around * (1, 1, _OUTSKIRTS))
