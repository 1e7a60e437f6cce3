"""An address as folded words, with run-together words taken apart."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from geocordon.classifier.tokens import Tokens
from geocordon.data.folding import fold
from geocordon.gis.resolver.clues.labels import Labels
from geocordon.gis.resolver.clues.lookup import Index
from geocordon.gis.resolver.clues.memo import Memo

_FIELD_BREAK = re.compile(r"[,;:\n\r\t|()\[\]，、；（）]")
_SHORTEST_PART = 4
_LONG_TYPE_WORD = 8  # from this length a word one typo away is that type word: Distrct
_LONGEST_WORD = 40


@dataclass(slots=True)
class Words:
    folded: list[str]
    origins: Sequence[int]  # the token that each word is, or is part of
    breaks: list[bool]  # whether a field ends before each word; one more, true, follows the last
    as_name: list[float]  # the tagger's weight

    def typed(self, tokens: Tokens, start: int, end: int) -> str:
        """Return words `start` to `end` (exclusive) as they were typed."""
        if not self.folded[start].isascii():
            return "".join(self.folded[start:end])
        return tokens.text(self.origins[start], self.origins[end - 1] + 1)


def whole_words(tokens: Tokens, labels: Labels) -> Words:
    """Return a word for each token."""
    spaced = " ".join(tokens.words)
    folded = spaced.lower().split() if spaced.isascii() else list(map(fold, tokens.words))
    breaks = list(map(_ends_field, tokens.gaps))
    breaks[-1] = True
    return Words(folded, range(len(folded)), breaks, labels.as_name)


@lru_cache(maxsize=4096)
def _ends_field(gap: str) -> bool:
    return _FIELD_BREAK.search(gap) is not None


class WordSplitter:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._long_type_words = sorted(
            word for word in index.spelling.type_words if len(word) >= _LONG_TYPE_WORD
        )
        self._changes: Memo[str, tuple[str, ...]] = Memo(self._change)

    def split(self, whole: Words, least_weight: float) -> Words:
        """Take apart the words that the tagger gives more than this weight."""
        words, changes = whole, self._changes
        for token in range(len(whole.folded) - 1, -1, -1):
            if whole.as_name[token] > least_weight and (parts := changes[whole.folded[token]]):
                words = _replaced(words, token, parts)
        return words

    def _change(self, word: str) -> tuple[str, ...]:
        """Return what a word is replaced by; nothing when it stays."""
        if not word.isascii():
            return tuple(word)  # a script without spaces: any character may start a name
        if word.isdigit() or not _SHORTEST_PART < len(word) <= _LONGEST_WORD:
            return ()
        parts = self._parts_of(word)
        return () if parts == (word,) else parts

    def _parts_of(self, word: str) -> tuple[str, ...]:
        spelling, names_starting = self._index.spelling, self._index.names_starting
        if word in spelling.common_words or word in spelling.attached:
            return (word,)
        starts = names_starting(word)
        if word in starts:
            ending = spelling.optional_ending.search(word)
            is_also_short = ending and ending[0] in spelling.attached and word[: ending.start()] in starts
            return (word[: ending.start()], ending[0]) if ending and is_also_short else (word,)
        may_be_attached = word.endswith(spelling.attached) or word.startswith(spelling.attached)
        for attached in spelling.attached if may_be_attached else ():
            rest = len(word) - len(attached)
            if rest > 1 and word.endswith(attached):
                return (*self._parts_of(word[:rest]), attached)
            if rest > 2 and len(attached) >= _SHORTEST_PART and word.startswith(attached):
                return (attached, *self._parts_of(word[len(attached) :]))
        for first in reversed(starts):
            second = word[len(first) :]
            if min(len(first), len(second)) >= _SHORTEST_PART and second in names_starting(second):
                return first, second
        if len(word) < _LONG_TYPE_WORD - 1:
            return (word,)
        mistyped = process.extractOne(word, self._long_type_words, scorer=OSA.distance, score_cutoff=1)
        return (mistyped[0] if mistyped else word,)


def _replaced(words: Words, at: int, parts: tuple[str, ...]) -> Words:
    folded, origins, breaks, as_name = words.folded[:], list(words.origins), words.breaks[:], words.as_name[:]
    more = len(parts) - 1
    folded[at : at + 1] = parts
    origins[at:at] = [origins[at]] * more
    breaks[at + 1 : at + 1] = [False] * more
    as_name[at:at] = [as_name[at]] * more
    return Words(folded, origins, breaks, as_name)
