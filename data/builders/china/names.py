"""Chinese place names in Latin script: 延边朝鲜族自治州 is Yanbian, an autonomous prefecture."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from pypinyin import lazy_pinyin

from geocordon.data.folding import fold

_FACTS = tomllib.loads((Path(__file__).parent / "names.toml").read_text(encoding="utf-8"))
_PEOPLES = "|".join(_FACTS["peoples"].split())
# Peoples with long names may be written without 族, but only before 自治.
_LONG_PEOPLES = "|".join(people for people in _FACTS["peoples"].split() if len(people) > 1)
_PARTS = re.compile(
    f"(.{{2,}}?)(?:(?:{_PEOPLES})族|(?:{_LONG_PEOPLES})(?=自治|民族))*({'|'.join(_FACTS['kinds'])})"
)
_ENGLISH_TYPE = re.compile(
    r"( (\S+ (and \S+ )?)?(Autonomous|Ethnic) \w+| \S*[Zz]izhi\w+| (New |Mining |Forestry )?(District|Area)"
    r"| (County|City|Prefecture|League|Banner|Town|Township|Sub-?[Dd]istrict|Province|Farm)"
    r"| (Xian|Shi|Qu|Xinqu|Diqu|Meng|Zhou|Qi|Zhen|Xiang|Jiedao|Sheng))$"
)


class Name(NamedTuple):
    stem: str  # in characters, without peoples or type word
    latin: str
    kind: str
    readings: tuple[str, ...]  # other ways to say the stem


@cache
def read_name(native: str) -> Name:
    """Take a name apart. A stem of one character keeps its type word, as in speech: Shanxian."""
    if native in _FACTS["stems"]:
        stem, kind = _FACTS["stems"][native]
    elif parts := _PARTS.fullmatch(native):
        stem, kind = parts[1], _FACTS["kinds"][parts[2]]
    else:
        stem, kind = native, _FACTS["kinds"].get(native[-1], "")
    said = zip(stem, _said(stem), strict=True)
    choices = [_FACTS["characters"].get(char, syllable).split() for char, syllable in said]
    usual, *others = map(_joined, product(*choices))
    latin = _joined(_FACTS["readings"][stem].split()) if stem in _FACTS["readings"] else usual
    # People who do not know the local reading write the dictionary's. Shanxi, though, is another province.
    readings = [] if stem == "陕西" else [usual, *others]
    return Name(stem, latin, kind, tuple(reading for reading in readings if reading != latin))


def _said(stem: str) -> list[str]:
    return " ".join(lazy_pinyin(stem, errors=" ".join, v_to_u=True)).split()


def _joined(syllables: Sequence[str]) -> str:
    first, *rest = syllables
    return (first + "".join(f"'{part}" if part[0] in "aeo" else part for part in rest)).capitalize()


def without_type(english: str) -> str:
    """Return an English or pinyin name without its type: Hoboksar Mongol Autonomous County is Hoboksar."""
    return _ENGLISH_TYPE.sub("", english.replace("’", "'"))


def characters_in(text: str) -> str:
    """Return the first run of Chinese characters in a name that is written in several scripts."""
    found = re.search("[\u3400-\u9fff\U00020000-\U0003134f]+", text)
    return found[0] if found else ""


def is_latin(text: str) -> bool:
    return bool(text) and fold(text).isascii() and all(char < "\u0250" or char in "’ʻ" for char in text)
