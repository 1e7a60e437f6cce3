"""Standard form: upper case, with type words in full."""

import unicodedata
from functools import lru_cache

from geocordon.data.folding import fold
from geocordon.data.vocabulary import standard_words

_KEPT_MARKS = "-/&'"


@lru_cache(maxsize=65_536)
def standard_word(word: str, label: str, country: str) -> str:
    return standard_words(country).get((label, fold(word))) or unicodedata.normalize("NFKC", word).upper()


@lru_cache(maxsize=1024)
def standard_gap(gap: str) -> str:
    """Return what stands between two words of one component."""
    plain = unicodedata.normalize("NFKC", gap).replace("–", "-").replace("’", "'")
    mark = next((mark for mark in _KEPT_MARKS if mark in plain), " " if gap else "")
    return " & " if mark == "&" else mark
