"""The quality score: the mean, over a country's levels, of each component's level probability."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter

from geocordon.classifier.levels.inference import level_probabilities
from geocordon.gis.resolver.result import Component

_Name = tuple[int, str]  # a level, and the words that name it
_probability = attrgetter("probability")


@dataclass(slots=True)
class Parts:
    country: str
    names: list[_Name]  # from the country down
    levels: int  # how many levels an address there could name; the missing ones count as zero


def score_quality(addresses: Sequence[Parts]) -> Iterator[tuple[float, tuple[Component, ...]]]:
    wanted: dict[str, set[_Name]] = defaultdict(set)
    for parts in addresses:
        wanted[parts.country].update(parts.names)
    known = _components(wanted)
    for parts in addresses:
        components = tuple(map(known[parts.country].__getitem__, parts.names))
        total = sum(map(_probability, components))
        yield round(total / max(parts.levels, len(components)), 3), components


def _components(wanted: dict[str, set[_Name]]) -> dict[str, dict[_Name, Component]]:
    texts = [text for names in wanted.values() for _, text in names]
    countries = [country for country, names in wanted.items() for _ in names]
    rows = iter(level_probabilities(texts, countries).tolist())
    return {
        country: {name: Component(*name, next(rows)[name[0]]) for name in names}
        for country, names in wanted.items()
    }
