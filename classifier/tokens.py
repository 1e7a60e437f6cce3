"""Splitting an address into words, for the tagger and the resolver alike."""

import re
from dataclasses import dataclass

from geocordon.data.folding import UNSPACED_SCRIPTS

LONGEST_ADDRESS = 1000  # characters; real ones stay under 400

_COMBINING = "\u0300-\u036f\u0900-\u0dff"
_WORD = re.compile(rf"(\d+|[{UNSPACED_SCRIPTS}]+|(?:[^\W\d_{UNSPACED_SCRIPTS}]+[{_COMBINING}]*)+)")
_ASCII_WORD = re.compile(r"([0-9]+|[A-Za-z]+)")  # the same, in half the time


@dataclass(slots=True)
class Tokens:
    """An address as words and the gaps around them: `gaps[i]` stands before `words[i]`."""

    words: list[str]
    gaps: list[str]

    def text(self, start: int, end: int) -> str:
        """Return words `start` to `end` (exclusive) as they were typed."""
        text = self.words[start]
        for at in range(start + 1, end):
            text += self.gaps[at] + self.words[at]
        return text

    def offset(self, word: int) -> int:
        """Return where in the address a word starts."""
        return len("".join(self.words[:word] + self.gaps[: word + 1]))


def tokenize(address: str) -> Tokens:
    """Split into runs of digits, of letters, and of unspaced scripts: `No.3A` gives No, 3 and A."""
    parts = (_ASCII_WORD if address.isascii() else _WORD).split(address)
    return Tokens(parts[1::2], parts[::2])
