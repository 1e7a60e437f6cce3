"""The quality score: the mean, over a country's levels, of each component's level probability."""

import numpy as np

from geocordon.classifier.levels.inference import level_probabilities
from geocordon.gis.resolver.arrays import Array, marked, split, starts_group
from geocordon.gis.resolver.index.tables import PLACE
from geocordon.gis.resolver.ranking.chains import Ranking
from geocordon.gis.resolver.report.filled import Filled
from geocordon.gis.resolver.result import Component


class Quality:
    """The country is a component when it is given or named. A level that is not named counts as zero."""

    def __init__(self, ranking: Ranking, filled: Filled, is_stated: bool) -> None:
        index, names, units = ranking.index, filled.names, ranking.index.units
        self._ranking = ranking
        self._has_country = marked(names.row[names.rank == 0], ranking.size) | is_stated
        names = names[(names.rank > 0) & (names.rank < PLACE)]
        names = names[np.lexsort((names.rank, names.row))]
        self._names = names = names[starts_group(names.row) | starts_group(names.rank)]

        _, first, text = np.unique(names.text, True, True)
        texts = [*ranking.words.unjoined(names.start[first], names.end[first]), index.unit_name(0)]
        chances = level_probabilities(texts, [index.country] * len(texts)).astype(float)
        self._chances, self._of_country = chances[text, names.rank], float(chances[-1, 0])

        total = np.bincount(names.row, self._chances, ranking.size) + self._of_country * self._has_country
        given = np.bincount(names.row, minlength=ranking.size) + self._has_country
        possible = (units.path[filled.unit] >= 0).sum(axis=1) + (units.depth - units.level)[filled.unit]
        self.scores: Array = (total / np.maximum(possible, given)).round(3)

    def components(self) -> list[tuple[Component, ...]]:
        ranking, names = self._ranking, self._names
        typed = ranking.words.as_typed(names.start, names.end)
        below = list(map(Component, names.rank.tolist(), typed, self._chances.tolist(), strict=True))
        country = (Component(0, ranking.index.unit_name(0), self._of_country),)
        rows = zip(self._has_country.tolist(), split(names.row, below, ranking.size), strict=True)
        return [country + own if has_country else own for has_country, own in rows]
