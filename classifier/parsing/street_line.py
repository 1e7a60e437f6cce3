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


def street_line(tokens: Tokens, labels: Sequence[str], country: str) -> str:
    """Return the flat, building, street, park and locality in standard form, in the order typed."""
    parts, start = [], 0
    for end in range(1, len(labels) + 1):
        phrase = _PHRASES.get(labels[start])
        goes_on = end < len(labels) and _PHRASES.get(labels[end]) == phrase
        if not goes_on or (labels[end] == labels[end - 1] and "," in tokens.gaps[end]):
            if phrase:
                parts.append(standard_text(tokens, labels, start, end, country))
            start = end
    return ", ".join(parts)
