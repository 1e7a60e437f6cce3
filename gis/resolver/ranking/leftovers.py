"""Evidence is not outvoted: what the best chain leaves unexplained keeps its own chain as a candidate.

Scores compare readings of the same words. But when an address names two places, either may be the site.
"""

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
from geocordon.gis.resolver.clues.table import Clues
from geocordon.gis.resolver.index.tables import PLACE, POSTCODE
from geocordon.gis.resolver.ranking.chains import Ranking
from geocordon.gis.resolver.weights import LEFTOVERS, NEARBY_KM


@dataclass
class Leftovers(Table):
    chain: Array
    clue: Array  # the one that points there
    is_part: Array  # it is the far side of a town or postcode that the best chain uses
    is_conflict: Array


def find_leftovers(ranking: Ranking) -> Leftovers:
    units, clues, best = ranking.index.units, ranking.clues, ranking.chains.unit[ranking.best]
    counts = ranking.chain_of_clue >= 0
    agrees = counts & units.holds(clues.unit, best[clues.row])
    is_apart = counts & ~agrees & ~units.holds(best[clues.row], clues.unit)
    wholes = clues.start * 2**32 + clues.whole
    is_part = is_apart & (clues.whole >= 0) & among(wholes, wholes[agrees])
    is_postcode = is_apart & (clues.rank == POSTCODE) & clues.is_plain & ~is_part
    return (
        _far_sides(ranking, np.flatnonzero(is_part), agrees, explained(ranking))
        + _postcodes(ranking, np.flatnonzero(is_postcode))
        + _names(ranking, is_apart & (clues.rank <= PLACE) & clues.is_plain & ~is_part)
    )


def explained(ranking: Ranking) -> Array:
    """Return, for each word, what it is worth to the best chain."""
    clues = ranking.clues
    best = ranking.chains.unit[ranking.best][clues.row]
    agreeing = np.flatnonzero((ranking.chain_of_clue >= 0) & ranking.index.units.holds(clues.unit, best))
    at, word = ranges(clues.start[agreeing], clues.end[agreeing])
    return greatest(word, clues.weight[agreeing][at], ranking.words.count + 1)


def _against(ranking: Ranking, clue: Array) -> tuple[Array, Array]:
    """Return the pairs of a position in `clue` and a clue of the best chain that lies apart from that one."""
    clues = ranking.clues
    at, uses = ranking.uses_of(ranking.best[clues.row[clue]])
    is_against = ~ranking.index.units.holds(clues.unit[uses.clue], clues.unit[clue][at]) & (uses.repeats < 0)
    return at[is_against], uses.clue[is_against]


def _far_sides(ranking: Ranking, clue: Array, agrees: Array, worth: Array) -> Leftovers:
    """A border that a clue straddles is settled only by a clue that puts the site on one side."""
    clues, units, (at, other) = ranking.clues, ranking.index.units, _against(ranking, clue)
    is_used = marked(at[clues.text[other] == clues.text[clue][at]], len(clue))
    is_meant = clues.weight >= worth[clues.start] - LEFTOVERS.namesakes_within
    texts = clues.text + clues.row.astype(np.uint64)
    is_other = ~among(clues.start, clues.start[among(texts, texts[clue])])
    may_settle = agrees & is_meant & is_other & (clues.whole < 0)
    # A postcode reaches past the town whose name goes with it, but a village tells a district's parts apart.
    is_village = (clues.is_plain & ~clues.is_misspelt) | (clues.rank == POSTCODE)
    by_unit, by_any = (
        greatest(clues.row, clues.unit * settles, ranking.size)[clues.row[clue]]
        for settles in (may_settle & clues.is_exact, may_settle & (clues.is_exact | is_village))
    )
    is_settled = ~units.holds(np.where(clues.rank[clue] == POSTCODE, by_unit, by_any), clues.unit[clue])
    clue = clue[is_used & ~is_settled]
    return Leftovers(ranking.chain_of_clue[clue], clue, np.ones(len(clue), bool), np.zeros(len(clue), bool))


def _postcodes(ranking: Ranking, clue: Array) -> Leftovers:
    """It is a conflict when the postcode is of another region, and only one name stands against it."""
    clues, (at, _) = ranking.clues, _against(ranking, clue)
    shared = ranking.index.units.shared(clues.unit[clue], ranking.chains.unit[ranking.best[clues.row[clue]]])
    is_conflict = (shared == 0) & (np.bincount(at, minlength=len(clue)) < 2)
    return Leftovers(ranking.chain_of_clue[clue], clue, np.zeros(len(clue), bool), is_conflict)


def _names(ranking: Ranking, is_apart: Array) -> Leftovers:
    """A chain's claim is its score from the names that are worth more to it than to the best chain."""
    units, chains, clues = ranking.index.units, ranking.chains, ranking.clues
    worth = _net_worth(ranking)
    uses = ranking.uses[is_apart[ranking.uses.clue] & (ranking.uses.repeats < 0)]
    names = clues[uses.clue]
    gain = names.weight - np.maximum(worth[names.start], worth[names.end - 1])
    uses, names, gain = uses[gain > 0], names[gain > 0], gain[gain > 0]
    gain, unit = np.bincount(uses.chain, gain, len(chains))[uses.chain], chains.unit[uses.chain]
    best = chains.unit[ranking.best[names.row]]
    shared = units.shared(unit, best)
    claim = gain + ranking.priors(unit) - ranking.priors(shared)
    # A name fits somewhere in a country by chance, but seldom next door.
    is_next_door = touch(units.circle[unit], units.circle[best], NEARBY_KM) & (shared > 0)
    is_next_door &= names.is_field & ~names.is_mended & (explained(ranking)[names.start] == 0)
    next_door = np.where(is_next_door, gain + (ranking.priors(unit) - ranking.priors(best)).clip(max=0), 0)
    # Of the chains that want the same words, those with nearly the best claim stay.
    either = np.maximum(claim, next_door)
    stays = either >= greatest(names.start, either, len(worth))[names.start] - LEFTOVERS.namesakes_within
    doubt = _doubt(ranking, uses.clue, shared)
    stays &= np.maximum(claim - doubt, next_door) >= LEFTOVERS.claim
    claim -= doubt.clip(0)

    # A unique name with its type word is no coincidence. Nor is that of a great city.
    is_unique = (ranking.index.entries.namesakes[names.source] == 0) & names.is_typed & ~names.is_mended
    is_conflict = (claim >= LEFTOVERS.conflict) & ((names.rank < PLACE) | (shared == 0))
    is_conflict |= (claim >= LEFTOVERS.claim) & (is_unique | (_is_major(ranking, names) & (names.rank > 1)))
    found = Leftovers(uses.chain, uses.clue, np.zeros(len(uses), bool), is_conflict)[stays]
    return found[starts_group(found.chain)]


def _is_major(ranking: Ranking, names: Clues) -> Array:
    is_large = (names.rank == 1) | (ranking.index.units.prior[names.unit] > np.log(LEFTOVERS.major_share))
    return is_large & (names.rank < PLACE) & (names.is_field | (names.areas_after == 0))


def _doubt(ranking: Ranking, clue: Array, shared: Array) -> Array:
    """A minor name, against several clues that agree, is likelier a quarter that the gazetteer lacks.

    But no quarter is written after them all: there a second address begins.
    """
    names, (at, other) = ranking.clues[clue], _against(ranking, clue)
    others = ranking.clues[other]
    is_town = (others.rank > 1) & (others.rank <= PLACE) & (others.start >= names.end[at])
    doubt = LEFTOVERS.each_clue_against * np.bincount(at, minlength=len(clue))
    doubt += LEFTOVERS.quarter * marked(at[is_town], len(clue))
    doubt *= ~(_is_major(ranking, names) | (names.is_typed & ((names.rank < PLACE) | (shared > 0))))
    used = ranking.clues[ranking.uses_of(ranking.best)[1].clue]
    end = greatest(used.row, used.end * (used.rank > 0), ranking.size)[names.row]
    is_after = (names.start >= end) & (end > 0) & names.is_field & ~names.is_misspelt
    return np.where(is_after, -LEFTOVERS.after_the_address, doubt)


def _net_worth(ranking: Ranking) -> Array:
    """The best chain's deepest name also pays for its unit's rarity, so Shenzhen, Zhejiang keeps both."""
    clues, worth = ranking.clues, explained(ranking)
    row, uses = ranking.uses_of(ranking.best)
    rarity = -ranking.priors(clues.unit[uses.clue])
    deepest = where_greatest(row, rarity, ranking.size)
    deepest = deepest[deepest >= 0]
    others = greatest(row, np.where(marked(deepest, len(row)), 0, rarity), ranking.size)
    at, word = ranges(clues.start[uses.clue[deepest]], clues.end[uses.clue[deepest]])
    worth[word] = (worth[word] - (rarity[deepest] - others[row[deepest]])[at]).clip(0)
    moved = uses.clue[clues.is_former[uses.clue] & (ranking.parts[ranking.best][row] > 1)]
    worth[ranges(clues.start[moved], clues.end[moved])[1]] = np.inf  # a change of borders explains them
    return worth
