"""Locations: sets of candidates, stored once however many sites share them."""

from collections.abc import Iterator, Sequence

from geocordon.gis.registers.extents import extent_of
from geocordon.gis.registers.storage import hashed
from geocordon.gis.resolver.result import Candidate

CANDIDATE_COLUMNS = (
    "location_key",
    "rank",
    "unit_key",
    "former_key",
    "probability",
    "lat",
    "lon",
    "radius_km",
    "is_pin",
    "extent_km",
    "evidence",
)

CandidateRow = tuple[object, ...]


class Locations:
    """Gives keys to sets of candidates, and collects the rows of each set the first time it is seen."""

    def __init__(self) -> None:
        self._seen: set[int] = set()
        self._rows: list[CandidateRow] = []

    def key(self, candidates: Sequence[Candidate], is_pin: bool = False) -> int:
        rows = list(candidate_rows(candidates, is_pin))
        key = _key(rows)
        if key not in self._seen:
            self._seen.add(key)
            self._rows += [(key, *row) for row in rows]
        return key

    def take_rows(self) -> list[CandidateRow]:
        rows, self._rows = self._rows, []
        return rows


def location_key(candidates: Sequence[Candidate]) -> int:
    return _key(list(candidate_rows(candidates)))


def _key(rows: list[CandidateRow]) -> int:
    return hashed(repr(rows))


def candidate_rows(candidates: Sequence[Candidate], is_pin: bool = False) -> Iterator[CandidateRow]:
    """Yield the columns after `location_key`, rounded so that more sites share a location."""
    for rank, candidate in enumerate(candidates, 1):
        chance = max(round(candidate.probability, 2 if candidate.probability > 0.01 else 3), 0.001)
        found = extent_of(candidate)
        spot = (round(found.lat, 6), round(found.lon, 6), round(found.radius_km, 3)) if found else (None,) * 3
        reach = (found.extent_km, found.evidence) if found else (None, None)
        yield rank, candidate.unit_key, candidate.former_key, chance, *spot, is_pin, *reach
