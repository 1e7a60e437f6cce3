"""Finding the spans of words that name something: as typed, in another romanisation, or misspelt."""

from dataclasses import dataclass, replace

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from geocordon.gis.resolver.arrays import Array, Table, find, lengths_of, objects, ranges, starts_group
from geocordon.gis.resolver.clues.words import RULED_OUT, Words, counted
from geocordon.gis.resolver.index.hashing import hashes
from geocordon.gis.resolver.index.sketches import alike
from geocordon.gis.resolver.index.tables import Index

_MOST_WORDS = 8
_MOST_CHARACTERS = 14  # in a script without spaces, each is a word
_MOST_RESPELT_WORDS = 4
_MOST_MENDED_WORDS = 3
_LIKELY_A_NAME = 0.2
_LETTERS_FOR_TYPOS = (5, 9, 14)  # the length from which one, two and three typos are mended
_SHORTEST_CUT = 7
_VOWELS = "aeiou"


@dataclass
class Mentions(Table):
    start: Array
    end: Array
    name: Array  # the name that the words spell exactly, or -1
    key: Array  # that of the names that they may mean
    typos: Array
    is_cut: Array  # the words are only the start of the name

    @property
    def is_mended(self) -> Array:
        return (self.typos > 0) | self.is_cut


def find_mentions(words: Words, index: Index) -> Mentions:
    start, end = _spans(words)
    name = find(index.names.hashes, words.hashes_of(start, end))
    key = np.where(name < 0, -1, index.names.keys[name])
    spans = Mentions(start, end, name, key, np.zeros(len(key), np.intp), np.zeros(len(key), bool))

    is_doubtful = (words.area <= RULED_OUT) | ~words.is_latin
    has_type_word = words.is_type[end - 1] & (words.roles.needs_type[start] | words.roles.needs_type[end - 1])
    is_one_token = (words.token[start] == words.token[end - 1]) & (
        end - start > 1
    )  # Tyosi only looks like Tyo-si
    is_plain = (end - start <= _MOST_RESPELT_WORDS) & (counted(is_doubtful, start, end) == 0)
    respelt = np.flatnonzero(is_plain & (name < 0) & (~has_type_word | is_one_token))
    texts, text = _distinct(words, spans[respelt])
    key[respelt] = find(index.names.key_hashes, hashes(index.spelling.keys(texts)))[text]

    is_no_name = (words.area < _LIKELY_A_NAME) | words.is_number | words.is_type | words.roles.is_common
    is_minor = (key < 0) | (index.top_ranks(key) > 2)
    may_be_misspelt = (
        is_plain
        & is_minor
        & (end - start <= _MOST_MENDED_WORDS)
        & (words.letters(start, end) >= _LETTERS_FOR_TYPOS[0])
        & (counted(is_no_name, start, end) == 0)
    )
    return spans[key >= 0] + _mended(words, spans[may_be_misspelt], index) + _completed(words, spans, index)


def _spans(words: Words) -> tuple[Array, Array]:
    """A name lies within one field. It may end in a short number, but has no long one."""
    stops = np.flatnonzero(words.starts_field | (words.is_number & (words.hashes.lengths > 2)))
    starts = np.flatnonzero(~words.is_number[:-1])
    longest = np.where(words.is_latin[starts], _MOST_WORDS, _MOST_CHARACTERS)
    span, end = ranges(
        starts + 1, np.minimum(stops[stops.searchsorted(starts, "right")], starts + longest) + 1
    )
    return starts[span], end


def _completed(words: Words, spans: Mentions, index: Index) -> Mentions:
    """Try each vowel for a last letter that an encoding has lost."""
    spans = spans[np.flatnonzero(words.ends_in_lost_letter[spans.end - 1])]
    texts = [text + vowel for text in words.folded(spans.start, spans.end) for vowel in _VOWELS]
    name, spans = find(index.names.hashes, hashes(texts)), spans[np.arange(len(spans)).repeat(len(_VOWELS))]
    return replace(spans, name=name, key=index.names.keys[name])[name >= 0]


def _distinct(words: Words, spans: Mentions) -> tuple[list[str], Array]:
    _, first, text = np.unique(words.hashes_of(spans.start, spans.end), True, True)
    return words.folded(spans.start[first], spans.end[first]), text


def _mended(words: Words, spans: Mentions, index: Index) -> Mentions:
    texts, text = _distinct(words, spans)
    of_text, key, typos, is_cut = _near_keys(texts, index)
    span, near = ranges(of_text.searchsorted(text), of_text.searchsorted(text, "right"))
    spans, is_cut = spans[span], is_cut[near]
    mended = Mentions(spans.start, spans.end, spans.name, key[near], np.where(is_cut, 0, typos[near]), is_cut)
    # Typos may not use up a whole word. And only a last word can have been cut short.
    shortest = np.minimum(words.hashes.lengths[spans.start], words.hashes.lengths[spans.end - 1])
    is_last = words.follows_pause[spans.end] | words.is_number[spans.end]
    return mended[(mended.key != spans.key) & (mended.typos < shortest) & (is_last | ~is_cut)]


def _near_keys(texts: list[str], index: Index) -> tuple[Array, Array, Array, Array]:
    """Return pairs of a text and a key, in order, with their typos and whether the text is only its start."""
    keys = index.spelling.keys(texts)
    differing = [at for at, key in enumerate(keys) if key != texts[at]]
    asked = [*texts, *(keys[at] for at in differing)]
    at, form = alike(index.near_names, asked)
    typed, forms = objects(asked)[at].tolist(), index.near_names.forms[form]
    typos = process.cpdist(typed, forms, scorer=OSA.distance, dtype=np.int32)
    letters = lengths_of(asked)[at]
    is_near = typos <= np.searchsorted(_LETTERS_FOR_TYPOS, letters, "right")
    is_cut = (
        ~is_near
        & (letters >= _SHORTEST_CUT)
        & np.fromiter(map(str.startswith, forms, typed, strict=True), bool)
    )
    text, key = np.append(np.arange(len(texts)), differing).astype(np.intp)[at], index.near_names.keys[form]
    found = np.flatnonzero(is_near | is_cut)
    found = found[np.lexsort((typos[found], key[found], text[found]))]
    found = found[starts_group(text[found]) | starts_group(key[found])]
    return text[found], key[found], typos[found].clip(1), is_cut[found]
