"""The standard address: the street in standard form, then the gazetteer's own names."""

from geocordon.classifier.labels import AREA_LABELS, LABELS
from geocordon.classifier.parsing.street_line import street_line
from geocordon.gis.resolver.index.entries import PLACE
from geocordon.gis.resolver.ranking.chains import Chain, Scorer
from geocordon.gis.resolver.ranking.national import Address

# An area that the gazetteer does not have is kept, as a locality.
_UNMATCHED = ["locality" if label in AREA_LABELS - {"country"} else label for label in LABELS]


def standard_address(address: Address, scorer: Scorer, chain: Chain, postcode: str) -> str:
    labels = [_UNMATCHED[label] for label in address.labels.likeliest]
    (folded, origins, breaks), types_after = scorer.words, scorer.index.spelling.types_after
    repeats = [mention for mention in chain.repeats if labels[origins[mention.start]] == "locality"]
    for mention in [mention for _, mention, _ in chain.clues] + repeats:
        start, end = mention.start, mention.end - 1
        if mention.type_ranks and start and folded[start - 1] == mention.type_word:
            start -= 1
        while not breaks[end + 1] and folded[end + 1] in types_after:
            end += 1
        for token in range(origins[start], origins[end] + 1):
            labels[token] = "other"
    units = [unit.name for unit in chain.unit.path[:0:-1]]
    places = sorted((m.share, m.name, m.kind) for _, _, m in chain.clues if m.rank == PLACE)
    groups = scorer.index.spelling.grouping_kinds
    towns = [name for _, name, kind in places if name not in units and kind not in groups]
    street = street_line(address.tokens, labels, scorer.index.country)
    return ", ".join(filter(None, (street, *towns, *units, postcode, scorer.index.root.name)))
