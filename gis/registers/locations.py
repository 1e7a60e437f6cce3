"""Locations: sets of candidates, stored once however many sites share them."""

from collections.abc import Iterator, Sequence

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
)

CandidateRow = tuple[object, ...]


class Locations:
    """Gives keys to sets of candidates, and collects the rows of each set the first time it is seen."""

    def __init__(self) -> None:
        self._seen: set[int] = set()
        self._rows: list[CandidateRow] = []

    def key(self, candidates: Sequence[Candidate], is_pin: bool = False) -> int:
        rows = list(_rounded(candidates, is_pin))
        key = hashed(repr(rows))
        if key not in self._seen:
            self._seen.add(key)
            self._rows += [(key, *row) for row in rows]
        return key

    def take_rows(self) -> list[CandidateRow]:
        rows, self._rows = self._rows, []
        return rows


def _rounded(candidates: Sequence[Candidate], is_pin: bool) -> Iterator[CandidateRow]:
    """Rounding lets more sites share a location. No candidate is rounded away."""
    for rank, (unit_key, former_key, probability, _, spot, *_) in enumerate(candidates, 1):
        circle = (round(spot.lat, 6), round(spot.lon, 6), round(spot.radius_km, 3)) if spot else (None,) * 3
        yield rank, unit_key, former_key, max(round(probability, 2), 0.01), *circle, is_pin
