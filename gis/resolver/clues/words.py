"""The addresses as folded words, with what each word and each gap says of the names beside it."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import chain, repeat

import numpy as np

from geocordon.classifier.labels import INDEX
from geocordon.data.folding import fold, unify
from geocordon.data.spelling import spelling_for
from geocordon.gis.resolver.arrays import (
    Array,
    Table,
    bounds_of,
    greatest,
    lengths_of,
    numbered,
    objects,
    ranges,
    starts_group,
)
from geocordon.gis.resolver.clues.splitting import parts_of
from geocordon.gis.resolver.clues.text import RANK_LABELS, Text
from geocordon.gis.resolver.index.hashing import Hashes
from geocordon.gis.resolver.index.tables import Index

RULED_OUT = 0.003  # the tagger's probability of an area under which a word is only looked up as typed

_LOST_LETTER = "\ufffd"  # what a wrong encoding leaves of an accented letter
_FIELD_BREAK = re.compile(r"[,;:\n\r\t|()\[\]，、；：（）]")
_PAUSE = re.compile(r"  | [-–/]|[-–/] ")
# The tagger labels a run of such characters as a whole, which says nothing of the names in it.
_UNSPACED_RANKS = 0.18


@dataclass
class Roles(Table):
    """What a country's spelling says of each word."""

    types_before: Array  # a bit for each rank that it is a type word of
    types_after: Array
    kind: Array  # the kind of unit that it stands for, as a word
    is_road_before: Array
    is_road_after: Array
    is_link: Array
    is_direction: Array
    is_common: Array
    needs_type: Array


class Words:
    """An empty word follows the last, so that every word has one after it and one before it (at -1)."""

    def __init__(self, text: Text, index: Index) -> None:
        self.text = text
        ranks = text.labels[:, RANK_LABELS]
        distinct, word, token = _split(text, ranks.sum(axis=1), index)
        self.count = len(token)
        word = np.append(word, len(distinct))
        self.typed = objects([*distinct, ""])[word]
        distinct = [*map(unify, distinct), ""]
        self.hashes = Hashes(objects(distinct)[word].tolist())
        self.token, self.row = np.append(token, -1), np.append(text.row[token], -1)
        self.is_number = np.fromiter(map(str.isdigit, distinct), bool)[word]
        self.is_latin = np.fromiter(map(str.isascii, distinct), bool)[word]
        positions, roles = _roles(index.country)
        self.roles = roles[np.fromiter(map(positions.get, distinct, repeat(-1)), np.intp)[word]]
        self.is_type = (self.roles.types_before | self.roles.types_after) > 0

        self.starts_token, gap = starts_group(self.token), text.gap[token]
        breaks, pauses = (np.array([*map(form.search, text.gaps)], bool) for form in (_FIELD_BREAK, _PAUSE))
        self.starts_field = starts_group(self.row) | (self.starts_token & np.append(breaks[gap], True))
        self.follows_pause = self.starts_field | (self.starts_token & np.append(pauses[gap], True))

        lost = np.array([one.startswith(_LOST_LETTER) for one in text.gaps], bool)[gap]
        ends_lost = np.array([one.gaps[-1].startswith(_LOST_LETTER) for one in text.tokens], bool)
        is_last = np.diff(self.row) != 0
        self.ends_in_lost_letter = np.where(
            is_last, ends_lost[self.row[:-1]], np.roll(lost & self.starts_token[:-1], -1)
        )

        self.ranks = np.zeros((self.count + 1, len(RANK_LABELS)), np.float32)
        self.ranks[:-1] = ranks[token]
        self.ranks[~self.is_latin] = _UNSPACED_RANKS
        self.area = self.ranks.sum(axis=1)
        self.park = np.pad(text.labels[token, INDEX["park"]], (0, 1)) * self.is_latin
        self.postcode = np.pad(text.labels[token, INDEX["postcode"]], (0, 1))

    def hashes_of(self, start: Array, end: Array) -> Array:
        return self.hashes.between(self.hashes.starts[start], self.hashes.starts[end])

    def folded(self, start: Array, end: Array) -> list[str]:
        return self.hashes.texts_between(self.hashes.starts[start], self.hashes.starts[end])

    def unjoined(self, start: Array, end: Array) -> list[str]:
        """Return the folded words in the script in which they were typed."""
        return list(
            map("".join, map(self.typed.__getitem__, map(slice, start.tolist(), end.tolist(), strict=True)))
        )

    def letters(self, start: Array, end: Array) -> Array:
        return self.hashes.starts[end] - self.hashes.starts[start]

    def as_typed(self, start: Array, end: Array) -> list[str]:
        addresses = self.text.addresses
        first, last = self.text.start[self.token[start]], self.text.end[self.token[end - 1]]
        columns = (self.is_latin[start], self.row[start], first, last, start, end)
        return [
            addresses[row][first:last] if is_latin else "".join(self.typed[start:end])
            for is_latin, row, first, last, start, end in zip(*(one.tolist() for one in columns), strict=True)
        ]


def counted(marks: Array, start: Array, end: Array) -> Array:
    """Count the marked words of each span."""
    before = bounds_of(marks)
    return before[end] - before[start]


def _split(text: Text, area: Array, index: Index) -> tuple[list[str], Array, Array]:
    """Return the distinct words, and each word's position among those and its token."""
    spaced = " ".join(text.spellings)
    folded, spelt = numbered(spaced.lower().split() if spaced.isascii() else list(map(fold, text.spellings)))
    spelt = spelt[text.spelling]
    # A word is split where the tagger allows it, so that no address depends on the others of its batch.
    may_split = area > RULED_OUT
    wanted = np.flatnonzero(greatest(spelt, may_split, len(folded))).tolist()
    parts = parts_of([word for at in wanted if (word := folded[at]).isascii() and word.isalpha()], index)
    whole = [(word,) if word.isascii() else tuple(word) for word in folded]
    choices = [*whole, *map(parts.get, folded, whole, strict=True)]
    distinct, word = numbered(list(chain.from_iterable(choices)))
    bounds, choice = bounds_of(lengths_of(choices)), spelt + len(folded) * may_split
    token, part = ranges(bounds[choice], bounds[choice + 1])
    return distinct, word[part], token


@cache
def _roles(country: str) -> tuple[dict[str, int], Roles]:
    """The last row is for words that have no role."""
    spelling = spelling_for(country)
    lists = (
        spelling.roads_before,
        spelling.roads_after,
        spelling.road_links,
        spelling.directions,
        spelling.common_words,
        spelling.need_type,
    )
    words = [*sorted(spelling.type_words.union(*lists)), ""]
    types = (
        np.array([sum(1 << rank for rank in table.get(word, ())) for word in words], np.int8)
        for table in (spelling.types_before, spelling.types_after)
    )
    kinds = np.array([kind_number(spelling.kinds, word) for word in words])
    roles = Roles(*types, kinds, *(np.array([word in listed for word in words]) for listed in lists))  # type: ignore[call-arg]
    return {unify(word): position for position, word in enumerate(words)}, roles


def kind_number(kinds: dict[str, str], word: str) -> int:
    """Return a number that the words for one kind share. It is odd for kinds that exclude each other."""
    return 2 * (hash(kinds.get(word, word)) >> 2) + (word in kinds)
