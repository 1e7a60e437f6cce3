"""Today's units as a tree, with the share of a country's sites that each is expected to hold."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from geocordon.data.pack import unit_key
from geocordon.data.spelling import spelling_for
from geocordon.gis.resolver.index.entries import PLACE, Circle, Entry, UnitRecord
from geocordon.gis.resolver.index.priors import log_shares, tilted

Row = dict[str, Any]


class Tree:
    """Today's units, parents first, with their priors."""

    def __init__(self, country: str, units: list[Row], places: list[Row]) -> None:
        self.country = country
        self.rows = sorted(units, key=lambda unit: (unit["level"], unit["code"]))
        self.positions = {unit["code"]: position for position, unit in enumerate(self.rows)}
        parents = [self.positions.get(unit["parent_code"], 0) if unit["level"] else -1 for unit in self.rows]
        self.paths: list[tuple[int, ...]] = []
        for position, parent in enumerate(parents):
            self.paths.append((*self.paths[parent], position) if position else (0,))
        self.populations = self._populations(places)
        priors, depths = self._priors(parents), [0] * len(self.rows)
        for unit, path in zip(self.rows, self.paths, strict=True):
            for position in path:
                depths[position] = unit["level"]
        self.records = [
            UnitRecord(
                unit_key(country, unit["code"]),
                unit["code"],
                unit["level"],
                parent,
                unit["name"],
                unit["kind"] or "",
                unit["native_name"] or "",
                prior,
                depth,
                circle_of(unit),
            )
            for unit, parent, prior, depth in zip(self.rows, parents, priors, depths, strict=True)
        ]

    def entry(self, unit: int, rank: int, row: Row, share: float = 0, former: tuple[int, ...] = ()) -> Entry:
        region = self.paths[unit][:2][-1]
        circle = circle_of(row) if rank == PLACE or former else None
        odds = self.records[unit].prior + share
        kind = (row["kind"] or "").rpartition(" ")[2]  # an autonomous city is a city
        return Entry(odds, region, unit, rank, 0, kind, row["name"], share, former, circle)

    def _populations(self, places: list[Row]) -> list[int]:
        counted = [0] * len(self.rows)
        for place in places:
            counted[self.positions.get(place["unit_code"], 0)] += place["population"] or 0
        for position in range(len(self.rows) - 1, -1, -1):
            counted[position] = self.rows[position]["population"] or counted[position]
            if position:
                counted[self.paths[position][-2]] += counted[position]
        return counted

    def _priors(self, parents: list[int]) -> list[float]:
        priors, exporters = [0.0] * len(parents), spelling_for(self.country).exporters
        for parent, children in sorted(
            grouped((parent, child) for child, parent in enumerate(parents) if child)
        ):
            shares = log_shares([self.populations[child] for child in children])
            shares = tilted(shares, [exporters.get(self.rows[child]["code"], 1) for child in children])
            for child, share in zip(children, shares, strict=True):
                priors[child] = priors[parent] + share
        return priors


def grouped(pairs: Iterable[tuple[Any, Any]]) -> list[tuple[Any, list[Any]]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return list(groups.items())


def circle_of(row: Row) -> Circle | None:
    if row["lat"] is None or row["radius_km"] is None:
        return None
    return round(row["lat"], 4), round(row["lon"], 4), round(row["radius_km"], 1)
