"""What the three families make of pairs of records."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from geocordon.classifier.matcher.elements import Agreement, compare_elements, parse_elements
from geocordon.classifier.matcher.names import name_agreement
from geocordon.classifier.matcher.records import Record, respaced
from geocordon.classifier.matcher.siamese import Encoder, texts_of
from geocordon.classifier.matcher.strings import compare_addresses, compare_names

Pair = tuple[Record, Record]

# The columns that each method reads.
METHODS = {
    "strings": {"name": [0, 1, 2], "site": [0, 1, 2]},
    "elements": {"name": [3], "site": [3, 4]},
    "siamese": {"name": [4], "site": [5]},
    "combined": {"name": [0, 1, 2, 3, 4], "site": [0, 1, 2, 3, 4, 5]},
}


class Features(NamedTuple):
    name: np.ndarray  # a row for each pair
    site: np.ndarray
    agreements: list[Agreement]


def pair_features(pairs: Sequence[Pair], encoder: Encoder) -> Features:
    pairs = [(respaced(first, second), respaced(second, first)) for first, second in pairs]
    records = list(dict.fromkeys(record for pair in pairs for record in pair))
    position = {record: at for at, record in enumerate(records)}
    firsts, seconds = ([position[pair[side]] for pair in pairs] for side in (0, 1))
    name_cosines, site_cosines = (
        (vectors[firsts] * vectors[seconds]).sum(axis=1)
        for vectors in map(encoder.vectors, zip(*map(texts_of, records), strict=True))
    )
    elements = parse_elements(records)
    agreements = [compare_elements(elements[a], elements[b]) for a, b in zip(firsts, seconds, strict=True)]
    name = [(*compare_names(*pair), name_agreement(*pair)) for pair in pairs]
    site = [
        (*compare_addresses(*pair), *found.totals()) for pair, found in zip(pairs, agreements, strict=True)
    ]
    return Features(np.column_stack([name, name_cosines]), np.column_stack([site, site_cosines]), agreements)
