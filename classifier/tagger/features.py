"""The numbers that stand for words and for the gaps between them, in training and inference alike."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from geocordon.data.folding import fold

PIECE_BUCKETS = 16_384
_LETTERS = 14
PIECES = _LETTERS + 3  # a trigram at each letter, the first and last four letters, and the shape
_MIXERS = np.array([0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D, 0x27D4EB2F], np.uint32)

_MARKS = (",;，、\n|", "-–", "/\\", ".", "#", "(（[", ")）]", "'’`", "&", ":")
GAP_BITS = len(_MARKS) + 4
EDGE = 1 << (GAP_BITS - 1)  # set in the gaps before the first word and after the last
GAP_FEATURES = (np.arange(1 << GAP_BITS)[:, None] >> np.arange(GAP_BITS) & 1).astype(np.float32)


def word_key(word: str) -> str:
    """Return what the tagger sees of a word: no case or accents, and of a long number only its size."""
    key = fold(word)
    return key[0] + "0" * min(len(key) - 1, 9) if len(key) > 2 and key.isdigit() else key


def word_features(keys: Sequence[str], vocabulary: Mapping[str, int]) -> tuple[np.ndarray, np.ndarray]:
    """Return each word's place in the vocabulary and the hashes of its pieces; 0 is none in both."""
    half = _LETTERS // 2
    marked = [f"<{key}>" if len(key) <= _LETTERS else f"<{key[:half]}{key[-half:]}>" for key in keys]
    letters = np.array(marked, f"U{_LETTERS + 2}").view(np.uint32).reshape(len(keys), _LETTERS + 2)
    lengths = np.count_nonzero(letters, axis=1)
    ending = np.take_along_axis(letters, np.maximum(lengths[:, None] - np.arange(2, 6), 0), axis=1)
    script = np.searchsorted([ord("a"), 0x80, 0x3000, 0xAC00], letters[:, 1], side="right")

    hashes = np.empty((len(keys), PIECES), np.uint32)
    hashes[:, :_LETTERS] = sum(letters[:, at : at + _LETTERS] * _MIXERS[at] for at in range(3))
    hashes[:, -3] = letters[:, 1:5] @ _MIXERS
    hashes[:, -2] = ending @ _MIXERS + 1
    hashes[:, -1] = script * 32 + lengths
    pieces = ((hashes ^ hashes >> 15) * _MIXERS[1] >> 8) % (PIECE_BUCKETS - 1) + 1
    pieces[:, :_LETTERS][letters[:, 2:] == 0] = 0
    return np.array([vocabulary.get(key, 0) for key in keys], np.int32), pieces.astype(np.int32)


@lru_cache(maxsize=4096)
def gap_code(gap: str) -> int:
    """Return a bit for each kind of mark in the gap, and for its being empty, spaced or widely spaced."""
    bits = [any(mark in gap for mark in marks) for marks in _MARKS]
    bits += [not gap, any(map(str.isspace, gap)), "  " in gap or "\t" in gap]
    return sum(bit << place for place, bit in enumerate(bits))


class Layout:
    """Where each address lies among the concatenated words, and among the concatenated gaps."""

    def __init__(self, lengths: np.ndarray, gap_codes: np.ndarray) -> None:
        self.lengths = lengths
        self._first_words = np.cumsum(lengths) - lengths
        self._first_gaps = self._first_words + np.arange(len(lengths))
        self._gaps = gap_codes
        self._gaps[self._first_gaps] |= EDGE
        self._gaps[self._first_gaps + lengths] |= EDGE

    def grid(self, addresses: np.ndarray, width: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return, by step and address: the word's position, whether it is real, and its gaps' features."""
        steps, lengths = np.arange(width)[:, None], self.lengths[addresses]
        within = np.minimum(steps, lengths - 1)
        before = self._first_gaps[addresses] + within
        gaps = GAP_FEATURES.take(self._gaps[before[..., None] + (0, 1)], axis=0)
        return self._first_words[addresses] + within, steps < lengths, gaps.reshape(width, len(addresses), -1)
