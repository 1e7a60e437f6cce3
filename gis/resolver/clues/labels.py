"""The tagger's opinion of each word, as the weights that the resolver adds."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from geocordon.classifier.tagger.inference import LABELS, load_tagger
from geocordon.classifier.tokens import Tokens
from geocordon.gis.resolver import weights

AS_NAME = 5
AS_POSTCODE = 6

_RANKS = [LABELS.index(label) for label in ("country", "level1", "level2", "level3", "locality")]
_PARK, _POSTCODE = LABELS.index("park"), LABELS.index("postcode")


class Labels(NamedTuple):
    """For each token: its likeliest label, and its weights as each rank, AS_NAME and AS_POSTCODE."""

    likeliest: list[int]
    weights: list[list[float]]


def tag(addresses: Sequence[Tokens], countries: Sequence[str]) -> list[Labels]:
    probabilities = load_tagger().probabilities(addresses, countries)
    ranks = probabilities[:, _RANKS]
    named = ranks.sum(axis=1, keepdims=True)
    as_name = np.log(named + weights.TAGGER_PARK * probabilities[:, [_PARK]] + weights.TAGGER_FLOOR)
    as_ranks = (
        as_name
        + weights.TAGGER_AREA
        + weights.TAGGER_LEVEL * np.log(ranks / (named + 1e-9) + weights.TAGGER_LEVEL_FLOOR)
    )
    as_postcode = np.log(probabilities[:, [_POSTCODE]] + weights.TAGGER_FLOOR)
    rows, likeliest = (
        np.hstack([as_ranks, as_name, as_postcode]).tolist(),
        probabilities.argmax(axis=1).tolist(),
    )
    bounds = pairwise(accumulate((len(tokens.words) for tokens in addresses), initial=0))
    return [Labels(likeliest[start:end], rows[start:end]) for start, end in bounds]


def untagged(tokens: Tokens) -> Labels:
    """Return labels that favour nothing, to measure what the tagger adds."""
    return Labels([0] * len(tokens.words), [[0.0] * (AS_POSTCODE + 1)] * len(tokens.words))
