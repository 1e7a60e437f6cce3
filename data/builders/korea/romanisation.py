"""The Revised Romanization of Korean, as it applies to the names of places."""

import re
from typing import NamedTuple

_ONSETS = re.split(" ", "g kk n d tt r m b pp s ss - j jj ch k t p h")
_VOWELS = re.split(" ", "a ae ya yae eo e yeo ye o wa wae oe yo u wo we wi yu eu ui i")
# Each final consonant as it sounds before a consonant, and before a vowel. A hyphen is no sound.
_CODAS = re.split(" ", "- k k k n n n t l k m l l l p l m p p t t ng t t k t p t")
_LINKED = re.split(" ", "- g kk ks n nj n d r lg lm lb ls lt lp r m b ps s ss ng j ch k t p -")
_LOANWORDS = {
    "디지털": "digital", "테크노": "techno", "벤처": "venture", "센텀": "centum", "올림픽": "olympic",
    "월드컵": "world cup", "엑스포": "expo", "센트럴": "central", "밸리": "valley", "파크": "park",
    "타운": "town", "바이오": "bio", "에코": "eco", "사이언스": "science", "엘지": "lg",
}  # fmt: skip
_NASALS = {"k": "ng", "t": "n", "p": "m"}
_HANGUL = re.compile("[가-힣]+")
_NUMBERED = re.compile(r"(.+?)(동|로)?(\d+)가")
_ENDINGS = {"시": "si", "군": "gun", "구": "gu", "읍": "eup", "면": "myeon", "동": "dong", "리": "ri"}


class Name(NamedTuple):
    name: str
    kind: str
    aliases: list[str]


def romanise(text: str, assimilate: bool = True) -> str:
    """Romanise the Hangul in a text. Without `assimilate`, 종로 is the common misspelling Jongro."""
    latin = _HANGUL.sub(lambda word: f" {_word(word[0], assimilate)} ", text)
    return " ".join(latin.split()).capitalize()


def name_of(native: str) -> Name:
    """Name a unit or place by its Hangul, which ends in its type: 성남시, 성수동1가, 서초2동."""
    if numbered := _NUMBERED.fullmatch(native):
        stem, ending, number = numbered.groups("")
        word = romanise(stem + ending) if ending == "로" else romanise(stem) + "-dong" * bool(ending)
        return Name(f"{word} {number}-ga", "", [f"{romanise(stem)} {number}-ga"] * (ending == "동"))
    kind = _ENDINGS.get(native[-1], "")
    stem = native[:-1] if kind else native
    return Name(romanise(stem), kind, [romanise(stem, assimilate=False)])


def road_name(native: str) -> str:
    """Sounds do not change across the hyphen before a road's type: 종로 is Jong-ro."""
    ending, kind = ("대로", "daero") if native.endswith("대로") and len(native) > 3 else ("로", "ro")
    stem = re.sub("|".join(_LOANWORDS), lambda word: f" {_LOANWORDS[word[0]]} ", native.removesuffix(ending))
    return f"{romanise(stem)}-{kind}"


def _word(word: str, assimilate: bool) -> str:
    latin, coda = "", 0
    for syllable in word:
        onset, rest = divmod(ord(syllable) - ord("가"), len(_VOWELS) * len(_CODAS))
        latin += _joint(coda, _ONSETS[onset], assimilate) + _VOWELS[rest // len(_CODAS)]
        coda = rest % len(_CODAS)
    return (latin + _CODAS[coda]).replace("-", "")


def _joint(coda: int, onset: str, assimilate: bool) -> str:
    """Return how a syllable's last consonant and the next one's first are written together."""
    final = _CODAS[coda]
    if final == "-" or not assimilate:
        return final + onset
    if onset == "-":
        return _LINKED[coda]
    if final + onset in ("lr", "ln", "nr"):
        return "ll"
    if onset == "r":
        onset = "n"
    return (_NASALS.get(final, final) if onset in ("n", "m") else final) + onset
