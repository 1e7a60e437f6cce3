"""Today's units as a tree, with the share of a country's sites that each is expected to hold."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import nan
from typing import Any

import numpy as np

from geocordon.data.pack import unit_key
from geocordon.data.spelling import spelling_for
from geocordon.gis.resolver.index.priors import log_shares, tilted
from geocordon.gis.resolver.index.tables import Units

Row = dict[str, Any]
Circle = tuple[float, float, float]
NO_CIRCLE = (nan, nan, nan)


class Tree:
    def __init__(self, country: str, units: list[Row], places: list[Row]) -> None:
        self.country = country
        self.retired = [unit for unit in units if unit["retired"]]
        self.retired_positions = {unit["code"]: position for position, unit in enumerate(self.retired)}
        self.rows = list(_depth_first([unit for unit in units if not unit["retired"]]))
        self.positions = {unit["code"]: position for position, unit in enumerate(self.rows)}
        self.paths: list[tuple[int, ...]] = [(0,)]
        for position, unit in enumerate(self.rows[1:], 1):
            self.paths.append((*self.paths[self.positions.get(unit["parent_code"], 0)], position))
        self.populations = self._populations(places)
        self.priors = self._priors()

    def table(self) -> Units:
        levels = [unit["level"] for unit in self.rows]
        ends, depths, by_level = [0] * len(levels), [0] * len(levels), [[-1] * 4 for _ in levels]
        for position, path in enumerate(self.paths):
            for above in path:
                ends[above], depths[above] = position + 1, max(depths[above], levels[position])
                by_level[position][levels[above]] = above
        return Units(
            key=np.array([unit_key(self.country, unit["code"]) for unit in self.rows]),
            level=np.array(levels, np.int8),
            parent=np.array([(-1, *path)[-2] for path in self.paths]),
            end=np.array(ends),
            path=np.array(by_level),
            prior=np.array(self.priors),
            depth=np.array(depths, np.int8),
            circle=np.array(list(map(circle_of, self.rows)), np.float32),
            former=np.array([self.retired_positions.get(unit["former_code"], -1) for unit in self.rows]),
        )

    def lineages(self) -> list[tuple[int, ...]]:
        """Return the keys of each retired unit and of the retired units above it."""

        def lineage(code: str) -> tuple[int, ...]:
            if code not in self.retired_positions:
                return ()
            parent = self.retired[self.retired_positions[code]]["parent_code"]
            return unit_key(self.country, code), *lineage(parent)

        return list(map(lineage, self.retired_positions))

    def _populations(self, places: list[Row]) -> list[int]:
        counted = [0] * len(self.rows)
        for place in places:
            counted[self.positions.get(place["unit_code"], 0)] += place["population"] or 0
        for position in range(len(self.rows) - 1, -1, -1):
            counted[position] = self.rows[position]["population"] or counted[position]
            if position:
                counted[self.paths[position][-2]] += counted[position]
        return counted

    def _priors(self) -> list[float]:
        priors, exporters = [0.0] * len(self.rows), spelling_for(self.country).exporters
        for parent, children in grouped((path[-2], path[-1]) for path in self.paths[1:]).items():
            shares = log_shares([self.populations[child] for child in children])
            shares = tilted(shares, [exporters.get(self.rows[child]["code"], 1) for child in children])
            for child, share in zip(children, shares, strict=True):
                priors[child] = priors[parent] + share
        return priors


def _depth_first(units: list[Row]) -> Iterator[Row]:
    root, *others = sorted(units, key=lambda unit: (unit["level"], unit["code"]))
    codes = {unit["code"] for unit in others}
    children = grouped((unit["parent_code"] in codes and unit["parent_code"], unit) for unit in others)
    waiting = children.get(False, [])[::-1]
    yield root
    while waiting:
        yield (unit := waiting.pop())
        waiting += children.get(unit["code"], [])[::-1]


def grouped(pairs: Iterable[tuple[Any, Any]]) -> dict[Any, list[Any]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return dict(groups)


def circle_of(row: Row) -> Circle:
    if row["lat"] is None or row["radius_km"] is None:
        return NO_CIRCLE
    return row["lat"], row["lon"], row["radius_km"]
