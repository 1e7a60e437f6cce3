"""Folding: the form in which names are compared."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Any

from anyascii import anyascii

# Kana, Han, Hangul, Khmer and Thai are compared as written: a transliteration would confuse homophones.
UNSPACED_SCRIPTS = (
    "\u0e00-\u0e7f\u1100-\u11ff\u1780-\u17d3\u3005\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff"
)
_FOREIGN = re.compile(f"[^\x00-\x7f{UNSPACED_SCRIPTS}]+")
_NOT_NAME = re.compile(f"[^a-z0-9{UNSPACED_SCRIPTS}]+")
_HAN = re.compile("[\u30f6\u3400-\u9fff\uf900-\ufaff]")
# Forms that only Japanese proper names use, which OpenCC leaves alone.
_NAME_VARIANTS = str.maketrans("﨑嵜髙邉嶋冨諌篭竃槇桒栁鄕ヶ", "崎崎高辺島富諫籠竈槙桑柳鄉ケ")


def fold(text: str) -> str:
    """Return the text without case, accents, spaces or punctuation: `Xi'an Shì` gives `xianshi`."""
    if not text.isascii():
        text = _FOREIGN.sub(lambda run: anyascii(run[0]), unicodedata.normalize("NFKC", text).lower())
    elif text.isalnum():
        return text.lower()
    return _NOT_NAME.sub("", text.lower())


def unify(folded: str) -> str:
    """Return traditional, simplified and Japanese forms of each character as one form: 瀋陽 gives 沈阳."""
    return folded if folded.isascii() else _HAN.sub(lambda found: _one_form(found[0]), folded)


@cache
def _one_form(character: str) -> str:
    """Characters are converted singly, so that a name gives the same result in any context."""
    forms = [character]
    while True:
        form = forms[-1].translate(_NAME_VARIANTS)
        for converter in _converters():
            form = converter.convert(form)
        if len(form) != 1 or form in forms:
            return min(forms[forms.index(form) :]) if form in forms else forms[-1]
        forms.append(form)


@cache
def _converters() -> list[Any]:
    from opencc import OpenCC

    return [OpenCC("jp2t"), OpenCC("tw2s")]


def distinct(names: Iterable[str], *known: str) -> list[str]:
    """Return the names in order, without those that fold like an earlier or a known one."""
    first = dict.fromkeys(["", *map(fold, known)], "")
    for name in names:
        first.setdefault(fold(name), name)
    return [name for name in first.values() if name]
