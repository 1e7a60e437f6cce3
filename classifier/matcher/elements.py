"""The second family, for addresses: parsed elements, weighted by level.

An element is sought in the whole of the other address, so that one wrong parse does not hide it.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from geocordon.classifier.matcher.records import Record, address_words
from geocordon.classifier.parsing.parser import parse_many

# What an element adds when it agrees, and takes when it differs. Low levels say most by agreeing.
WEIGHTS = {
    "number": (3.0, 5.0),
    "street_name": (3.0, 3.5),
    "building_name": (1.5, 0.7),
    "park": (1.5, 0.7),
    "locality_name": (1.0, 0.7),
    "postcode": (1.0, 0.7),
    "level3": (0.8, 1.5),
    "level2": (0.6, 2.0),
    "level1": (0.4, 3.0),
    "country": (0.2, 2.0),
}
_NAMED = ("street_name", "building_name", "park", "locality_name")
_OWN_NUMBERS = ("house_number", "block", "lot_number", "lane")
_LETTERS = ("number_first_prefix", "number_first_suffix", "lot_number_prefix", "lot_number_suffix")
_TYPE_WORDS = frozenset(
    address_words(
        "industrial industry park zone area estate development economic district building town village no"
    )
)
_DIGITS = re.compile(r"\d+")
_ALIKE = 80
_ALIKE_WITH_A_NUMBER, _ALIKE_WITHOUT = 65, 92


class Elements(NamedTuple):
    record: Record
    names: dict[str, str]
    own_numbers: Counter[str]  # of the house, block, lot and lane
    numbers: Counter[str]
    postcode: list[str]
    letters: dict[str, str]  # the A of 12A


class Agreement(NamedTuple):
    """By element: 1 where it agrees, -1 where it differs, less where unsure, 0 where unknown."""

    by_element: dict[str, float]

    def totals(self) -> tuple[float, float]:
        found = self.by_element.items()
        return (
            sum(WEIGHTS[name][0] * value for name, value in found if value > 0) / 10,
            sum(WEIGHTS[name][1] * value for name, value in found if value < 0) / 10,
        )

    @property
    def is_another_door(self) -> bool:
        return self.by_element["number"] == -1

    @property
    def is_another_street_of_the_town(self) -> bool:
        found = self.by_element
        differing = {name for name, value in found.items() if value < 0} - {"number"}
        return found.get("level1") == 1 and differing == {"street_name"}

    @property
    def names_the_premises(self) -> bool:
        """Whether what agrees is as narrow as one site: a whole street, park or village is not."""
        found = self.by_element
        if found["number"] == 1:
            return found["street_name"] >= 0
        return found["number"] == 0 and found["building_name"] == 1


def may_share_premises(first: Record, second: Record) -> bool:
    """A quick test, before parsing, that spares the comparison of addresses that are plainly different."""
    ours, theirs = (set(filter(str.isdigit, each.address_words)) for each in (first, second))
    least = _ALIKE_WITH_A_NUMBER if ours & theirs else _ALIKE_WITHOUT
    return fuzz.token_set_ratio(first.address_text, second.address_text, score_cutoff=least) > 0


def parse_elements(records: Sequence[Record]) -> list[Elements]:
    parsed = parse_many([(record.address, record.country) for record in records])
    return [_elements(record, each.typed) for record, each in zip(records, parsed, strict=True)]


def compare_elements(first: Elements, second: Elements) -> Agreement:
    found = {"number": _numbers(first, second), **{name: _names(name, first, second) for name in _NAMED}}
    ours, theirs = "".join(first.postcode), "".join(second.postcode)
    found["postcode"] = _codes(ours[: len(theirs)], theirs[: len(ours)])
    found["country"] = _codes(first.record.country, second.record.country)
    for level, codes in enumerate(zip(first.record.units, second.record.units, strict=False), 1):
        found[f"level{level}"] = _codes(*codes)
        if found[f"level{level}"] < 0:
            break  # the levels below can only differ too
    return Agreement(found)


def _elements(record: Record, fields: dict[str, str]) -> Elements:
    words = {name: address_words(fields[name]) for name in _NAMED if name in fields}
    names = {name: "".join(word for word in each if word not in _TYPE_WORDS) for name, each in words.items()}
    own = address_words(" ".join(fields.get(name, "") for name in _OWN_NUMBERS))
    return Elements(
        record,
        names,
        Counter(filter(str.isdigit, own)),
        Counter(filter(str.isdigit, record.address_words)),
        address_words(fields.get("postcode", "")),
        {name: fields[name].lower() for name in _LETTERS if name in fields},
    )


def _codes(ours: str, theirs: str) -> float:
    return 0 if not ours or not theirs else 1 if ours == theirs else -1


def _names(name: str, first: Elements, second: Elements) -> float:
    ours, theirs = first.names.get(name, ""), second.names.get(name, "")
    if _is_in(ours, second) or _is_in(theirs, first) or (ours and ours == theirs and len(ours) > 2):
        return 1
    return -1 if ours and theirs and ours != theirs else 0


def _is_in(name: str, address: Elements) -> bool:
    letters = address.record.address_letters
    if not name or (len(name) < 3 and not name.isdigit()) or len(letters) < len(name):
        return False
    has_numbers = all(number in address.numbers for number in _DIGITS.findall(name))
    return has_numbers and fuzz.partial_ratio(name, letters, score_cutoff=_ALIKE) > 0


def _numbers(first: Elements, second: Elements) -> float:
    ours, theirs = _unshared(first, second), _unshared(second, first)
    if ours and theirs:
        return -0.3 if _is_a_slip(ours, theirs) else -1
    if any(second.letters.get(name, letter) != letter for name, letter in first.letters.items()):
        return -1 if first.own_numbers == second.own_numbers else -0.3
    for own, elements, other in ((ours, first, second), (theirs, second, first)):
        if own:  # the other has fewer numbers, or its own was not parsed as such
            stray = other.numbers - elements.numbers - Counter(other.postcode)
            return -0.5 if stray else 0.5 if other.own_numbers else 0
    return 1 if first.own_numbers or second.own_numbers else 0


def _unshared(elements: Elements, other: Elements) -> list[str]:
    """Return own numbers that the other address has nowhere, or less often."""
    return list((elements.own_numbers & (elements.numbers - other.numbers)).elements())


def _is_a_slip(ours: list[str], theirs: list[str]) -> bool:
    """Whether digits were run together, or one of a long number was dropped, doubled or transposed."""
    shorter, longer = sorted(("".join(ours), "".join(theirs)), key=len)
    if len(longer) < 3:
        return False
    is_substitution = len(shorter) == len(longer) and sorted(shorter) != sorted(longer)
    return (OSA.distance(shorter, longer) <= 1 and not is_substitution) or (
        len(longer) > len(shorter) + 1 and longer.startswith(shorter)
    )
