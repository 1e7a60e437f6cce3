"""Choosing the few pairs that are worth comparing.

A block is the records that have one word within one unit. Large blocks are passed over, so the work grows
with the number of records, not with its square: "harbour" makes no block in a province, but does in a county.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import count, pairwise

import numpy as np
from scipy import sparse

from geocordon.classifier.matcher.records import Record
from geocordon.gis.progress import Progress

Words = Callable[[Record], list[str]]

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
    asked: Sequence[Record], known: Sequence[Record], keys: Words, most: int, progress: Progress
) -> Iterator[tuple[int, int]]:
    """Yield positions in `asked` and in `known`: for each of the first, the `most` that are most like it."""
    if not asked or not known:
        return
    numbers: dict[str, int] = defaultdict(count().__next__)
    rows, blocks = _memberships(known, keys, numbers, progress)
    names, columns, sizes = np.unique(blocks, return_inverse=True, return_counts=True)
    members = _members(rows, columns, sizes, names % 2 == 1, len(known))
    if asked is not known:
        rows, blocks = _memberships(asked, keys, numbers, progress)
        columns = np.searchsorted(names, blocks).clip(max=len(names) - 1)
        rows, columns = (part[names[columns] == blocks] for part in (rows, columns))
    wanted = sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), (len(asked), len(names)))
    for start in range(0, len(asked), _AT_ONCE):
        shared = wanted[start : start + _AT_ONCE] @ members
        for at, (begin, end) in enumerate(pairwise(shared.indptr), start):
            others, weights = shared.indices[begin:end], shared.data[begin:end]
            weights = weights * (others != at) if asked is known else weights
            best = np.argsort(-weights, kind="stable")[:most]
            best = best[weights[best] > _RIVALRY * weights.max(initial=0)]
            yield from ((at, other) for other in others[best].tolist())
        progress("Finding pairs", min(start + _AT_ONCE, len(asked)), len(asked))


def _memberships(
    records: Sequence[Record], keys: Words, numbers: dict[str, int], progress: Progress
) -> tuple[np.ndarray, np.ndarray]:
    """Return records' positions and the blocks that they are in. A whole text's block has an odd number."""
    words, counts, scopes = array("q"), [], []
    for done, record in enumerate(records, 1):
        own = dict.fromkeys(keys(record))
        words.extend([2 * numbers[key] + key.startswith(_WHOLE) for key in own])
        counts.append(len(own))
        units = [record.country, *filter(None, record.units)]
        scopes.append((0, numbers[f"+{units[:2]}"] + 1, numbers[f"-{units[0]}{units[-1]}"] + 1))
        if done % _AT_ONCE == 0 or done == len(records):
            progress("Reading firms", done, len(records))
    rows = np.repeat(np.arange(len(records), dtype=np.int32), counts)
    blocks = (np.array(scopes)[rows] << 32) + np.array(words)[:, None]
    return np.repeat(rows, 3), blocks.ravel()


def _members(
    rows: np.ndarray, columns: np.ndarray, sizes: np.ndarray, is_whole: np.ndarray, records: int
) -> sparse.csr_array:
    """Return the records in each block. The smaller the block, the more it weighs."""
    small = (sizes <= _LARGEST_BLOCK) | is_whole
    order = np.flatnonzero(small[columns])
    order = order[np.argsort(columns[order], kind="stable")]
    ranks = np.arange(len(order)) - np.searchsorted(columns[order], columns[order])
    kept = order[ranks < _LARGEST_BLOCK]
    weights = np.log1p(_LARGEST_BLOCK / sizes.clip(max=_LARGEST_BLOCK), dtype=np.float32)
    return sparse.csr_array((weights[columns[kept]], (columns[kept], rows[kept])), (len(sizes), records))
