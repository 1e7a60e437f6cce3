"""Mending misspelt and truncated names, among the names within a unit that the address already suggests."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from geocordon.gis.resolver import weights
from geocordon.gis.resolver.clues.labels import Labels
from geocordon.gis.resolver.clues.lookup import UNIT_FIELD, Index, Match, Unit
from geocordon.gis.resolver.clues.memo import Memo
from geocordon.gis.resolver.clues.mentions import SLOT_BITS, Mention
from geocordon.gis.resolver.clues.neighbours import NeighbourReader
from geocordon.gis.resolver.clues.words import Words
from geocordon.gis.resolver.index.entries import Prefix

_LETTERS_FOR_TYPOS = (5, 9, 14)  # the length from which one, two and three typos are mended
_SHORTEST_TRUNCATED = 6
_FEW_LETTERS = 1000  # in all the names of a unit; among more, a name's start says too little
_MOST_WORDS = 3
_MOST_NAMES = 6
_LIKELY_A_NAME = -1.5


class Mender:
    def __init__(self, index: Index, neighbours: NeighbourReader) -> None:
        self._index, self._neighbours = index, neighbours
        self._matches: Memo[tuple[str, Unit, bool], Match | None] = Memo(self._match)
        self._not_names = index.spelling.type_words | index.spelling.common_words

    def mentions(self, words: Words, labels: Labels, explained: int, scopes: Sequence[Unit]) -> list[Mention]:
        """Return what the words outside the mask `explained` may be misspellings of."""
        return [
            Mention(start, end, text, match, words, labels, self._neighbours.read(words, start, end))
            for start, end, text, is_last in self._spans(words, explained >> SLOT_BITS)
            for scope in scopes
            if (match := self._matches[text, scope, is_last])
        ]

    def _spans(self, words: Words, explained: int) -> Iterator[tuple[int, int, str, bool]]:
        """Yield each run of unexplained words, with its text and whether no other such word follows."""
        positions = [
            position
            for position, word in enumerate(words.folded)
            if words.as_name[position] >= _LIKELY_A_NAME
            and not (explained >> position & 1 or word in self._not_names or word.isdigit())
            and word.isascii()
        ]
        start = end = 0
        for position in positions:
            if words.breaks[position] or position > end:
                start = position
            end = position + 1
            for first in range(max(start, end - _MOST_WORDS), end):
                text = "".join(words.folded[first:end])
                if len(text) >= _LETTERS_FOR_TYPOS[0]:
                    yield first, end, text, words.breaks[end] or end not in positions

    def _match(self, span: tuple[str, Unit, bool]) -> Match | None:
        """Only a name's last word can have been cut short: Tanjung Bintang is not Tanjung Karang."""
        text, scope, is_last = span
        known = self._index.spans[text][0]
        if known and (known.abroad or (known.is_exact and not scope.level)):
            return None
        key_of = self._index.spelling.key
        key, (names, respelt) = key_of(text), _names_within(self._index, scope)
        # A typo can upset a romanisation rule, so units' names are also compared as they are.
        near = {key_of(name): typos for name, typos, _ in respelt.near(text)}
        for name, typos, _ in names.near(key):
            near[name] = typos
        costs = {name: (typos, weights.TYPOS[typos]) for name, typos in near.items() if name != key}
        if is_last and len(key) >= _SHORTEST_TRUNCATED and names.letters < _FEW_LETTERS:
            for name in names.longer_than(len(key)):
                if name.startswith(key):
                    costs[name] = len(name) - len(key), weights.TRUNCATION
        if not costs:
            return None
        weighed = [item for name, cost in costs.items() for item in self._index.weigh(text, name, *cost)]
        weighed = [item for item in weighed if scope in self._index.units[item[3][UNIT_FIELD]].path]
        return Match(self._index, text, weighed, is_guess=True) if weighed else None


class _Names:
    def __init__(self, by_length: str) -> None:
        self._names = by_length.split()
        self.letters = len(by_length) - len(self._names)

    def near(self, text: str) -> list[tuple[str, int, int]]:
        """Return names with their number of typos."""
        typos = bisect_right(_LETTERS_FOR_TYPOS, len(text))
        alike = self._names[self._count(len(text) - typos - 1) : self._count(len(text) + typos)]
        if not (typos and alike):
            return []
        return process.extract(text, alike, scorer=OSA.distance, score_cutoff=typos, limit=_MOST_NAMES)

    def longer_than(self, length: int) -> list[str]:
        return self._names[self._count(length) :]

    def _count(self, longest: int) -> int:
        return bisect_right(self._names, longest, key=len)


@lru_cache(maxsize=256)
def _names_within(index: Index, scope: Unit) -> tuple[_Names, _Names]:
    keys, respelt = index.store.get(f"{Prefix.WITHIN}{scope.position}") or ("", "")
    return _Names(keys), _Names(respelt)
