"""What the two models read of an address: its characters, and features of its parse."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from geocordon.classifier.labels import LABELS
from geocordon.classifier.tagger.inference import load_tagger
from geocordon.classifier.tokens import LONGEST_ADDRESS, tokenize

STRIDE = 2  # characters read in one step, which halves the time
STEPS = 60
_ALPHABET = "abcdefghijklmnopqrstuvwxyz0 ,.-/()#"
_OTHER_MARK, _OTHER_LETTER = len(_ALPHABET) + 1, len(_ALPHABET) + 2
SYMBOLS = _OTHER_LETTER + 1
FEATURES = 3 * len(LABELS) + 7

_SYMBOL_OF = np.array(
    [0]
    + [
        _ALPHABET.find("0" if mark.isdigit() else mark.lower()) + 1 or _OTHER_MARK
        for mark in map(chr, range(1, 128))
    ]
    + [_OTHER_LETTER],
    np.int32,
)


def encode(addresses: Sequence[str]) -> np.ndarray:
    """Return symbols by address, step and place in the step, padded with zeros."""
    points = np.array(addresses, f"U{STEPS * STRIDE}").view(np.int32)
    return _SYMBOL_OF.take(points, mode="clip").reshape(len(addresses), STEPS, STRIDE)


def step_counts(symbols: np.ndarray) -> np.ndarray:
    counts: np.ndarray = np.count_nonzero(symbols[:, :, 0], axis=1).astype(np.int32)
    return counts


def parsed_features(addresses: Sequence[str], countries: Sequence[str]) -> np.ndarray:
    """Say of each label whether the address has it, on how many words and in how many runs; then how sure
    the tagger is, and how often words repeat. An address without words gets zeros.
    """
    tokens = [tokenize(address[:LONGEST_ADDRESS]) for address in addresses]
    features = np.zeros((len(tokens), FEATURES), np.float32)
    counts = np.array([len(each.words) for each in tokens], np.int64)
    if not counts.any():
        return features
    lengths = counts[counts > 0]
    starts = lengths.cumsum() - lengths
    probabilities = load_tagger().probabilities(tokens, countries)
    rises = np.maximum(np.diff(probabilities, axis=0, prepend=np.float32(0)), 0)
    rises[starts] = probabilities[starts]
    sureness = probabilities.max(axis=1)
    words = np.fromiter(map(hash, chain.from_iterable(each.words for each in tokens)), np.int64)
    doubled = np.append(False, words[1:] == words[:-1])
    doubled[starts] = False
    distinct = np.array([len(set(each.words)) for each in tokens])[counts > 0]
    features[counts > 0] = np.column_stack(
        [
            np.maximum.reduceat(probabilities, starts),
            np.log1p(np.add.reduceat(probabilities, starts)),
            np.log1p(np.add.reduceat(rises, starts)),
            np.minimum.reduceat(sureness, starts),
            np.add.reduceat(sureness, starts) / lengths,
            np.add.reduceat(rises.sum(axis=1), starts) / lengths,
            np.log1p(np.add.reduceat(doubled, starts)),
            np.log1p(lengths - distinct),
            1 - distinct / lengths,
            np.log(lengths) / 2,
        ]
    )
    return features
