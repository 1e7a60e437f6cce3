"""Standard form: upper case, with type words in full."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from geocordon.classifier.tokens import Tokens
from geocordon.data.folding import fold
from geocordon.data.vocabulary import standard_words

_KEPT_MARKS = "-/&'"


def standard_text(tokens: Tokens, labels: Sequence[str], start: int, end: int, country: str) -> str:
    """Return words `start` to `end` (exclusive) in standard form."""
    words, gaps = tokens.words, tokens.gaps
    text = standard_word(words[start], labels[start], country)
    for at in range(start + 1, end):
        if labels[at] == labels[at - 1]:
            text += standard_gap(gaps[at], words[at - 1].isdigit() and words[at].isdigit())
        elif gaps[at] or words[at].isascii():
            text += " "
        text += standard_word(words[at], labels[at], country)
    return text


@lru_cache(maxsize=65_536)
def standard_word(word: str, label: str, country: str) -> str:
    return standard_words(country).get((label, fold(word))) or unicodedata.normalize("NFKC", word).upper()


@lru_cache(maxsize=1024)
def standard_gap(gap: str, in_number: bool) -> str:
    plain = unicodedata.normalize("NFKC", gap).replace("–", "-").replace("’", "'")
    if in_number and plain == ".":
        return plain
    mark = next((mark for mark in _KEPT_MARKS if mark in plain), " " if gap else "")
    return " & " if mark == "&" else mark
