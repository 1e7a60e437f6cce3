"""Folding: the form in which names are compared."""

import re
import unicodedata

from anyascii import anyascii

# Kana, Han, Hangul, Khmer and Thai are compared as written: a transliteration would confuse homophones.
UNSPACED_SCRIPTS = (
    "\u0e00-\u0e7f\u1100-\u11ff\u1780-\u17d3\u3005\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff"
)
_FOREIGN = re.compile(f"[^\x00-\x7f{UNSPACED_SCRIPTS}]+")
_NOT_NAME = re.compile(f"[^a-z0-9{UNSPACED_SCRIPTS}]+")


def fold(text: str) -> str:
    """Return the text without case, accents, spaces or punctuation: `Xi'an Shì` gives `xianshi`."""
    if not text.isascii():
        text = _FOREIGN.sub(lambda run: anyascii(run[0]), unicodedata.normalize("NFKC", text).lower())
    elif text.isalnum():
        return text.lower()
    return _NOT_NAME.sub("", text.lower())
