"""Finding where an address contradicts itself.

Scores compare readings of the same words. Words that the best chain cannot use at all, and that
plainly name somewhere else, are not outweighed by it: either side may be the exporter's mistake.
"""

from typing import NamedTuple

from geocordon.gis.resolver import weights
from geocordon.gis.resolver.clues.lookup import Unit
from geocordon.gis.resolver.clues.mentions import Mention
from geocordon.gis.resolver.clues.postcodes import Postcode
from geocordon.gis.resolver.index.entries import PLACE, Naming
from geocordon.gis.resolver.ranking.chains import Chain, Clue, Scorer


class Rival(NamedTuple):
    chain: Chain
    is_conflict: bool
    source: Mention | str  # the words or the postcode that point there


def find_rivals(scorer: Scorer, best: Chain) -> list[Rival]:
    rivals = _named_rivals(scorer, best) or _famous_namesakes(scorer, best)
    postcode = scorer.postcode
    if postcode and postcode.is_firm and not postcode.agrees_with(best.unit):
        is_conflict = not _names_leave_no_doubt(best, next(iter(postcode.holders)))
        rivals += [Rival(scorer.chain(unit), is_conflict, postcode.written) for unit in postcode.holders]
    return rivals


def common_ancestor(one: Unit, other: Unit) -> Unit:
    return next(unit for unit in reversed(one.path) if unit in other.path)


def _named_rivals(scorer: Scorer, best: Chain) -> list[Rival]:
    """Give each left-over word to the best chain that can use it, and see whether that chain lies apart."""
    taken = best.explained
    for _, mention, meaning in scorer.clues[scorer.index.root]:
        taken |= 0 if meaning.rank else mention.mask
    if all(mention.mask & taken for mention in scorer.mentions):
        return []
    left_over = [
        (scorer.chain(unit), clue)
        for unit, clues in scorer.clues.items()
        for clue in clues
        if not clue[1].mask & taken and clue[0] >= weights.RIVAL and clue[2].naming != Naming.FORMER_PARENT
    ]
    rivals = []
    for chain, clue in sorted(left_over, key=lambda pair: -pair[0].score):
        _, mention, meaning = clue
        if mention.mask & taken:
            continue
        shared = common_ancestor(chain.unit, best.unit)
        strength = chain.score - max(scorer.chain(shared).score, 0)
        if shared is best.unit or shared is chain.unit:
            taken |= mention.mask
        elif strength >= weights.RIVAL and _contradicts(clue, best, scorer.postcode):
            is_plain = meaning.rank < PLACE or not shared.level or mention.is_typed_as(meaning)
            is_conflict = is_plain and strength >= weights.CONFLICT
            rivals.append(Rival(chain, is_conflict, mention))
            taken |= mention.mask | chain.explained
    return rivals


def _famous_namesakes(scorer: Scorer, best: Chain) -> list[Rival]:
    """Shenzhen, Zhejiang may be the township of that name, or the city under a wrong province."""
    if scorer.postcode and scorer.postcode.weight_in(best.unit):
        return []
    below = [clue for clue in best.clues if clue[2].rank > 1]
    if len(below) != 1:
        return []
    weight, mention, meaning = below[0]
    if meaning.rank < 3 or mention.is_typed_as(meaning):
        return []
    within_region = weight + meaning.unit.prior - meaning.unit.path[:2][-1].prior
    return [
        Rival(scorer.chain(other.unit), True, mention)
        for other in mention.match.likeliest[:1]
        if other.unit.level
        and other.unit.region != best.unit.region
        and mention.weight_of(other) + other.unit.prior > within_region - weights.WRONG_REGION
    ]


def _contradicts(clue: Clue, best: Chain, postcode: Postcode | None) -> bool:
    """A name without a type word, beside others that agree, is likelier a village that we lack."""
    weight, mention, meaning = clue
    if mention.beside.in_road or mention.in_longer or mention.as_name < weights.SURE_AREA:
        return False
    if mention.match.is_guess and meaning.rank > 2:
        return False
    shared = common_ancestor(meaning.unit, best.unit)
    against = sum(1 + m.is_typed_as(other) for _, m, other in best.clues if other.unit not in shared.path)
    against += bool(postcode and postcode.weight_in(best.unit) > postcode.weight_in(meaning.unit))
    if meaning.rank < PLACE and mention.is_typed_as(meaning):
        return meaning.rank < 3 or shared.level > 0 or against < 3
    if meaning.naming == Naming.ABBREVIATION:
        return against < 3
    is_well_known = meaning.rank == 1 or (
        meaning.rank == 2 and weight + meaning.unit.prior > weights.WELL_KNOWN
    )
    return (mention.is_typed_as(meaning) or not meaning.misspelt) and (is_well_known or against < 2)


def _names_leave_no_doubt(best: Chain, holder: Unit) -> bool:
    """Tell whether two names agree against a postcode, or it only points to a neighbour of the named unit."""
    shared = common_ancestor(best.unit, holder)
    against = [meaning for _, _, meaning in best.clues if meaning.unit not in shared.path]
    return len(against) > 1 or shared.level > 0
