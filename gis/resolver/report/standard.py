"""The standard address: the street in standard form, then the gazetteer's own names."""

from functools import lru_cache
from operator import itemgetter

from geocordon.classifier.labels import AREA_LABELS, LABELS
from geocordon.classifier.parsing.street_line import street_parts
from geocordon.classifier.tokens import Tokens
from geocordon.gis.resolver.clues.lookup import Unit
from geocordon.gis.resolver.index.entries import PLACE
from geocordon.gis.resolver.ranking.chains import Chain, Scorer
from geocordon.gis.resolver.ranking.decision import Decision
from geocordon.gis.resolver.ranking.national import Address

# An area that the gazetteer does not have is kept, as a locality.
_UNMATCHED = ["locality" if label in AREA_LABELS - {"country"} else label for label in LABELS]
_mention = itemgetter(1)


def standard_address(address: Address, decision: Decision, postcode: str) -> str:
    scorer, chain = decision.scorer, decision.chain
    index, towns = scorer.index, []
    for _, _, meaning in chain.clues:
        if meaning.rank == PLACE and meaning.kind not in index.spelling.grouping_kinds:
            towns.append((meaning.share, meaning.name))
    tokens, labels = _left_over(address, scorer, chain)
    parts, units = street_parts(tokens, labels, index.country), _names(chain.unit)
    for _, name in sorted(towns):
        if name not in units:
            parts.append(name)
    return ", ".join(filter(None, (*parts, *units, postcode, index.root.name)))


@lru_cache(maxsize=50_000)
def _names(unit: Unit) -> list[str]:
    return [above.name for above in unit.path[:0:-1]]


def _left_over(address: Address, scorer: Scorer, chain: Chain) -> tuple[Tokens, list[str]]:
    """Return the tokens and their labels, with the chain's names and their type words taken out."""
    words, types_after = scorer.words, scorer.index.spelling.types_after
    folded, origins, breaks = words.folded, words.origins, words.breaks
    tokens, labels = address.tokens, [_UNMATCHED[label] for label in address.labels.likeliest]
    mentions = list(map(_mention, chain.clues))
    for mention in chain.repeats:
        if labels[origins[mention.start]] == "locality":
            mentions.append(mention)
    used: list[int] = []
    for mention in mentions:
        start, end = mention.start, mention.end
        if mention.beside.type_ranks and start and folded[start - 1] == mention.beside.type_word:
            start -= 1
        while not breaks[end] and folded[end] in types_after:
            end += 1
        used += range(start, end)
    for position in used:
        labels[origins[position]] = "other"
    if not address.text.isascii():
        # In a script without spaces, one token runs on from the units into the street.
        tokens = Tokens(list(tokens.words), tokens.gaps)
        for token in {origins[position] for position in used if not folded[position].isascii()}:
            rest = (word for at, word in enumerate(folded) if origins[at] == token and at not in used)
            if street := "".join(rest):
                tokens.words[token], labels[token] = street, "street_name"
    return tokens, labels
