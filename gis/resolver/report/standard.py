"""The standard address: the street in standard form, then the gazetteer's own names."""

from geocordon.classifier.labels import AREA_LABELS, LABELS
from geocordon.classifier.parsing.street_line import street_line
from geocordon.classifier.tokens import Tokens
from geocordon.gis.resolver.index.entries import PLACE
from geocordon.gis.resolver.ranking.chains import Chain, Scorer
from geocordon.gis.resolver.ranking.national import Address

# An area that the gazetteer does not have is kept, as a locality.
_UNMATCHED = ["locality" if label in AREA_LABELS - {"country"} else label for label in LABELS]


def standard_address(address: Address, scorer: Scorer, chain: Chain, postcode: str) -> str:
    units = [unit.name for unit in chain.unit.path[:0:-1]]
    places = sorted((m.share, m.name, m.kind) for _, _, m in chain.clues if m.rank == PLACE)
    groups = scorer.index.spelling.grouping_kinds
    towns = [name for _, name, kind in places if name not in units and kind not in groups]
    street = street_line(*_left_over(address, scorer, chain), scorer.index.country)
    return ", ".join(filter(None, (street, *towns, *units, postcode, scorer.index.root.name)))


def _left_over(address: Address, scorer: Scorer, chain: Chain) -> tuple[Tokens, list[str]]:
    """Return the tokens and their labels, with the chain's names and their type words taken out."""
    (folded, origins, breaks), types_after = scorer.words, scorer.index.spelling.types_after
    tokens, labels = address.tokens, [_UNMATCHED[label] for label in address.labels.likeliest]
    repeats = [mention for mention in chain.repeats if labels[origins[mention.start]] == "locality"]
    used: list[int] = []
    for mention in [mention for _, mention, _ in chain.clues] + repeats:
        start, end = mention.start, mention.end
        if mention.type_ranks and start and folded[start - 1] == mention.type_word:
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
