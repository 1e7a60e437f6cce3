"""Finding where an address contradicts itself.

Scores compare readings of the same words. Words that the best chain cannot use at all, and that
plainly name somewhere else, are not outweighed by it: either side may be the exporter's mistake.
"""

from typing import NamedTuple

from geocordon.gis.resolver import weights
from geocordon.gis.resolver.chains import Chain, Clue, Scorer
from geocordon.gis.resolver.entries import PLACE
from geocordon.gis.resolver.index import Unit
from geocordon.gis.resolver.mentions import SLOT_BITS


class Rival(NamedTuple):
    chain: Chain
    is_conflict: bool
    text: str  # the words or the postcode that point there


def find_rivals(scorer: Scorer, best: Chain) -> list[Rival]:
    rivals = _named_rivals(scorer, best)
    postcode = scorer.postcode
    if postcode and postcode.is_firm and not postcode.agrees_with(best.unit):
        is_conflict = not _names_leave_no_doubt(best, next(iter(postcode.holders)))
        rivals += [Rival(scorer.chain(unit), is_conflict, postcode.code) for unit in postcode.holders]
    return rivals


def common_ancestor(one: Unit, other: Unit) -> Unit:
    return next(unit for unit in reversed(one.path) if unit in other.path)


def _named_rivals(scorer: Scorer, best: Chain) -> list[Rival]:
    taken, path = best.mask >> SLOT_BITS << SLOT_BITS, best.unit.path
    strongest: dict[int, tuple[float, Unit, Clue]] = {}
    for unit, clues in scorer.clues.items():
        if unit in path or best.unit in unit.path:
            continue
        for clue in clues:
            weight, mention, meaning = clue
            if weight < weights.RIVAL or mention.mask & taken or not _contradicts(clue, best):
                continue
            strength = scorer.chain(unit).score - max(scorer.chain(common_ancestor(unit, best.unit)).score, 0)
            if strength >= strongest.get(mention.mask, (weights.RIVAL,))[0]:
                strongest[mention.mask] = strength, unit, clue
    rivals: list[Rival] = []
    for strength, unit, (_, mention, meaning) in sorted(strongest.values(), key=lambda item: -item[0]):
        if not any(rival.chain.mask & mention.mask for rival in rivals):
            is_conflict = strength >= weights.CONFLICT and (
                meaning.rank < PLACE or unit.region != best.unit.region
            )
            rivals.append(Rival(scorer.chain(unit), is_conflict, mention.text))
    return rivals


def _contradicts(clue: Clue, best: Chain) -> bool:
    """A name without a type word, beside names that agree, is likelier a village that the gazetteer lacks."""
    _, mention, meaning = clue
    if mention.in_road or mention.in_longer or any(mention.text == other.text for _, other, _ in best.clues):
        return False
    if meaning.rank < PLACE and mention.is_typed_as(meaning):
        return True
    shared = common_ancestor(meaning.unit, best.unit)
    against = sum(other.unit not in shared.path for _, _, other in best.clues)
    return not meaning.misspelt and (meaning.rank == 1 or against < 2)


def _names_leave_no_doubt(best: Chain, holder: Unit) -> bool:
    """Tell whether two names agree against a postcode, or it only points to a neighbour of the named unit."""
    shared = common_ancestor(best.unit, holder)
    against = [meaning for _, _, meaning in best.clues if meaning.unit not in shared.path]
    return len(against) > 1 or shared.level > 0
