"""Khmer place names in Latin script."""

import re
from functools import cache

from rapidfuzz import fuzz

from geocordon.data.folding import fold
from geocordon.data.spelling import spelling_for

_NUMBERS = {"muoy": 1, "mouy": 1, "pir": 2, "bei": 3, "buon": 4, "pram": 5, "prammuoy": 6}
_NUMBERED = re.compile(rf"(.+?) (?:(?:ti|lekh) )?({'|'.join(_NUMBERS)})", re.IGNORECASE)
_ROMAN = ("I", "II", "III", "IV", "V", "VI")
_TYPE_WORD = re.compile(r"^(Ph[uŭ]m[iĭ]?|Kh[uŭ]m|Sangkat|Khan|Kr[oŏ]ng|Sr[oŏ]k) | (District|Municipality)$")


def tidy_name(name: str) -> str:
    return " ".join(name.replace('"', " ").replace("\u200b", "").split()).replace(" TI ", " Ti ")


def without_type(name: str) -> str:
    return _TYPE_WORD.sub("", name.replace("’", "'"))


def numbered_forms(name: str) -> list[str]:
    """Return the other ways to write a numbered name: Kakab Ti Pir is Kakab Pir, Kakab 2 and Kakab II."""
    if not (parts := _NUMBERED.fullmatch(name)):
        return []
    number = _NUMBERS[parts[2].lower()]
    return [f"{parts[1]} {ending}" for ending in (parts[2], number, _ROMAN[number - 1])]


@cache
def comparable(name: str) -> tuple[str, str]:
    """Return a name folded, and reduced to what its romanisations share."""
    folded = fold((numbered_forms(name) or [name] * 2)[1])
    return folded, spelling_for("KH").key(folded)


def likeness(one: tuple[str, str], other: tuple[str, str]) -> float:
    """Score two comparable names from 0 to 100."""
    return (fuzz.ratio(one[0], other[0]) + fuzz.ratio(one[1], other[1])) / 2
