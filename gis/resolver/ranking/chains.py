"""Scoring every chain of units that an address's clues speak for. Nothing else gives a score."""

from dataclasses import dataclass

import numpy as np

from geocordon.gis.resolver.arrays import (
    Array,
    Table,
    among,
    greatest,
    marked,
    ranges,
    starts_group,
    where_greatest,
)
from geocordon.gis.resolver.circles import touch
from geocordon.gis.resolver.clues.names import name_clues
from geocordon.gis.resolver.clues.postcodes import find_numbers, postcode_clues
from geocordon.gis.resolver.clues.text import Text
from geocordon.gis.resolver.clues.words import Words
from geocordon.gis.resolver.index.tables import ABROAD, PLACE, POSTCODE, Index
from geocordon.gis.resolver.weights import NEARBY_KM, Features, Weights

_PRIOR = "log expected share of sites"
# Features of a name that count again when nothing else bears the name out.
_OF_A_LONE_NAME = (
    "level 1",
    "place",
    "letters, up to six",
    "tagger: chance of an area",
    "whole field",
    "joined to an unknown name",
    "last area",
    "typo",
    "script without spaces",
)


@dataclass
class Chains(Table):
    """Each is the reading that a row's site is somewhere in a unit. They come by row and then by unit."""

    row: Array
    unit: Array
    path: Array  # as for units, but of the row's chains


@dataclass
class Uses(Table):
    """Which clues each chain takes. They come by chain, and the heaviest first."""

    chain: Array
    clue: Array
    repeats: Array  # the chain's earlier clue of the same name, or -1; a repeat's own weight does not count


class Ranking:
    def __init__(self, text: Text, index: Index, weights: Weights) -> None:
        self.index, self.weights, self.size = index, weights, len(text)
        self.words = Words(text, index)
        self.numbers = find_numbers(self.words, index)
        postcodes, self._of_postcodes = postcode_clues(self.numbers, index, weights)
        names, self._of_names = name_clues(self.words, index, weights, postcodes)
        self.clues, self._name_count = names + postcodes, len(names)
        self.chains, self.chain_of_clue = self._chains()
        self.roots = np.flatnonzero(self.chains.unit == 0)
        self._offered = self._offers()
        self.uses = self._uses()
        self.parts = self.total(self.clues.rank[self.uses.clue] > 0, self.uses.repeats < 0)
        self.chain_features = self._chain_features()
        self.scores = weights.score(self.chain_features)
        self.scores += self.total(self.clues.weight[self.uses.clue], self.uses.repeats < 0)
        self.best = where_greatest(self.chains.row, self.scores, self.size)

    def total(self, values: Array, counts: Array = True) -> Array:
        """Add up a value of each use by chain."""
        return np.bincount(self.uses.chain, values * counts, len(self.chains))

    def priors(self, units: Array) -> Array:
        """Return what these units score before any word is read."""
        return self.weights.by_name[_PRIOR] * self.index.units.prior[units]

    def uses_of(self, chains: Array) -> tuple[Array, Uses]:
        """Return these chains' uses, after the position in `chains` that each belongs to."""
        at, use = ranges(self.uses.chain.searchsorted(chains), self.uses.chain.searchsorted(chains, "right"))
        return at, self.uses[use]

    def clue_features(self) -> Features:
        """Return the features that add up to each clue's weight."""
        names, postcodes = self._name_count, len(self.clues) - self._name_count
        return {name: np.pad(values, (0, postcodes)) for name, values in self._of_names.items()} | {
            name: np.pad(values, (names, 0)) for name, values in self._of_postcodes.items()
        }

    def _chains(self) -> tuple[Chains, Array]:
        """Return a chain for each unit that has a clue or holds one that has, and each clue's own, or -1."""
        units, clues = self.index.units, self.clues
        counts = (clues.weight > 0) & (clues.rank != ABROAD)
        row, paths = clues.row[counts], units.path[clues.unit[counts]]
        keys = np.sort(
            np.append(row[:, None] * len(units) + paths.clip(0), np.arange(self.size) * len(units))
        )
        keys = keys[starts_group(keys)]
        row, unit = np.divmod(keys, len(units))
        paths = units.path[unit]
        paths = np.where(paths < 0, -1, keys.searchsorted(row[:, None] * len(units) + paths))
        own = np.where(counts, keys.searchsorted(clues.row * len(units) + clues.unit), -1)
        return Chains(row, unit, paths), own

    def _uses(self) -> Uses:
        """Let each chain take the clues on its path, heaviest first, unless their words or slot are taken."""
        clues, (chain, clue) = self.clues, self._offered
        repeats, taken = np.full(len(chain), -1), np.zeros(len(chain), bool)
        left = np.arange(len(chain))
        while len(left):
            is_first = starts_group(chain[left])
            taken[left[is_first]] = True
            own, first = clue[left], clue[left[is_first]][is_first.cumsum() - 1]
            is_free = (clues.start[own] >= clues.end[first]) | (clues.end[own] <= clues.start[first])
            is_free &= clues.slot[own] != clues.slot[first]
            left, own, first = left[is_free], own[is_free], first[is_free]
            is_same = (clues.label[own] == clues.label[first]) | (clues.text[own] == clues.text[first])
            is_repeat = is_same & ~(clues.is_typed[own] & clues.is_typed[first]) & (clues.rank[own] > 0)
            repeats[left[is_repeat]] = first[is_repeat]
        return Uses(chain, clue, repeats)[taken]

    def _offers(self) -> tuple[Array, Array]:
        """Return the pairs of a chain and a clue on its path."""
        counting = np.flatnonzero(self.chain_of_clue >= 0)
        by_weight = counting[(-self.clues.weight[counting]).argsort(kind="stable")]
        own = self.chain_of_clue[by_weight]
        # A unit's parts follow it, and so do their chains.
        units, chains = self.index.units, self.chains
        keys = chains.row * len(units) + chains.unit
        ends = keys.searchsorted(chains.row * len(units) + units.end[chains.unit])
        order, chain = ranges(own, ends[own])
        chain, order = np.divmod(np.sort(chain * len(own) + order), max(len(own), 1))
        return chain, by_weight[order]

    def _chain_features(self) -> Features:
        units, chains, uses, clues = self.index.units, self.chains, self.uses, self.clues
        rank, unit, level = clues.rank[uses.clue], clues.unit[uses.clue], units.level[chains.unit]
        is_repeat, is_name = uses.repeats >= 0, (rank > 0) & (rank < POSTCODE)
        names = self.total(is_name, ~is_repeat)
        rarity = abs(units.prior[unit] - units.prior[clues.unit[uses.repeats]]) * is_repeat
        is_town = clues.is_town & ~among(clues.start, clues.start[clues.rank == 1])
        is_lone = (self.parts == 1) & (names == 1)
        lone = uses[is_name & ~is_repeat & is_lone[uses.chain]]
        is_own = unit == chains.unit[uses.chain]
        # A town is as much as can be said in a unit that has no parts, such as a capital district.
        is_town_alone = (units.depth[chains.unit] == 1) & (self.total(is_own & (rank == PLACE)) > 0)
        # Fukushima Prefecture says no more of the city of Fukushima than of the rest.
        is_region = (self.total(rank > 1) == 0) & (self.total((rank == 1) & clues.is_typed[uses.clue]) > 0)
        is_region &= ~marked(self.chain_of_clue[clues.is_typed] + 1, len(chains) + 1)[1:]
        is_region |= (level == 1) & ~is_town_alone
        has_name = marked(self.chain_of_clue[(clues.rank < PLACE) & (self.chain_of_clue >= 0)], len(chains))
        after = clues.areas_after[uses.clue[is_name]]
        fewest_after = -greatest(uses.chain[is_name], -after, len(chains), -99)
        skipped = (greatest(uses.chain[is_name], after, len(chains)) + 1 - self.total(is_name)).clip(0, 2) * (
            names > 0
        )
        rising, falling = self._order(is_name & ~is_repeat)
        return {
            _PRIOR: units.prior[chains.unit],
            "anywhere in the country": level == 0,
            "anywhere in a level-1 unit": is_region & (units.depth[0] > 1),
            "anywhere in a level-2 unit": (level == 2) & (units.depth[0] > 2),
            "no clue of its own": (level > 0) & (self.total(is_own) == 0),
            "no unit named": (level > 0) & (self.total(is_name & (rank < PLACE)) == 0),
            "postcode alone": (self.parts == 1) & (names == 0),
            "district from a postcode alone": (level > 1)
            & (self.total(is_name & (rank > 1)) == 0)
            & (self.parts > names),
            "postcode narrows it": self._is_above((clues.rank == POSTCODE) & clues.is_exact) & (level > 0),
            "a town narrows it, in a complete list": self._is_above(is_town) & self.index.is_complete,
            "outside the retired region that it names": self._is_outside_former_region(),
            "its name is also its region's": has_name & (self.total(is_own & is_name) == 0),
            "last area unexplained": (names > 0) & (fewest_after > 0),
            "a far town or region follows": self._precedes_a_far_town() & (names > 0),
            "areas skipped after its first name": skipped,
            "name repeated for another unit": self.total(rarity > 0),
            "rarity of the repeated name's unit": self.total(rarity),
            "larger area first": falling,
            "areas in mixed order": np.minimum(rising, falling),
            "lone name": is_lone,
            "lone name: rarity of its unit": -units.prior[chains.unit] * is_lone,
            **{
                f"lone name: {name}": np.bincount(lone.chain, self._of_names[name][lone.clue], len(chains))
                for name in _OF_A_LONE_NAME
            },
        }

    def _is_outside_former_region(self) -> Array:
        """After a merger of regions, an old one's name speaks only for the units that came from it."""
        index, clues, uses = self.index, self.clues, self.uses
        uses = uses[(clues.is_former & (clues.rank == 1))[uses.clue]]
        unit, former = self.chains.unit[uses.chain], index.entries.former[clues.source[uses.clue]]
        is_outside = (former >= 0) & (unit != clues.unit[uses.clue])
        if is_outside.any():
            regions = np.array([*(lineage[-1] for lineage in index.retired), -1])
            came_from = regions[index.units.former]
            is_outside &= among(regions[former], came_from) & (came_from[unit] != regions[former])
        return marked(uses.chain[is_outside], len(self.chains))

    def _is_above(self, is_chosen: Array) -> Array:
        """Mark the chains that hold the unit of one of these clues, and are not such a unit."""
        own, size = self.chain_of_clue[is_chosen & (self.chain_of_clue >= 0)], len(self.chains)
        return marked(self.chains.path[own].clip(0), size) & ~marked(own, size)

    def _precedes_a_far_town(self) -> Array:
        """Mark the chains whose names all stand before a field that plainly names somewhere far away.

        A village is often followed by a post town nearby, but a quarter's namesake may be anywhere.
        """
        clues, chains, units, (chain, clue) = self.clues, self.chains, self.index.units, self._offered
        sure = clues[clues.is_town & (clues.weight > 0)]
        latest = greatest(sure.row, sure.start, self.size, -1)
        ends = clues.end * ((clues.rank > 0) & (clues.rank < POSTCODE))
        is_before = latest[chains.row] >= greatest(chain, ends[clue], len(chains))
        sure = sure[sure.start == latest[sure.row]]
        town = np.pad(sure.unit, (0, 1))[
            where_greatest(sure.row, sure.weight + self.priors(sure.unit), self.size)
        ]
        at = np.flatnonzero(is_before)
        is_before[at] = ~touch(units.circle[chains.unit[at]], units.circle[town[chains.row[at]]], NEARBY_KM)
        return is_before

    def _order(self, is_name: Array) -> tuple[Array, Array]:
        """Count how often each chain's next name in the address is of a larger area, and of a smaller."""
        uses, clues = self.uses[is_name], self.clues
        uses = uses[(uses.chain * (self.words.count + 1) + clues.start[uses.clue]).argsort()]
        steps = np.diff(clues.rank[uses.clue], prepend=0) * ~starts_group(uses.chain)
        steps *= self.words.is_latin[clues.start[uses.clue]]
        size = len(self.chains)
        return np.bincount(uses.chain, steps < 0, size), np.bincount(uses.chain, steps > 0, size)
