"""Finding an address's postcode, and what it says of each chain."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from math import log

from rapidfuzz import process
from rapidfuzz.distance import OSA

from geocordon.classifier.tokens import Tokens
from geocordon.gis.resolver import weights
from geocordon.gis.resolver.clues.labels import Labels
from geocordon.gis.resolver.clues.lookup import Index, Unit
from geocordon.gis.resolver.clues.memo import Memo
from geocordon.gis.resolver.index.entries import Circle, Prefix
from geocordon.gis.resolver.index.store import Store

_PUNCTUATION = re.compile(r"\W")
_SPACED_HYPHEN = re.compile(r" *[-‐－] *")
_UNLIKELY = -4.0  # the tagger's weight under which a number is not taken for a postcode
_KNOWN_BONUS = 2.0
_HOPELESS = _UNLIKELY - _KNOWN_BONUS
_DIGITS = "0123456789"

# The fields of a Postcode that its code decides.
_Area = tuple[bool, dict[Unit, Circle | None], dict[Unit, float]]


@dataclass(slots=True)
class Postcode:
    code: str
    written: str  # with its spaces and hyphens
    exists: bool  # the gazetteer has this code, and not only others that start like it
    holders: dict[Unit, Circle | None]
    weights: dict[Unit, float]  # for its holders and the units above them
    doubt: float  # the tagger's weight of the number being a postcode

    @property
    def is_firm(self) -> bool:
        return self.exists and self.doubt >= weights.SURE_POSTCODE

    def weight_in(self, unit: Unit) -> float:
        holder: Unit | None = unit
        while holder:
            if holder in self.weights:
                weight = self.weights[holder] + self.doubt
                return weight if weight > 0 else 0
            holder = holder.parent
        return 0

    def agrees_with(self, unit: Unit) -> bool:
        return unit in self.weights or any(above in self.holders for above in unit.path)


class PostcodeFinder:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._areas: Memo[str, _Area] = Memo(self._area, limit=20_000)

    def find(self, address: str, tokens: Tokens, labels: Labels) -> Postcode | None:
        """Return the likeliest of the numbers that have the country's form of postcode."""
        form, best, best_score, end = self._index.spelling.postcode, None, _UNLIKELY, 0
        for word, doubt in enumerate(labels.as_postcode if form else ()):
            if doubt < _HOPELESS:
                continue
            if (start := tokens.offset(word)) < end or not (found := form and form.match(address, start)):
                continue
            end = found.end()
            if found.lastgroup == "zero_lost":
                postcode = self._postcode(f"0{found[0]}", f"0{found[0]}", doubt)
                postcode.doubt += weights.ZERO_LOST if postcode.exists else _UNLIKELY
            else:
                postcode = self._postcode(found[0], found[found.lastindex or 0], doubt)
            score = postcode.doubt + (_KNOWN_BONUS if postcode.exists else 0)
            if score >= best_score and postcode.code.strip("0"):
                best, best_score = postcode, score
        return best

    def _postcode(self, typed: str, leading: str, doubt: float) -> Postcode:
        """`leading` is the part that gazetteers list, as 90210 is of 90210-1234."""
        written = typed if typed.isdigit() else " ".join(_SPACED_HYPHEN.sub("-", typed).upper().split())
        code = _bare(written)
        leading = code if leading == typed else _bare(leading)
        is_listed = code != leading and Prefix.POSTCODE + code in self._index.store.keys
        exists, holders, by_unit = self._areas[code if is_listed else leading]
        return Postcode(code, written, exists, holders, by_unit, doubt)

    def _area(self, code: str) -> _Area:
        store, units, spelling = self._index.store, self._index.units, self._index.spelling
        if rows := store.get(Prefix.POSTCODE + code):
            holders = {units[unit]: circle for unit, circle in rows}
            if spelling.generic_postcode and spelling.generic_postcode.search(code):
                holders = dict.fromkeys(unit.path[-2] if unit.level == 3 else unit for unit in holders)
            return True, holders, _weigh(tuple(holders), spelling.postcode_shares)
        for length in () if spelling.postcodes_are_complete else range(min(len(code) - 1, 4), 1, -1):
            if starts := store.get(f"{Prefix.POSTCODE_START}{len(code)}{code[:length]}"):
                holders = dict.fromkeys(map(units.__getitem__, starts))
                return False, holders, _weigh(tuple(holders), weights.UNKNOWN_POSTCODE_SHARES)
        return False, {}, {}


def _bare(text: str) -> str:
    return text if text.isdigit() else _PUNCTUATION.sub("", text).upper()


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


@lru_cache(maxsize=10_000)
def _weigh(holders: tuple[Unit, ...], shares: tuple[float, ...]) -> dict[Unit, float]:
    """Return the log of how much likelier the code is in each unit than anywhere in the country."""
    chances: dict[Unit, float] = {}
    for holder in holders:
        for unit in holder.path[1:]:
            steps = 0 if unit is holder else holder.path[0].depth - unit.level
            share = shares[1 if holder.level == 3 and unit is holder.path[-2] else steps]
            chances[unit] = chances.get(unit, 0) + share / len(holders)
    return {unit: log(chance / shares[-1]) - unit.prior for unit, chance in chances.items()}
