"""Taking run-together words apart: Gangseogu, Towndongguan."""

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from geocordon.data.spelling import Spelling
from geocordon.gis.resolver.arrays import among, find, ranges
from geocordon.gis.resolver.index.hashing import Hashes, hashes
from geocordon.gis.resolver.index.tables import Index

_SHORTEST_PART = 4
_LONG_NAME = 6
_LONG_TYPE_WORD = 8  # from this length a word one typo away is that type word: Distrct
_LONGEST_WORD = 40

Parts = dict[str, tuple[str, ...]]


def parts_of(words: list[str], index: Index) -> Parts:
    """Return the parts of those folded words that have any. A mistyped type word has the right one."""
    spelling = index.spelling
    words = [
        word
        for word in words
        if _SHORTEST_PART < len(word) <= _LONGEST_WORD
        and word not in spelling.common_words
        and word not in spelling.attached
    ]
    if not words:
        return {}
    is_name = dict(zip(words, (find(index.names.hashes, hashes(words)) >= 0).tolist(), strict=True))
    unknown = [word for word in words if not is_name[word]]
    typed = {word: parts for word in unknown if (parts := _without_type_word(word, spelling))}
    inner = parts_of(list({part for parts in typed.values() for part in parts}), index)
    split = {word: (*inner.get(one, (one,)), *inner.get(two, (two,))) for word, (one, two) in typed.items()}
    unknown = [word for word in unknown if word not in typed]
    names = [word for word in words if is_name[word] and word.endswith(spelling.attached)]
    return _mistyped(unknown, spelling) | _two_names(unknown, index) | _short_names(names, index) | split


def _without_type_word(word: str, spelling: Spelling) -> tuple[str, str] | None:
    for attached in spelling.attached if word.endswith(spelling.attached) else ():
        if word.endswith(attached) and len(word) > len(attached) + 1:
            return word.removesuffix(attached), attached
    for attached in spelling.attached if word.startswith(spelling.attached) else ():
        if word.startswith(attached) and _SHORTEST_PART <= len(attached) < len(word) - 2:
            return attached, word.removeprefix(attached)
    return None


def _short_names(names: list[str], index: Index) -> Parts:
    """Split a name that is also another name with its type word: Fujimicho."""
    spelling = index.spelling
    endings = (found for name in names if (found := spelling.optional_ending.search(name)))
    parts = [(found.string[: found.start()], found[0]) for found in endings if found[0] in spelling.attached]
    is_name = find(index.names.hashes, hashes([stem for stem, _ in parts])) >= 0
    return {"".join(parts[at]): parts[at] for at in np.flatnonzero(is_name).tolist()}


def _two_names(words: list[str], index: Index) -> Parts:
    """Split two names, or anything from the long name of a large unit after it: Neihutaipei."""
    hashed, names = Hashes(words), index.names
    word, cut = ranges(hashed.starts + 2, hashed.ends - _SHORTEST_PART + 1)
    second = find(names.hashes, hashed.between(cut, hashed.ends[word]))
    word, cut, second = word[second >= 0], cut[second >= 0], second[second >= 0]
    letters = cut - hashed.starts[word]
    first = hashed.between(hashed.starts[word], cut)
    is_name = (find(names.hashes, first) >= 0) & (letters >= _SHORTEST_PART)
    is_name |= among(first, hashes(list(index.spelling.line_ends)))
    is_large = (index.top_ranks(names.keys[second]) <= 1) & (hashed.ends[word] - cut >= _LONG_NAME)
    fits = np.append(
        np.flatnonzero(is_name), np.flatnonzero(is_large)[::-1]
    )  # of a word's cuts, the last stays
    cuts = zip(word[fits].tolist(), letters[fits].tolist(), strict=True)
    return {words[at]: (words[at][:letters], words[at][letters:]) for at, letters in cuts}


def _mistyped(words: list[str], spelling: Spelling) -> Parts:
    long = sorted(word for word in spelling.type_words if len(word) >= _LONG_TYPE_WORD)
    words = [word for word in words if len(word) >= _LONG_TYPE_WORD - 1]
    near = np.argwhere(process.cdist(long, words, scorer=OSA.distance, score_cutoff=1) <= 1)
    return {words[word]: (long[right],) for right, word in near.tolist()}
