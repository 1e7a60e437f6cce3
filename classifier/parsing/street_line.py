"""The part of the standard address that lies below the units."""

from collections.abc import Sequence

from geocordon.classifier.parsing.standard import standard_gap, standard_word
from geocordon.classifier.tokens import Tokens

# Neighbouring words of one phrase are not parted by a comma. Labels that are not here are left out.
_PHRASES = {
    **dict.fromkeys(("flat_type", "flat_number"), "flat"),
    **dict.fromkeys(("floor_type", "floor_number"), "floor"),
    **dict.fromkeys(
        ("number_sign", "house_number", "street_name", "street_type", "street_direction"), "street"
    ),
    **{label: label for label in ("locality", "park", "building", "lot", "block", "lane", "post_box")},
}


def street_line(tokens: Tokens, labels: Sequence[str], country: str) -> str:
    """Return the flat, building, street, park and locality in standard form, in the order typed."""
    parts: list[str] = []
    last_phrase, last_label = None, ""
    for word, gap, label in zip(tokens.words, tokens.gaps, labels, strict=False):
        phrase = _PHRASES.get(label)
        if phrase:
            standard = standard_word(word, label, country)
            if phrase != last_phrase or (label == last_label and "," in gap):
                parts.append(", ")
            elif label == last_label:
                parts.append(standard_gap(gap))
            else:
                parts.append(" " if gap or word.isascii() else "")
            parts.append(standard)
        last_phrase, last_label = phrase, label
    return "".join(parts[1:])
