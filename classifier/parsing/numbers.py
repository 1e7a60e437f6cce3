"""Taking numbers apart into prefix, number and suffix."""

import re

_LETTERS = r"[^\W\d_]"
_NUMBER = re.compile(
    rf"(?:(?P<prefix>{_LETTERS}{{1,2}})[- ]?)?(?P<number>\d+(?:st|nd|rd|th|ème|er)?)"
    rf"(?:[-/ ]?(?P<suffix>{_LETTERS}{{1,2}}|bis|ter|quater)| (?P<fraction>1/2))?",
    re.IGNORECASE,
)
_RANGE = re.compile(r"(\D*(\d+)\D*?) *(?:[-–~&]|to) *(\D*(\d+)\D*)", re.IGNORECASE)
_LOT_WORDS = re.compile(rf"(?:{_LETTERS}{{3,}}\W*)?(?:no\b\W*)?", re.IGNORECASE)


def number_fields(name: str, text: str) -> dict[str, str]:
    """Split `3A` into NAME 3 and NAME_suffix A. What has another form is kept whole."""
    found = _NUMBER.fullmatch(text)
    if not found:
        return {name: text}
    suffix = found["suffix"] or found["fraction"] or ""
    return {f"{name}_prefix": found["prefix"] or "", name: found["number"], f"{name}_suffix": suffix}


def house_fields(text: str) -> dict[str, str]:
    """Split a range into its ends. Numbers that fall, like Korea's 513-11, are no range."""
    ends = _RANGE.fullmatch(text)
    if ends and int(ends[2]) < int(ends[4]):
        return number_fields("number_first", ends[1]) | number_fields("number_last", ends[3])
    return number_fields("number_first", text)


def lot_fields(text: str) -> dict[str, str]:
    return number_fields("lot_number", _LOT_WORDS.sub("", text, count=1) or text)
