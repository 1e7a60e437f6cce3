"""A batch of addresses as tokens, with the tagger's opinion of each."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from geocordon.classifier.labels import INDEX, LABELS
from geocordon.classifier.tagger.inference import load_tagger
from geocordon.classifier.tokens import tokenize
from geocordon.gis.resolver.arrays import Array, bounds_of, lengths_of, numbered

RANK_LABELS = [INDEX[label] for label in ("country", "level1", "level2", "level3", "locality")]

# What every word gets without the tagger, to measure what the tagger adds.
_NO_OPINION = np.zeros(len(LABELS), np.float32)
_NO_OPINION[RANK_LABELS], _NO_OPINION[INDEX["postcode"]] = 0.12, 0.4


class Text:
    """The tokens of all the addresses lie end to end. A row is an address."""

    def __init__(self, addresses: Sequence[str], country: str, use_tagger: bool) -> None:
        self.addresses = addresses
        self.tokens = list(map(tokenize, addresses))
        counts = lengths_of([tokens.words for tokens in self.tokens])
        self.bounds = bounds_of(counts)
        self.row = np.arange(len(addresses)).repeat(counts)
        self.spellings, self.spelling = numbered(list(chain.from_iterable(one.words for one in self.tokens)))
        self.gaps, self.gap = numbered(list(chain.from_iterable(one.gaps[:-1] for one in self.tokens)))
        lengths = lengths_of(self.spellings)[self.spelling]
        ends = bounds_of(lengths + lengths_of(self.gaps)[self.gap])
        self.end = ends[1:] - ends[self.bounds[self.row]]  # of each token, in its address
        self.start = self.end - lengths
        self.labels: Array = (
            load_tagger().probabilities(self.tokens, [country] * len(addresses))
            if use_tagger
            else np.tile(_NO_OPINION, (len(self.row), 1))
        )

    def __len__(self) -> int:
        return len(self.addresses)
