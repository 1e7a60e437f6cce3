"""The chain that each row fills in: what its names were, and what had to be mended."""

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA, Prefix

from geocordon.data.naming import Naming
from geocordon.gis.resolver.arrays import Array, marked, ranges, where_greatest
from geocordon.gis.resolver.clues.postcodes import bare
from geocordon.gis.resolver.index.tables import PLACE, POSTCODE, Index
from geocordon.gis.resolver.ranking.decision import Decision

_MOST_TYPOS = 2
_SURE_DIGITS = 3  # a code with two typos is mended only if it starts rightly


class Filled:
    def __init__(self, decision: Decision) -> None:
        ranking = decision.ranking
        index, size = ranking.index, ranking.size
        self.unit = ranking.chains.unit[decision.filled]
        clues = ranking.clues[ranking.uses_of(decision.filled)[1].clue]
        self.names = clues[clues.rank < POSTCODE]
        self.entries = index.entries[self.names.source]
        self.is_respelt = self.names.is_misspelt | (self.entries.naming == Naming.RESPELLING)
        self.is_former = (self.entries.former >= 0) | (self.entries.naming == Naming.FORMER_NAME)
        self.is_former |= self.entries.naming == Naming.FORMER_PARENT

        # Dubai Marina is read as one name, but it names Dubai too.
        inner = ranking.clues[(ranking.clues.rank < PLACE) & ~ranking.clues.is_misspelt]
        is_used = marked(ranges(self.names.start, self.names.end)[1], ranking.words.count)
        inner = inner[
            is_used[inner.start] & index.units.holds(inner.unit, self.unit[inner.row]) & ~inner.is_field
        ]
        of_units = self.names[self.names.rank < PLACE] + inner
        self.unnamed = index.units.path[self.unit].clip(0)  # the units that were filled in; 0 for the others
        self.unnamed[of_units.row, index.units.level[of_units.unit]] = 0

        numbers = ranking.numbers
        is_used = marked(clues.source[clues.rank == POSTCODE], len(numbers))
        number = where_greatest(
            numbers.row, np.log(numbers.chance) + 2.0 * numbers.exists + 2.0 * is_used, size
        )
        self.typed_postcode = np.append(numbers.written, "")[number]
        self.postcode = self.typed_postcode.copy()
        is_unknown = np.append(~numbers.exists, False)[number] & index.spelling.postcodes_are_complete
        for row in np.flatnonzero(is_unknown & (self.unit > 0)).tolist():
            self.postcode[row] = _nearest_postcode(index, self.postcode[row], int(self.unit[row]))

        self.is_corrected: Array = self.unnamed.any(axis=1) | (self.postcode != self.typed_postcode)
        self.is_corrected[self.names.row[self.is_respelt | self.is_former]] = True


def _nearest_postcode(index: Index, written: str, unit: int) -> str:
    """Return the unit's code that is nearest to one that does not exist, or else that one."""
    code = bare(written)
    near = process.extract(
        code, index.postcodes_in(unit), scorer=OSA.distance, score_cutoff=_MOST_TYPOS, limit=None
    )
    ranked = [
        (typos, sorted(other) != sorted(code), -Prefix.similarity(code, other), other)
        for other, typos, _ in near
        if len(other) == len(code) and (typos == 1 or other.startswith(code[:_SURE_DIGITS]))
    ]
    digits = iter(min(ranked)[-1] if ranked else code)
    return "".join(next(digits, "") if mark.isalnum() else mark for mark in written)
