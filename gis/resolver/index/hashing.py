"""Hashes of texts that can be cut and joined by arithmetic, so that a look-up builds no strings.

A text's hash is the sum of its characters, each times a base to the power of its position, modulo 2**64.
"""

from collections.abc import Sequence

import numpy as np

from geocordon.gis.resolver.arrays import Array, bounds_of, lengths_of, ranges

_BASE = 0x9E3779B97F4A7C15
_INVERSE = pow(_BASE, -1, 2**64)


class Hashes:
    """The hashes of any part of some texts. Positions count through the texts laid end to end."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.text = "".join(texts)
        self.lengths = lengths_of(texts)
        bounds = bounds_of(self.lengths)
        self.starts, self.ends = bounds[:-1], bounds[1:]
        characters = np.frombuffer(self.text.encode("utf-32-le"), np.uint32)
        self._powers, self._inverses = (_powers(base, len(characters) + 1) for base in (_BASE, _INVERSE))
        self._sums = np.zeros(len(characters) + 1, np.uint64)
        np.cumsum(characters * self._powers[:-1], out=self._sums[1:])

    def whole(self) -> Array:
        return self.between(self.starts, self.ends)

    def between(self, starts: Array, ends: Array) -> Array:
        return (self._sums[ends] - self._sums[starts]) * self._inverses[starts]

    def texts_between(self, starts: Array, ends: Array) -> list[str]:
        return list(map(self.text.__getitem__, map(slice, starts.tolist(), ends.tolist(), strict=True)))

    def without_each_letter(self) -> tuple[Array, Array]:
        """Return the hashes of each text with one letter left out, after the text's position."""
        text, at = ranges(self.starts, self.ends)
        before, after = self.between(self.starts[text], at), self.between(at + 1, self.ends[text])
        return text, before + after * self._powers[at - self.starts[text]]


def hashes(texts: Sequence[str]) -> Array:
    return Hashes(texts).whole()


def _powers(base: int, count: int) -> Array:
    powers = np.full(count, base, np.uint64)
    powers[0] = 1
    return powers.cumprod(out=powers)
