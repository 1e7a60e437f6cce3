"""The features that add up to each chain's score."""

from collections.abc import Iterator

import numpy as np

from geocordon.gis.resolver.index.tables import POSTCODE
from geocordon.gis.resolver.ranking.chains import Ranking
from geocordon.gis.resolver.ranking.decision import Decision
from geocordon.gis.resolver.result import Evidence, Reading

_MOST_READINGS = 6
_WORTH_SHOWING = 1e-4


def explain(decision: Decision, row: int) -> tuple[Reading, ...]:
    ranking, chances = decision.ranking, decision.chances
    chains = np.flatnonzero((ranking.chains.row == row) & (chances > _WORTH_SHOWING))
    return tuple(
        Reading(
            ranking.index.chain(int(ranking.chains.unit[chain])),
            float(ranking.scores[chain]),
            float(chances[chain]),
            tuple(item for item in _evidence(ranking, chain) if item.weight),
        )
        for chain in chains[(-chances[chains]).argsort()][:_MOST_READINGS].tolist()
    )


def _evidence(ranking: Ranking, chain: int) -> Iterator[Evidence]:
    weights, clues, features = ranking.weights.by_name, ranking.clues, ranking.clue_features()
    for name, values in ranking.chain_features.items():
        yield Evidence(name, "the chain", weights[name] * float(values[chain]))
    uses = ranking.uses_of(np.array([chain]))[1]
    for clue in sorted(uses.clue[uses.repeats < 0].tolist(), key=clues.start.__getitem__):
        one = clues[np.array([clue])]
        if one.rank[0] == POSTCODE:
            detail = f'"{ranking.numbers.written[one.source[0]]}" in {ranking.index.unit_name(one.unit[0])}'
        else:
            detail = (
                f'"{ranking.words.as_typed(one.start, one.end)[0]}" as {ranking.index.labels[one.label][0]}'
            )
        for name, values in features.items():
            yield Evidence(name, detail, weights[name] * float(values[clue]))
