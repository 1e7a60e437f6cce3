"""Populations of municipalities, from the GeoNames towns that bear their names."""

from collections import defaultdict
from collections.abc import Iterable

from geocordon.data.builders.towns import Town
from geocordon.data.folding import fold
from geocordon.data.geometry import metres_outside
from geocordon.data.records import Unit

_COASTAL_SLACK_M = 1000


def add_populations(units: Iterable[Unit], towns: Iterable[Town]) -> None:
    """Give each level-2 unit the population of the largest town that has its name and lies in it."""
    namesakes = defaultdict(list)
    for town in towns:
        for name in {fold(name) for name in (town.name, *town.aliases)}:
            namesakes[name].append(town)
    for unit in units:
        if unit.level == 2 and unit.geometry and not unit.retired:
            names = (unit.name, unit.name + unit.kind, unit.native_name)
            counts = [
                town.population
                for name in names
                for town in namesakes[fold(name)]
                if town.population and metres_outside(unit.geometry, town.lon, town.lat)[0] < _COASTAL_SLACK_M
            ]
            unit.population = max(counts, default=None)
