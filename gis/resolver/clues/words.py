"""An address as folded words, with run-together words taken apart."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from geocordon.classifier.tokens import Tokens
from geocordon.data.folding import fold
from geocordon.gis.resolver.clues.lookup import Index
from geocordon.gis.resolver.clues.memo import Memo

_FIELD_BREAK = re.compile(r"[,;:\n\r\t|()\[\]，、；（）]")
_SHORTEST_PART = 4
_LONG_TYPE_WORD = 8  # from this length a word one typo away is that type word: Distrct
_LONGEST_WORD = 40

_breaks: Memo[str, bool] = Memo(lambda gap: _FIELD_BREAK.search(gap) is not None)
_whole: Memo[str, tuple[str]] = Memo(lambda word: (fold(word),))


class Words(NamedTuple):
    folded: list[str]
    origins: Sequence[int]  # the token that each word is, or is part of
    breaks: list[bool]  # whether a field ends before each word; one more, true, follows the last

    def typed(self, tokens: Tokens, start: int, end: int) -> str:
        """Return words `start` to `end` (exclusive) as they were typed."""
        if not self.folded[start].isascii():
            return "".join(self.folded[start:end])
        return tokens.text(self.origins[start], self.origins[end - 1] + 1)


class WordSplitter:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._long_type_words = sorted(
            word for word in index.spelling.type_words if len(word) >= _LONG_TYPE_WORD
        )
        self._parts: Memo[str, tuple[str, ...]] = Memo(self._split_word)

    def split(self, tokens: Tokens, wanted: list[bool]) -> Words:
        """Fold every token, and take apart those that are wanted."""
        parts = [
            self._parts[word] if is_wanted else _whole[word]
            for word, is_wanted in zip(tokens.words, wanted, strict=True)
        ]
        folded, breaks = list(chain.from_iterable(parts)), list(map(_breaks.__getitem__, tokens.gaps))
        breaks[-1] = True
        if len(folded) == len(parts) and all(parts):
            return Words(folded, range(len(folded)), breaks)
        origins = [origin for origin, own in enumerate(parts) for _ in own]
        starts = zip(origins, [-1, *origins], strict=False)
        return Words(folded, origins, [*(breaks[origin] and origin != last for origin, last in starts), True])

    def _split_word(self, word: str) -> tuple[str, ...]:
        folded = fold(word)
        if not folded.isascii():
            return tuple(folded)  # a script without spaces: any character may start a name
        if folded.isdigit() or not _SHORTEST_PART < len(folded) <= _LONGEST_WORD:
            return (folded,)
        return self._parts_of(folded)

    def _parts_of(self, word: str) -> tuple[str, ...]:
        spelling, names_starting = self._index.spelling, self._index.names_starting
        if word in spelling.common_words or word in spelling.attached:
            return (word,)
        starts = names_starting(word)
        if word in starts:
            ending = spelling.optional_ending.search(word)
            is_also_short = ending and ending[0] in spelling.attached and word[: ending.start()] in starts
            return (word[: ending.start()], ending[0]) if ending and is_also_short else (word,)
        for attached in spelling.attached:
            rest = len(word) - len(attached)
            if rest > 1 and word.endswith(attached):
                return (*self._parts_of(word[:rest]), attached)
            if rest > 2 and len(attached) >= _SHORTEST_PART and word.startswith(attached):
                return (attached, *self._parts_of(word[len(attached) :]))
        for first in reversed(starts):
            second = word[len(first) :]
            if min(len(first), len(second)) >= _SHORTEST_PART and second in names_starting(second):
                return first, second
        mistyped = process.extractOne(word, self._long_type_words, scorer=OSA.distance, score_cutoff=1)
        return (mistyped[0] if mistyped else word,)
