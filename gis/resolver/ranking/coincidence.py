"""Doubting a name that nothing else in the address bears out.

Streets, parks and villages borrow the names of units. Scores are too sure of such a name, since they count
its letters as if they had turned up by chance.
"""

from math import exp

from geocordon.gis.resolver import weights
from geocordon.gis.resolver.clues.mentions import SLOT_BITS
from geocordon.gis.resolver.ranking.chains import Chain, Clue, Scorer


def odds_of_coincidence(scorer: Scorer, best: Chain) -> float:
    """Return the odds that the best chain's only name says nothing of where the site is."""
    if scorer.agreeing_parts(best) != 1:
        return 0
    signs = sum(_signs(scorer, best, clue) for clue in best.clues if clue[2].rank)
    if not signs:
        return 0
    lead = best.score - scorer.chain(scorer.index.root).score
    return exp(weights.COINCIDENCE + weights.SIGN_OF_COINCIDENCE * signs - weights.TRUST_IN_LONE_NAME * lead)


def _signs(scorer: Scorer, best: Chain, clue: Clue) -> int:
    _, mention, meaning = clue
    words, spelling = scorer.words, scorer.index.spelling
    start, end = mention.start, mention.end

    def is_stray(position: int) -> bool:
        word = words.folded[position]
        is_town = meaning.rank == 1 and words.as_name[position] > weights.SURE_AREA
        is_explained = best.explained >> SLOT_BITS >> position & 1
        return len(word) > 2 and not (
            is_town or is_explained or word.isdigit() or word in spelling.type_words
        )

    return (
        (start > 0 and not words.breaks[start] and is_stray(start - 1))
        + (not words.breaks[end] and is_stray(end))
        + (mention.as_name < weights.SURE_AREA)
        + mention.match.is_guess
        + 2 * (not mention.match.names_unit and spelling.common_words.issuperset(words.folded[start:end]))
    )
