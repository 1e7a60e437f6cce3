"""The standard address: the street in standard form, then the gazetteer's own names."""

from geocordon.classifier.labels import AREA_LABELS, LABELS
from geocordon.classifier.parsing.street_line import street_line
from geocordon.gis.resolver.chains import Chain, Scorer
from geocordon.gis.resolver.entries import PLACE
from geocordon.gis.resolver.national import Address

# An area that the gazetteer does not have is kept, as a locality.
_UNMATCHED = ["locality" if label in AREA_LABELS - {"country"} else label for label in LABELS]


def standard_address(address: Address, scorer: Scorer, chain: Chain, postcode: str) -> str:
    labels = [_UNMATCHED[label] for label in address.labels.likeliest]
    origins = scorer.words.origins
    used = {mention for _, mention, _ in chain.clues}
    for mention in scorer.repeats(chain):
        start, end = origins[mention.start], origins[mention.end - 1]
        if mention in used or labels[start] == "locality":
            if mention.type_ranks:
                is_before = mention.start and scorer.words.folded[mention.start - 1] == mention.type_word
                start, end = (origins[mention.start - 1], end) if is_before else (start, origins[mention.end])
            labels[start : end + 1] = ["other"] * (end + 1 - start)
    units = [unit.name for unit in chain.unit.path[:0:-1]]
    places = sorted((meaning.share, meaning.name) for _, _, meaning in chain.clues if meaning.rank == PLACE)
    towns = (name for _, name in places if name not in units)
    street = street_line(address.tokens, labels, scorer.index.country)
    return ", ".join(filter(None, (street, *towns, *units, postcode, scorer.index.root.name)))
