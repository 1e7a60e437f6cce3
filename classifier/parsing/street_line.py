"""The part of the standard address that lies below the units."""

from collections.abc import Sequence

from geocordon.classifier.parsing.spans import STREET_LABELS
from geocordon.classifier.parsing.standard import standard_text
from geocordon.classifier.tokens import Tokens

# Neighbouring words of one phrase are not parted by a comma. Labels that are not here are left out.
_PHRASES = {
    **dict.fromkeys(("flat_type", "flat_number"), "flat"),
    **dict.fromkeys(("floor_type", "floor_number"), "floor"),
    **dict.fromkeys(("number_sign", "house_number", *STREET_LABELS), "street"),
    **{label: label for label in ("locality", "park", "building", "lot", "block", "lane", "post_box")},
}


def street_parts(tokens: Tokens, labels: Sequence[str], country: str) -> list[str]:
    """Return the flat, building, street, park and locality in standard form, in the order typed."""
    parts, start, phrase = [], 0, None
    for at, label in enumerate(labels):
        own = _PHRASES.get(label)
        if own != phrase or (own and "," in tokens.gaps[at] and label == labels[at - 1]):
            if phrase:
                parts.append(standard_text(tokens, labels, start, at, country))
            start, phrase = at, own
    if phrase:
        parts.append(standard_text(tokens, labels, start, len(labels), country))
    return parts
