"""The quality score: the mean, over a country's levels, of each component's level probability."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from geocordon.classifier.levels.inference import level_probabilities
from geocordon.gis.resolver.result import Component


class Parts(NamedTuple):
    country: str
    names: dict[int, str]  # the words that name each level; 0 is the country
    levels: int  # how many levels an address there could name; the missing ones count as zero


def score_quality(addresses: Sequence[Parts]) -> Iterator[tuple[float, tuple[Component, ...]]]:
    wanted: dict[str, set[tuple[int, str]]] = defaultdict(set)
    for country, names, _ in addresses:
        wanted[country].update(names.items())
    known = {country: _components(list(names), country) for country, names in wanted.items() if names}
    for country, names, levels in addresses:
        components = tuple(known[country][name] for name in sorted(names.items()))
        total = sum(component.probability for component in components)
        yield round(total / max(levels, len(components)), 3), components


def _components(names: list[tuple[int, str]], country: str) -> dict[tuple[int, str], Component]:
    rows = level_probabilities([text for _, text in names], country).tolist()
    return {
        (level, text): Component(level, text, row[level])
        for (level, text), row in zip(names, rows, strict=True)
    }
