"""From scores to a decision: the candidates, the levels to fill, and how sure that is."""

from dataclasses import dataclass

import numpy as np

from geocordon.gis.resolver.arrays import Array, Table, greatest, marked, where_greatest
from geocordon.gis.resolver.index.tables import PLACE
from geocordon.gis.resolver.ranking.chains import Ranking
from geocordon.gis.resolver.ranking.leftovers import find_leftovers
from geocordon.gis.resolver.weights import DECISION, LEFTOVERS


@dataclass
class Candidates(Table):
    """They come by row, and the likeliest first."""

    row: Array
    chain: Array
    chance: Array
    source: Array  # the chain that gave it most of its chance: itself, or one of its parts


class Decision:
    def __init__(self, ranking: Ranking) -> None:
        self.ranking, self.leftovers = ranking, find_leftovers(ranking)
        chains, size = ranking.chains, ranking.size
        self._levels = ranking.index.units.level[chains.unit]
        self._parents = np.where(chains.path == np.arange(len(chains))[:, None], -1, chains.path).max(axis=1)
        self.chances = self._chances()
        within = np.bincount(chains.path.ravel() + 1, self.chances.repeat(4), len(chains) + 1)[1:]

        # Each of these has an item for each row.
        self.is_conflict = marked(chains.row[self.leftovers.chain[self.leftovers.is_conflict]], size)
        self.filled = np.where(self.is_conflict, ranking.best, self._sure_chains(within))
        self.is_ambiguous = self._namesakes_compete(within) & ~self.is_conflict
        self.confidence = within[self.filled].clip(max=1) * (1 - DECISION.model_error)
        self.candidates = self._candidates()

    def _chances(self) -> Array:
        ranking, leftovers, row = self.ranking, self.leftovers, self.ranking.chains.row
        odds = np.exp(ranking.scores - ranking.scores[ranking.best][row])
        least = np.select(
            [leftovers.is_conflict, leftovers.is_part],
            [LEFTOVERS.odds_of_conflict, LEFTOVERS.odds_of_far_side],
            LEFTOVERS.odds,
        )
        # A postcode's units share their odds.
        start = ranking.clues.start[leftovers.clue]
        np.maximum.at(odds, leftovers.chain, least / np.bincount(start)[start])
        return odds / np.bincount(row, odds)[row]

    def _sure_chains(self, within: Array) -> Array:
        """Return the deepest chain that is likely enough, unless a second level-1 unit has a real chance."""
        ranking, row = self.ranking, self.ranking.chains.row
        sure = np.flatnonzero(within >= DECISION.sure_enough)
        regions = np.bincount(row, (self._levels == 1) & (within >= DECISION.real_alternative))
        return np.where(regions > 1, ranking.roots, greatest(row[sure], sure, ranking.size))

    def _namesakes_compete(self, within: Array) -> Array:
        """A town or a retired unit that straddles several units only leaves them open."""
        ranking, chains, clues = self.ranking, self.ranking.chains, self.ranking.clues
        units, filled = ranking.index.units, self.filled[chains.row]
        is_real = (within >= DECISION.real_alternative) & (np.arange(len(chains)) != filled)
        is_real &= units.holds(chains.unit[filled], chains.unit)
        is_named = marked(ranking.chain_of_clue[(clues.rank < PLACE) & clues.is_exact] + 1, len(chains) + 1)[
            1:
        ]
        is_branch = marked(chains.path[is_real & is_named].clip(0), len(chains)) & (self._parents == filled)
        is_open = (self.filled == ranking.roots) & (np.bincount(chains.row, is_real) > 0)
        return is_open | (np.bincount(chains.row, is_branch) > 1)

    def _candidates(self) -> Candidates:
        """Hand each slight chance to the unit above, so that what is dropped is never a real chance in sum.

        Keeping a unit lists the site for every zone in it, so a larger unit needs a greater chance.
        """
        ranking, size = self.ranking, len(self.chances)
        chances, source, parents = self.chances.copy(), np.arange(size), self._parents
        needed = DECISION.worth_keeping + DECISION.more_for_a_whole_country * np.exp(
            ranking.index.units.prior[ranking.chains.unit] / 2
        )
        needed[self.leftovers.chain] = needed[ranking.best] = 0
        for level in (3, 2, 1):
            slight = np.flatnonzero((self._levels == level) & (chances < needed))
            handed = np.bincount(parents[slight], chances[slight], size)
            heirs = np.flatnonzero((handed > chances) & (self._levels > 0) & (self._levels < level))
            source[heirs] = source[slight[where_greatest(parents[slight], chances[slight], size)[heirs]]]
            chances += handed
            chances[slight] = -1
        kept = np.flatnonzero(chances >= needed)
        row, chances = ranking.chains.row[kept], chances[kept]
        candidates = Candidates(row, kept, chances / np.bincount(row, chances)[row], source[kept])
        return candidates[np.lexsort((-candidates.chance, row))]
