"""The second family, for names: their words, weighted by how much each tells firms apart."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from geocordon.classifier.matcher.records import Record, respaced
from geocordon.data.folding import fold
from geocordon.data.vocabulary import read_vocabulary

_COMMON = [word.removesuffix("s") for word in read_vocabulary("firms")["common"].split()]
_LEGAL = ("ltd", "inc", "corp", "gmbh", "limited", "company", "corporation", "incorporated", "private")
_WEIGHTS = {"own": 1.0, "trade": 0.3, "place": 0.3, "number": 0.3, "scrap": 0.2}
_SAYING_WHAT = {"own", "trade"}  # and not where or which
_NEARLY, _PARTLY = 0.85, 0.6  # the credit for a word that is mistyped or abbreviated, and for part of one
_SURELY_CLOSE, _SURELY_FAR = 90, 45
_LEAST_AGREEMENT = 0.25


class _Word(NamedTuple):
    kind: str
    credit: float  # how surely the other name has it


def name_agreement(first: Record, second: Record) -> float:
    """From 0 to 1. A name that only lacks words of the other keeps much; one with others instead does not."""
    if not first.name_letters or not second.name_letters:
        return 0.0
    if first.name_letters == second.name_letters or fold(first.name) == fold(second.name):
        return 1.0
    places = _places(first) | _places(second)
    sides = _words(first, second, places), _words(second, first, places)
    less, more = sorted(map(_share_found, sides))
    agreement = more**2 * (0.7 + 0.3 * less)
    ours, theirs = ({word.kind for word in side if not word.credit} for side in sides)
    if ours & theirs - {"scrap"} or (ours & _SAYING_WHAT and theirs & _SAYING_WHAT):
        agreement *= 0.5  # one word in place of another: Hanil Foods and Hanil Trading
    own_words = [word.credit for side in sides for word in side if word.kind == "own"]
    return agreement * (0.5 if own_words and not any(own_words) else 1)


def may_agree(first: Record, second: Record) -> bool:
    """A quick test that spares the comparison of names that are plainly different."""
    first, second = respaced(first, second), respaced(second, first)
    if fuzz.ratio(first.name_letters, second.name_letters) >= _SURELY_CLOSE:
        return True
    is_near = fuzz.token_set_ratio(first.name_text, second.name_text, score_cutoff=_SURELY_FAR) > 0
    return is_near and name_agreement(first, second) >= _LEAST_AGREEMENT


def are_numbered_apart(first: Record, second: Record) -> bool:
    """Whether the names are like Plant 1 and Plant 2, or Plant A and Plant B."""
    ours, theirs = (
        {word for word in each.name_words if word.isdigit() or len(word) == 1} for each in (first, second)
    )
    return bool(ours - theirs and theirs - ours)


def _share_found(words: list[_Word]) -> float:
    return sum(_WEIGHTS[kind] * credit for kind, credit in words) / sum(_WEIGHTS[kind] for kind, _ in words)


def _places(record: Record) -> set[str]:
    """The address's words, but for the firm's name where it is repeated there."""
    words = {word.removesuffix("s") for word in record.address_words}
    return words - set(record.name_words) if words.issuperset(record.name_words) else words


def _words(record: Record, other: Record, places: set[str]) -> list[_Word]:
    # Words that one name runs together and the other does not.
    whole = {*other.name_words, *map("".join, pairwise(other.name_words))}
    found = whole.union(*(pair for pair in pairwise(record.name_words) if "".join(pair) in whole))
    return [
        _Word(
            "place" if word in places and _kind(word) == "own" else _kind(word),
            1.0 if word in found else max(_credit(word, each) for each in other.name_words),
        )
        for word in record.name_words
    ]


@lru_cache(maxsize=100_000)
def _kind(word: str) -> str:
    if word.isdigit():
        return "number"
    if word.isascii() and len(word) < 2:
        return "scrap"
    if process.extractOne(word, _COMMON, scorer=OSA.distance, score_cutoff=int(len(word) > 6)):
        return "trade"
    return "scrap" if process.extractOne(word, _LEGAL, scorer=OSA.distance, score_cutoff=1) else "own"


def _credit(word: str, other: str) -> float:
    if word.isdigit() or other.isdigit():
        return 0.0
    shorter, longer = (word, other) if len(word) <= len(other) else (other, word)
    slips = (len(longer) > 3) + (len(longer) > 8) if longer.isascii() else 0
    if OSA.distance(word, other, score_cutoff=slips) <= slips:
        return _NEARLY
    if len(shorter) in (3, 4) and longer.startswith(shorter):
        return _NEARLY
    return _PARTLY if len(shorter) > 3 and shorter in longer else 0.0
