"""The places where each site may be, as users get them."""

from itertools import repeat

import numpy as np

from geocordon.gis.resolver.arrays import Array, split
from geocordon.gis.resolver.circles import rounded
from geocordon.gis.resolver.index.tables import POSTCODE
from geocordon.gis.resolver.ranking.decision import Decision
from geocordon.gis.resolver.report.spots import Supports
from geocordon.gis.resolver.result import Candidate, Spot, Support


def list_candidates(decision: Decision, supports: Supports, spots: Array) -> list[tuple[Candidate, ...]]:
    ranking, candidates = decision.ranking, decision.candidates
    index, unit = ranking.index, ranking.chains.unit[candidates.chain]
    listed = map(
        Candidate,
        index.units.key[unit].tolist(),
        _former_keys(decision),
        candidates.chance.round(3).clip(0.001).tolist(),
        map(index.chain, unit.tolist()),
        [Spot(*spot) if spot[2] >= 0 else None for spot in spots.tolist()],
        split(supports.candidate, _described(decision, supports), len(candidates)),
        repeat(index.country),
    )
    return split(candidates.row, list(listed), ranking.size)


def _former_keys(decision: Decision) -> list[int | None]:
    """Return the deepest retired unit that each candidate is known to lie in, unless it has some apart."""
    ranking, candidates = decision.ranking, decision.candidates
    index, clues = ranking.index, ranking.clues
    candidate, uses = ranking.uses_of(candidates.source)
    named = np.where(
        clues.rank[uses.clue] == POSTCODE, -1, index.entries.former.take(clues.source[uses.clue], mode="clip")
    )
    formers = np.append(named, index.units.former[ranking.chains.unit[candidates.chain]])
    owners = np.append(candidate, np.arange(len(candidates)))
    lineages: dict[int, list[tuple[int, ...]]] = {}
    for owner, former in zip(owners[formers >= 0].tolist(), formers[formers >= 0].tolist(), strict=True):
        lineages.setdefault(owner, []).append(index.retired[former])
    keys: list[int | None] = [None] * len(candidates)
    for owner, own in lineages.items():
        deepest = max(own, key=len)
        keys[owner] = deepest[0] if all(lineage[0] in deepest for lineage in own) else None
    return keys


def _described(decision: Decision, supports: Supports) -> list[Support]:
    ranking = decision.ranking
    index, source = ranking.index, ranking.clues.source[supports.clue]
    is_postcode = ranking.clues.rank[supports.clue] == POSTCODE
    entries = index.entries[np.where(is_postcode, 0, source)]
    kinds = np.where(entries.former < 0, np.array(index.kinds, object)[entries.kind], "retired")
    names = np.array(index.labels[entries.label], object)
    kinds[is_postcode], names[is_postcode] = "postcode", ranking.numbers.written[source[is_postcode]]
    columns = (kinds, names, *rounded(supports.circle).T, entries.population * ~is_postcode, supports.is_sure)
    return list(map(Support, *(column.tolist() for column in columns), strict=True))
