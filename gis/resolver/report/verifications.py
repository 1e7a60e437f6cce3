"""Writing a decision out as verifications."""

from enum import IntEnum
from itertools import repeat
from typing import Any

import numpy as np

from geocordon.gis.resolver.ranking.decision import Decision
from geocordon.gis.resolver.report.candidates import list_candidates
from geocordon.gis.resolver.report.explanation import explain
from geocordon.gis.resolver.report.filled import Filled
from geocordon.gis.resolver.report.notes import write_notes
from geocordon.gis.resolver.report.quality import Quality
from geocordon.gis.resolver.report.spots import find_spots, find_supports, likely_circles
from geocordon.gis.resolver.report.standard import standard_addresses
from geocordon.gis.resolver.result import Verification

_STATUSES = np.array(["conflict", "ambiguous", "unresolved", "corrected", "verified"], object)


class Detail(IntEnum):
    """How much of a verification is filled in."""

    COLUMNS = 0
    WHOLE = 1
    EXPLAINED = 2


def write_out(decision: Decision, is_stated: bool, detail: Detail) -> list[Verification]:
    ranking, filled = decision.ranking, Filled(decision)
    index, quality = ranking.index, Quality(ranking, filled, is_stated)
    supports, of_units = (
        find_supports(decision),
        index.units.circle[ranking.chains.unit[decision.candidates.chain]],
    )
    spots = find_spots(supports, of_units)
    numbers = likely_circles(decision, spots, of_units)
    circles = numbers.astype(object)
    circles[np.isnan(numbers)] = None
    doubts = [decision.is_conflict, decision.is_ambiguous, filled.unit == 0, filled.is_corrected]
    columns = (
        *index.unit_columns[index.units.path[filled.unit, 1:]].reshape(-1, 9).T,
        filled.postcode,
        standard_addresses(ranking, filled),
        _STATUSES[np.select(doubts, range(len(doubts)), len(doubts))],
        (decision.confidence * (filled.unit > 0)).round(3),
        quality.scores,
        *circles.T,
    )
    rest: list[Any] = [repeat(())] * 4
    if detail >= Detail.WHOLE:
        rest[:3] = (
            list_candidates(decision, supports, spots),
            write_notes(decision, filled),
            quality.components(),
        )
    if detail == Detail.EXPLAINED:
        rest[3] = [explain(decision, row) for row in range(ranking.size)]
    rows = zip(repeat(index.country), *(column.tolist() for column in columns), *rest)
    return list(map(tuple.__new__, repeat(Verification), rows))
