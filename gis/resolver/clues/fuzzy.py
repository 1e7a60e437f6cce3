"""Mending misspelt and truncated names, among the names within a unit that the address already suggests."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from geocordon.gis.resolver import weights
from geocordon.gis.resolver.clues.labels import AS_NAME, Labels
from geocordon.gis.resolver.clues.lookup import Index, Match, Unit
from geocordon.gis.resolver.clues.memo import Memo
from geocordon.gis.resolver.clues.mentions import SLOT_BITS, Mention
from geocordon.gis.resolver.clues.words import Words
from geocordon.gis.resolver.index.entries import Prefix

ByLength = dict[int, str]  # names with spaces between, which take a tenth of the memory of a list

_LETTERS_FOR_TYPOS = (5, 9, 14)  # the length from which one, two and three typos are mended
_SHORTEST_TRUNCATED = 6
_FEW_LETTERS = 1000  # in all the names of a unit; among more, a name's start says too little
_MOST_WORDS = 3
_MOST_NAMES = 6
_LIKELY_A_NAME = -1.5


class Mender:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._names_within: Memo[Unit, tuple[ByLength, ByLength]] = Memo(self._read_names, limit=1000)
        self._matches: Memo[tuple[str, Unit], Match | None] = Memo(self._match)
        self._not_names = index.spelling.type_words | index.spelling.common_words

    def mentions(self, words: Words, labels: Labels, explained: int, scopes: Sequence[Unit]) -> list[Mention]:
        """Return what the words outside the mask `explained` may be misspellings of."""
        return [
            Mention(start, end, text, match, words, labels, self._index.spelling)
            for start, end, text in self._spans(words, labels, explained >> SLOT_BITS)
            for scope in scopes
            if (match := self._matches[text, scope])
        ]

    def _spans(self, words: Words, labels: Labels, explained: int) -> Iterator[tuple[int, int, str]]:
        start = 0
        for position, (word, origin) in enumerate(zip(words.folded, words.origins, strict=True)):
            if (
                explained >> position & 1
                or labels.weights[origin][AS_NAME] < _LIKELY_A_NAME
                or word in self._not_names
                or word.isdigit()
                or not word.isascii()
            ):
                start = position + 1
                continue
            if words.breaks[position]:
                start = position
            for first in range(max(start, position + 1 - _MOST_WORDS), position + 1):
                text = "".join(words.folded[first : position + 1])
                if len(text) >= _LETTERS_FOR_TYPOS[0]:
                    yield first, position + 1, text

    def _match(self, text_and_scope: tuple[str, Unit]) -> Match | None:
        text, scope = text_and_scope
        known = self._index.spans[text][0]
        if known and (known.abroad or (known.is_exact and not scope.level)):
            return None
        key_of = self._index.spelling.key
        key, (names, respelt) = key_of(text), self._names_within[scope]
        # A typo can upset a romanisation rule, so units' names are also compared as they are.
        near = {key_of(name): typos for name, typos in _near(text, respelt)} | dict(_near(key, names))
        costs = {name: (typos, weights.TYPOS[typos]) for name, typos in near.items() if name != key}
        if len(key) >= _SHORTEST_TRUNCATED and sum(map(len, names.values())) < _FEW_LETTERS:
            longer = _of_lengths(names, (length for length in names if length > len(key)))
            costs |= {
                name: (len(name) - len(key), weights.TRUNCATION) for name in longer if name.startswith(key)
            }
        weighed = [item for name, cost in costs.items() for item in self._index.weigh(text, name, *cost)]
        weighed = [item for item in weighed if scope in self._index.units[item[2].unit].path]
        return Match(self._index, weighed, is_guess=True) if weighed else None

    def _read_names(self, scope: Unit) -> tuple[ByLength, ByLength]:
        names: tuple[ByLength, ByLength] = self._index.store.get(f"{Prefix.WITHIN}{scope.position}") or (
            {},
            {},
        )
        return names


def _near(text: str, names: ByLength) -> list[tuple[str, int]]:
    typos = bisect_right(_LETTERS_FOR_TYPOS, len(text))
    if not (typos and names):
        return []
    alike = _of_lengths(names, range(len(text) - typos, len(text) + typos + 1))
    near = process.extract(text, alike, scorer=OSA.distance, score_cutoff=typos, limit=_MOST_NAMES)
    return [(name, distance) for name, distance, _ in near]


def _of_lengths(names: ByLength, lengths: Iterable[int]) -> list[str]:
    return " ".join([names[length] for length in lengths if length in names]).split()
