"""The tagger's opinion of each word, as the weights that the resolver adds."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from geocordon.classifier.tagger.inference import LABELS, load_tagger
from geocordon.classifier.tokens import Tokens
from geocordon.gis.resolver import weights

_RANKS = [LABELS.index(label) for label in ("country", "level1", "level2", "level3", "locality")]
_PARK, _POSTCODE = LABELS.index("park"), LABELS.index("postcode")


@dataclass(slots=True)
class Labels:
    """Each has an item for each token."""

    likeliest: list[int]
    as_name: list[float]
    as_postcode: list[float]
    as_ranks: np.ndarray  # a column for each rank; few rows are ever read


def tag(addresses: Sequence[Tokens], countries: Sequence[str]) -> list[Labels]:
    probabilities = load_tagger().probabilities(addresses, countries)
    ranks = probabilities[:, _RANKS]
    named = ranks.sum(axis=1)
    as_name = np.log(named + weights.TAGGER_PARK * probabilities[:, _PARK] + weights.TAGGER_FLOOR)
    as_ranks = (
        as_name[:, None]
        + weights.TAGGER_AREA
        + weights.TAGGER_LEVEL * np.log(ranks / (named[:, None] + 1e-9) + weights.TAGGER_LEVEL_FLOOR)
    )
    postcodes = np.log(probabilities[:, _POSTCODE] + weights.TAGGER_FLOOR).tolist()
    likeliest, names = probabilities.argmax(axis=1).tolist(), as_name.tolist()
    bounds = pairwise(accumulate([len(tokens.words) for tokens in addresses], initial=0))
    return [
        Labels(likeliest[start:end], names[start:end], postcodes[start:end], as_ranks[start:end])
        for start, end in bounds
    ]


def untagged(tokens: Tokens) -> Labels:
    """Return labels that favour nothing, to measure what the tagger adds."""
    count = len(tokens.words)
    return Labels([0] * count, [0.0] * count, [0.0] * count, np.zeros((count, len(_RANKS))))
