"""The part of the standard address that lies below the units."""

from itertools import pairwise, repeat, starmap

import numpy as np

from geocordon.classifier.labels import LABELS
from geocordon.classifier.parsing.spans import STREET_LABELS
from geocordon.classifier.parsing.standard import standard_gap, standard_word

# Neighbouring words of one phrase are not parted by a comma. Labels that are not here are left out.
_PHRASES = (
    ("flat_type", "flat_number"),
    ("floor_type", "floor_number"),
    ("number_sign", "house_number", *STREET_LABELS),
    *((label,) for label in ("locality", "park", "building", "lot", "block", "lane", "post_box")),
)
_PHRASE = np.array([next((at for at, own in enumerate(_PHRASES, 1) if label in own), 0) for label in LABELS])


def street_lines(
    words: list[str],
    word: np.ndarray,
    gaps: list[str],
    gap: np.ndarray,
    labels: np.ndarray,
    bounds: np.ndarray,
    country: str,
) -> list[str]:
    """Return each address's flat, building, street, park and locality in standard form, in the order typed.

    The addresses' tokens lie end to end, within `bounds`. Each has a position in `words`, one in `gaps` for
    the gap before it, and one in LABELS.
    """
    phrases = _PHRASE[labels]
    kept = np.flatnonzero(phrases)
    is_number, is_latin = (np.fromiter(map(test, words), bool)[word] for test in (str.isdigit, str.isascii))
    forms = [[standard_gap(one, False), standard_gap(one, True), " " * bool(one), " "] for one in gaps]
    goes_on, gap = labels[kept] == labels[kept - 1], gap[kept]
    form = np.where(goes_on, is_number[kept] & is_number[kept - 1], 2 + is_latin[kept])
    pieces = np.empty((len(kept), 2), object)
    pieces[:, 0] = np.array(forms, object).reshape(-1, 4)[gap, form]
    has_comma = np.array(["," in one for one in gaps], bool)[gap]
    pieces[(phrases[kept] != phrases[kept - 1]) | (has_comma & goes_on), 0] = ", "
    edges = kept.searchsorted(bounds)
    pieces[edges[edges < len(kept)], 0] = ""

    pairs, pair = np.unique(word[kept] * len(LABELS) + labels[kept], return_inverse=True)
    typed, label = (column.tolist() for column in np.divmod(pairs, len(LABELS)))
    standard = map(
        standard_word, map(words.__getitem__, typed), map(LABELS.__getitem__, label), repeat(country)
    )
    pieces[:, 1] = np.fromiter(standard, object, len(pairs))[pair]
    flat, ends = pieces.ravel().tolist(), (2 * edges).tolist()
    return list(map("".join, map(flat.__getitem__, starmap(slice, pairwise(ends)))))
