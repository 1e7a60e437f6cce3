"""Evidence is not outvoted: what the best chain leaves unexplained keeps its own chain as a candidate.

Scores compare readings of the same words. But when an address names two places, either may be the site.
"""

from dataclasses import dataclass

import numpy as np

from geocordon.gis.resolver.arrays import Array, Table, among, greatest, marked, ranges, where_greatest
from geocordon.gis.resolver.circles import touch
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
        _far_sides(ranking, np.flatnonzero(is_part), wholes, agrees, explained(ranking))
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


def _far_sides(ranking: Ranking, clue: Array, wholes: Array, agrees: Array, worth: Array) -> Leftovers:
    """A border that a clue straddles is settled only by a clue that puts the site on one side."""
    clues, units, (at, other) = ranking.clues, ranking.index.units, _against(ranking, clue)
    is_used = marked(at[wholes[other] == wholes[clue][at]], len(clue))
    is_meant = clues.weight >= worth[clues.start] - LEFTOVERS.namesakes_within
    may_settle = agrees & is_meant & (clues.whole < 0)
    # A postcode reaches past the town whose name goes with it, but a village tells a district's parts apart.
    texts = clues.text + clues.row.astype(np.uint64)
    is_village = clues.is_plain & ~clues.is_misspelt & ~among(texts, texts[clue])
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
    start, end = clues.start[uses.clue], clues.end[uses.clue]
    gain = clues.weight[uses.clue] - np.maximum(worth[start], worth[end - 1])
    uses, start, gain = uses[gain > 0], start[gain > 0], gain[gain > 0]
    unit = chains.unit[uses.chain]
    best = chains.unit[ranking.best[chains.row[uses.chain]]]
    shared = units.shared(unit, best)
    gain = np.bincount(uses.chain, gain, len(chains))[uses.chain]
    from_afar = gain + ranking.priors(unit) - ranking.priors(shared)
    # A name fits somewhere in a country by chance, but seldom next door.
    is_next_door = touch(units.circle[unit], units.circle[best], NEARBY_KM) & (units.level[best] > 1)
    is_next_door &= clues.is_field[uses.clue] & ~clues.is_mended[uses.clue]
    claim = np.where(
        is_next_door, gain + (ranking.priors(unit) - ranking.priors(best)).clip(max=0), from_afar
    )
    # Of the chains that want the same words, those with nearly the best claim stay.
    is_near = claim >= greatest(start, claim, len(worth))[start] - LEFTOVERS.namesakes_within
    kept = np.flatnonzero(is_near & (claim >= LEFTOVERS.claim))
    kept = kept[np.unique(uses.chain[kept], return_index=True)[1]]
    chain, clue, claim = uses.chain[kept], uses.clue[kept], claim[kept]

    # A bare minor name, against several clues that agree, is likelier a quarter that the gazetteer lacks.
    at, other = _against(ranking, clue)
    is_town = (
        (clues.rank[other] > 1) & (clues.rank[other] <= PLACE) & (clues.start[other] >= clues.end[clue][at])
    )
    doubt = LEFTOVERS.each_clue_against * np.bincount(at, minlength=len(clue))
    doubt += LEFTOVERS.quarter * marked(at[is_town], len(clue))
    is_major = (clues.rank[clue] < PLACE) & (units.prior[clues.unit[clue]] > np.log(LEFTOVERS.major_share))
    doubt *= ~((clues.rank[clue] == 1) | is_major | clues.is_typed[clue])
    claim -= doubt * ~is_next_door[kept]
    is_conflict = (from_afar[kept] - doubt >= LEFTOVERS.conflict) & (
        (clues.rank[clue] < PLACE) | (shared[kept] == 0)
    )
    # A name with its type word, which nothing else in the country bears, is no coincidence either.
    is_unique = ranking.index.entries.namesakes[clues.source[clue]] == 0
    is_conflict |= (
        is_unique & clues.is_typed[clue] & ~clues.is_mended[clue] & (from_afar[kept] >= LEFTOVERS.claim)
    )
    return Leftovers(chain, clue, np.zeros(len(clue), bool), is_conflict)[claim >= LEFTOVERS.claim]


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
