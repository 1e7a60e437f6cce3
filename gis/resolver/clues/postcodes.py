"""Finding an address's postcode, and what it says of each chain."""

import re
from collections.abc import Iterator
from itertools import chain
from math import log
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from geocordon.classifier.tokens import Tokens
from geocordon.gis.resolver import weights
from geocordon.gis.resolver.clues.labels import AS_POSTCODE, Labels
from geocordon.gis.resolver.clues.lookup import Index, Unit
from geocordon.gis.resolver.clues.memo import Memo
from geocordon.gis.resolver.index.entries import Circle, Prefix
from geocordon.gis.resolver.index.store import Store

_PUNCTUATION = re.compile(r"\W")
_SPACED_HYPHEN = re.compile(r" *[-‐－] *")
_UNLIKELY = -4.0  # the tagger's weight under which a number is not taken for a postcode
_KNOWN_BONUS = 2.0
_DIGITS = "0123456789"


class Postcode(NamedTuple):
    code: str
    written: str  # with its spaces and hyphens
    exists: bool  # the gazetteer has this code, and not only others that start like it
    holders: dict[Unit, Circle | None]
    weights: dict[Unit, float]  # for its holders and the units above them
    doubt: float = 0  # the tagger's weight of the number being a postcode

    @property
    def is_firm(self) -> bool:
        return self.exists and self.doubt >= weights.SURE_POSTCODE

    def weight_in(self, unit: Unit) -> float:
        for holder in reversed(unit.path):
            if holder in self.weights:
                return max(self.weights[holder] + self.doubt, 0)
        return 0

    def agrees_with(self, unit: Unit) -> bool:
        return unit in self.weights or any(above in self.holders for above in unit.path)


class PostcodeFinder:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._postcodes: Memo[tuple[str, str], Postcode] = Memo(self._look_up, limit=20_000)

    def find(self, address: str, tokens: Tokens, labels: Labels) -> Postcode | None:
        """Return the likeliest of the numbers that have the country's form of postcode."""
        form, best, best_score, end = self._index.spelling.postcode, None, _UNLIKELY, 0
        for word, word_weights in enumerate(labels.weights if form else ()):
            if (doubt := word_weights[AS_POSTCODE]) < _UNLIKELY - _KNOWN_BONUS:
                continue
            if (start := tokens.offset(word)) < end or not (found := form and form.match(address, start)):
                continue
            end = found.end()
            if found.lastgroup == "zero_lost":
                postcode = self._postcodes[f"0{found[0]}", f"0{found[0]}"]
                doubt += weights.ZERO_LOST if postcode.exists else _UNLIKELY
            else:
                postcode = self._postcodes[found[0], found[found.lastindex or 0]]
            score = doubt + (_KNOWN_BONUS if postcode.exists else 0)
            if score >= best_score and postcode.code.strip("0"):
                best, best_score = Postcode(*postcode[:5], doubt), score
        return best

    def _look_up(self, typed: tuple[str, str]) -> Postcode:
        code, leading = (_PUNCTUATION.sub("", text).upper() for text in typed)
        written = " ".join(_SPACED_HYPHEN.sub("-", typed[0]).upper().split())
        store, units, spelling = self._index.store, self._index.units, self._index.spelling
        if rows := store.get(Prefix.POSTCODE + code) or store.get(Prefix.POSTCODE + leading):
            holders = {units[unit]: circle for unit, circle in rows}
            if spelling.generic_postcode and spelling.generic_postcode.search(code):
                holders = dict.fromkeys(unit.path[-2] if unit.level == 3 else unit for unit in holders)
            return Postcode(code, written, True, holders, _weigh(holders, spelling.postcode_shares))
        for length in () if spelling.postcodes_are_complete else range(min(len(leading) - 1, 4), 1, -1):
            if starts := store.get(f"{Prefix.POSTCODE_START}{len(leading)}{leading[:length]}"):
                holders = dict.fromkeys(units[unit] for unit in starts)
                return Postcode(
                    code, written, False, holders, _weigh(holders, weights.UNKNOWN_POSTCODE_SHARES)
                )
        return Postcode(code, written, False, {}, {})


def mended_code(index: Index, postcode: Postcode, unit: Unit) -> str | None:
    """For a code that does not exist, return the nearest one in the unit."""
    if postcode.exists or not (index.spelling.postcodes_are_complete and unit.level):
        return None
    code, store = postcode.code, index.store

    def lies_in_unit(other: str) -> bool:
        return any(unit in index.units[holder].path for holder, _ in store.get(Prefix.POSTCODE + other) or ())

    swapped = [code[:at] + code[at + 1] + code[at] + code[at + 2 :] for at in range(len(code) - 1)]
    changed = [code[:at] + digit + code[at + 1 :] for at in reversed(range(len(code))) for digit in _DIGITS]
    near = next(filter(lies_in_unit, chain(swapped, changed, _two_typos_away(code, store))), None)
    digits = iter(near or "")
    return near and "".join(next(digits, "") if mark.isalnum() else mark for mark in postcode.written)


def _two_typos_away(code: str, store: Store) -> Iterator[str]:
    alike = sorted(
        key[1:] for key in store.keys.iterkeys(Prefix.POSTCODE + code[:3]) if len(key) == len(code) + 1
    )
    for other, _, _ in process.extract(code, alike, scorer=OSA.distance, score_cutoff=2, limit=None):
        yield other


def _weigh(holders: dict[Unit, Circle | None], shares: tuple[float, ...]) -> dict[Unit, float]:
    """Return the log of how much likelier the code is in each unit than anywhere in the country."""
    chances: dict[Unit, float] = {}
    for holder in holders:
        for unit in holder.path[1:]:
            steps = 0 if unit is holder else holder.path[0].depth - unit.level
            share = shares[1 if holder.level == 3 and unit is holder.path[-2] else steps]
            chances[unit] = chances.get(unit, 0) + share / len(holders)
    return {unit: log(chance / shares[-1]) - unit.prior for unit, chance in chances.items()}
