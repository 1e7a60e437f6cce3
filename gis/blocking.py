"""Choosing the few pairs that are worth comparing.

A block is the records that have one word within one unit. Large blocks are passed over, so the work grows
with the number of records, not with its square: "harbour" makes no block in a province, but does in a county.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from geocordon.classifier.matcher.records import Record
from geocordon.gis.progress import Progress

Keys = Callable[[Record], list[str]]

_SCOPES = 3  # the world, level 1, and the record's deepest unit
_LARGEST_BLOCK = 40
_WHOLE = "="  # marks a whole text, whose block is cut short and never passed over
_RIVALRY = 0.3  # a candidate must share this much of what the best one does
_AT_ONCE = 5000


def name_keys(record: Record) -> list[str]:
    """Each word, and the name's two ends, one of which outlasts any slip or stray space."""
    letters = record.name_letters
    ends = [f"<{letters[:5]}", f"<{letters[:10]}", f">{letters[-10:]}", f"{_WHOLE}{letters}"]
    return [*ends, *(f"!{word}" for word in record.name_words)] if letters else []


def address_keys(record: Record) -> list[str]:
    """Each word, and each number with the word on either side of it."""
    words = record.address_words
    numbered = (f"{one} {other}" for one, other in pairwise(words) if one.isdigit() or other.isdigit())
    return [*words, *numbered, f"{_WHOLE}@{record.address_letters}"] if words else []


def firm_keys(record: Record) -> list[str]:
    whole = f"{_WHOLE}{record.name_letters}@{record.address_letters}"
    return [*name_keys(record), *address_keys(record), whole]


def candidates(
    asked: Sequence[Record], known: Sequence[Record], keys: Keys, most: int, progress: Progress
) -> Iterator[tuple[int, int]]:
    """Yield positions in `asked` and in `known`: for each of the first, the `most` that are most like it."""
    if asked and known:
        blocks, words = _index(known, keys, progress)
        is_own = asked is known
        yield from blocks.likest(words if is_own else blocks.read(asked, progress), most, progress, is_own)


def blocks_of(known: Sequence[Record], keys: Keys, progress: Progress) -> Blocks:
    """For asking many times. There must be a record."""
    return _index(known, keys, progress)[0]


class Blocks(NamedTuple):
    """Making them is slow, and asking changes nothing."""

    keys: Keys
    numbers: dict[str, int]  # of the words and units
    names: tuple[np.ndarray, ...]  # the blocks of each scope, in order
    members: sparse.csr_array

    def read(self, asked: Sequence[Record], progress: Progress) -> _Words:
        unknown = len(self.numbers)
        return _read(asked, self.keys, lambda key: self.numbers.get(key, unknown), progress)

    def likest(
        self, ours: _Words, most: int, progress: Progress, is_own: bool = False
    ) -> Iterator[tuple[int, int]]:
        wanted = sparse.hstack([_among(ours, *each) for each in enumerate(self.names)], "csr")
        for start in range(0, len(ours.units), _AT_ONCE):
            shared = wanted[start : start + _AT_ONCE] @ self.members
            for at, (begin, end) in enumerate(pairwise(shared.indptr), start):
                others, weights = shared.indices[begin:end], shared.data[begin:end]
                weights = weights * (others != at) if is_own else weights
                best = np.argsort(-weights, kind="stable")[:most]
                best = best[weights[best] > _RIVALRY * weights.max(initial=0)]
                yield from ((at, other) for other in others[best].tolist())
            progress("Finding pairs", min(start + _AT_ONCE, len(ours.units)), len(ours.units))


def _index(known: Sequence[Record], keys: Keys, progress: Progress) -> tuple[Blocks, _Words]:
    numbers: dict[str, int] = defaultdict(count().__next__)
    words = _read(known, keys, numbers.__getitem__, progress)
    names, members = zip(*(_blocks(words, scope) for scope in range(_SCOPES)), strict=True)
    return Blocks(keys, dict(numbers), names, sparse.vstack(members, "csr")), words


class _Words(NamedTuple):
    rows: np.ndarray  # each word's record
    words: np.ndarray  # numbered; a whole text's number is odd
    units: np.ndarray  # numbered, by record and scope

    def blocks(self, scope: int) -> np.ndarray:
        return np.asarray((self.units[self.rows, scope] << 32) + self.words)


def _read(records: Sequence[Record], keys: Keys, number: Callable[[str], int], progress: Progress) -> _Words:
    words, counts, scopes = array("q"), [], []
    for done, record in enumerate(records, 1):
        own = dict.fromkeys(keys(record))
        words.extend([2 * number(key) + key.startswith(_WHOLE) for key in own])
        counts.append(len(own))
        units = [record.country, *filter(None, record.units)]
        scopes.append((0, number(f"+{units[:2]}"), number(f"+{units[0]}{units[-1]}")))
        if done % _AT_ONCE == 0 or done == len(records):
            progress("Reading firms", done, len(records))
    return _Words(
        np.repeat(np.arange(len(records), dtype=np.int32), counts),
        np.array(words, np.int64),
        np.array(scopes),
    )


def _blocks(theirs: _Words, scope: int) -> tuple[np.ndarray, sparse.csr_array]:
    """Return the blocks, in order, and the records in each. Small blocks weigh more."""
    blocks = theirs.blocks(scope)
    order = np.argsort(blocks, kind="stable")
    names, starts, sizes = np.unique(blocks[order], return_index=True, return_counts=True)
    kept = (sizes <= _LARGEST_BLOCK) | (names % 2 == 1)
    names, starts, sizes = names[kept], starts[kept], sizes[kept].clip(max=_LARGEST_BLOCK)
    bounds = np.append(0, sizes.cumsum())
    places = np.arange(bounds[-1]) + np.repeat(starts - bounds[:-1], sizes)
    weights = np.repeat(np.log1p(_LARGEST_BLOCK / sizes, dtype=np.float32), sizes)
    members = sparse.csr_array((weights, theirs.rows[order[places]], bounds), (len(names), len(theirs.units)))
    return names, members


def _among(ours: _Words, scope: int, names: np.ndarray) -> sparse.csr_array:
    """Return which of these blocks each of our records is in."""
    blocks = ours.blocks(scope)
    columns = np.searchsorted(names, blocks)
    found = columns < len(names)
    found[found] = names[columns[found]] == blocks[found]
    ones = np.ones(found.sum(), np.float32)
    return sparse.csr_array((ones, (ours.rows[found], columns[found])), (len(ours.units), len(names)))
