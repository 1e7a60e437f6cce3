"""Tables of arrays, and the few operations on groups of rows that numpy lacks."""

from collections.abc import Iterable, Sequence
from itertools import pairwise, starmap
from typing import Any, Self

import numpy as np

type Array = Any  # a numpy array; numpy's own annotations lose the type in nearly every operation


class Table:
    """A dataclass whose fields are arrays with an item for each row."""

    def __len__(self) -> int:
        return len(next(iter(vars(self).values())))

    def __getitem__(self, rows: Array) -> Self:
        at = rows.nonzero()[0] if rows.dtype == bool else rows
        return type(self)(*[column.take(at, axis=0) for column in vars(self).values()])

    def __add__(self, other: Self) -> Self:
        return type(self)(*map(np.concatenate, zip(vars(self).values(), vars(other).values(), strict=True)))


class Texts:
    """Many strings in two arrays, so that a file can hold them."""

    def __init__(self, texts: Iterable[str]) -> None:
        encoded = [text.encode() for text in texts]
        self._bytes = np.frombuffer(b"".join(encoded), np.uint8)
        self._bounds = bounds_of(lengths_of(encoded)).astype(np.int32)

    def __getitem__(self, positions: Array) -> list[str]:
        content = self._bytes.data
        spans = zip(self._bounds[positions].tolist(), self._bounds[positions + 1].tolist(), strict=True)
        return [str(content[start:end], "utf-8") for start, end in spans]


def lengths_of(items: Sequence[Any]) -> Array:
    return np.fromiter(map(len, items), np.intp, len(items))


def objects(items: Sequence[Any]) -> Array:
    return np.fromiter(items, object, len(items))


def numbered(items: Sequence[Any]) -> tuple[list[Any], Array]:
    """Return the distinct items, and each item's position among them."""
    distinct = list(dict.fromkeys(items))
    positions = dict(zip(distinct, range(len(distinct)), strict=True))
    return distinct, np.fromiter(map(positions.__getitem__, items), np.intp, len(items))


def bounds_of(counts: Array) -> Array:
    """Return where each group starts when groups of these sizes lie end to end, and where the last ends."""
    bounds = np.zeros(len(counts) + 1, np.intp)
    np.cumsum(counts, out=bounds[1:])
    return bounds


def ranges(starts: Array, ends: Array) -> tuple[Array, Array]:
    """Return every number of the ranges, after the position of the range that each belongs to."""
    counts = ends - starts
    owners = np.arange(len(counts)).repeat(counts)
    return owners, np.arange(len(owners)) + (ends - counts.cumsum())[owners]


def find(ordered: Array, wanted: Array) -> Array:
    """Return each wanted value's position in a sorted array, or -1."""
    if not len(ordered):
        return np.full(len(wanted), -1)
    at = np.minimum(ordered.searchsorted(wanted), len(ordered) - 1)
    return np.where(ordered[at] == wanted, at, -1)


def among(values: Array, others: Array) -> Array:
    return find(np.sort(others), values) >= 0


def starts_group(groups: Array) -> Array:
    """Mark the rows whose group is not that of the row before."""
    marks = np.ones(len(groups), bool)
    marks[1:] = groups[1:] != groups[:-1]
    return marks


def greatest(groups: Array, values: Array, size: int, empty: float = 0) -> Array:
    """Return each group's greatest value, which is at least `empty`."""
    result = np.full(size, empty, values.dtype)
    np.maximum.at(result, groups, values)
    return result


def where_greatest(groups: Array, values: Array, size: int) -> Array:
    """Return the first row that has each group's greatest value, or -1 for a group with no rows."""
    values = values.astype(float)
    rows = np.flatnonzero(values == greatest(groups, values, size, -np.inf)[groups])[::-1]
    result = np.full(size, -1)
    result[groups[rows]] = rows
    return result


def marked(positions: Array, size: int) -> Array:
    marks = np.zeros(size, bool)
    marks[positions] = True
    return marks


def split(groups: Array, items: Sequence[Any], size: int) -> list[tuple[Any, ...]]:
    """Return each group's items. They are given in the order of their groups."""
    bounds, whole = groups.searchsorted(np.arange(size + 1)).tolist(), tuple(items)
    return list(map(whole.__getitem__, starmap(slice, pairwise(bounds))))
