"""Finding the names that a misspelling may stand for, without comparing it with all of them.

Two texts that are one typo apart are alike once a letter is left out of either or both (Garbe's SymSpell).
A unit's long name is also found by its start or its end, which allows more typos in the rest.
"""

from collections.abc import Sequence

import numpy as np

from geocordon.gis.resolver.arrays import Array, Texts, ranges
from geocordon.gis.resolver.index.hashing import Hashes
from geocordon.gis.resolver.index.tables import NearNames

_FORM_BITS = np.uint64(2**24 - 1)
_MIXER = np.uint64(0xD6E8FEB86659FD93)  # a hash's high bits alone would hardly depend on its first letter
_END_LETTERS = 6
_MOST_ALIKE = 12  # a sketch that more names share says too little


def near_names(forms: list[str], keys: Array, of_unit: Array) -> NearNames:
    form, sketches = _sketches(forms, of_unit)
    return NearNames(np.unique(sketches | form.astype(np.uint64)), Texts(forms), keys)


def alike(near: NearNames, texts: Sequence[str]) -> tuple[Array, Array]:
    """Return the pairs of a text and a form that share a sketch."""
    text, sketches = _sketches(texts, np.ones(len(texts), bool))
    order = sketches.argsort()  # searching is quicker in order
    text, sketches = text[order], sketches[order]
    starts, ends = near.sketches.searchsorted(sketches), near.sketches.searchsorted(sketches | _FORM_BITS)
    asked, found = ranges(starts, np.where(ends - starts > _MOST_ALIKE, starts, ends))
    size = len(near.keys)
    pairs = np.unique(text[asked] * size + (near.sketches[found] & _FORM_BITS).astype(np.intp), sorted=True)
    return np.divmod(pairs, max(size, 1))


def _sketches(texts: Sequence[str], with_ends: Array) -> tuple[Array, Array]:
    hashes = Hashes(texts)
    shortened, without_a_letter = hashes.without_each_letter()
    long = np.flatnonzero(with_ends & (hashes.lengths >= _END_LETTERS))
    starts, ends = hashes.starts[long], hashes.ends[long]
    firsts, lasts = hashes.between(starts, starts + _END_LETTERS), hashes.between(ends - _END_LETTERS, ends)
    sketches = np.concatenate([hashes.whole(), without_a_letter, ~firsts, ~lasts - _MIXER])
    return np.concatenate([np.arange(len(texts)), shortened, long, long]), sketches * _MIXER & ~_FORM_BITS
