"""Where sites are expected before their address is read: mostly where people live."""

from collections.abc import Sequence
from datetime import date
from math import exp, log

_BY_POPULATION = 0.7  # the rest is spread evenly, since plants also stand where few people live
_FORGETTING = 0.2  # nats a year
_PACKS_YEAR = 2026


def log_shares(populations: Sequence[int], whole: int = 0, fewest: int = 1) -> list[float]:
    """Return the log of each part's share.

    Where the parts given are only some, `whole` is the population of all and `fewest` their least number.
    """
    total, even = max(sum(populations), whole), 1 / max(len(populations), fewest)
    known = sum(map(bool, populations)) / len(populations)
    by_population = _BY_POPULATION * known / total if total else 0
    return [
        log(by_population * population + (1 - _BY_POPULATION) * even if population else even)
        for population in populations
    ]


def tilted(shares: Sequence[float], factors: Sequence[float]) -> list[float]:
    """Return log shares, each multiplied by its factor and all scaled back to the same sum."""
    weighted = sum(exp(share) * factor for share, factor in zip(shares, factors, strict=True))
    scale = sum(map(exp, shares)) / weighted
    return [share + log(factor * scale) for share, factor in zip(shares, factors, strict=True)]


def log_still_written(split: date) -> float:
    """Return the log of the chance that a site which a unit lost in a split still gives that unit's name."""
    return -1 - _FORGETTING * max(_PACKS_YEAR - split.year, 0)
