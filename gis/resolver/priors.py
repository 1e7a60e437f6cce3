"""Where sites are expected before their address is read: mostly where people live."""

from collections.abc import Sequence
from math import log

_BY_POPULATION = 0.7  # the rest is spread evenly, since plants also stand where few people live


def log_shares(populations: Sequence[int], whole: int = 0) -> list[float]:
    """Return the log of each part's share. `whole` is the population of all, where the parts are only some."""
    total, even = max(sum(populations), whole), 1 / len(populations)
    known = sum(map(bool, populations)) * even
    by_population = _BY_POPULATION * known / total if total else 0
    return [
        log(by_population * population + (1 - _BY_POPULATION) * even if population else even)
        for population in populations
    ]
