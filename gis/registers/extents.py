"""How far a site may be from the town, postcode, estate or coordinate that places it."""

from typing import NamedTuple

from geocordon.gis.resolver.result import Candidate


class Extent(NamedTuple):
    lat: float
    lon: float
    radius_km: float  # holds the site 95 times in 100
    extent_km: float | None  # holds it 999 times in 1,000; where that is not measured, only its unit does
    evidence: str | None


def extent_of(candidate: Candidate) -> Extent | None:
    return candidate.spot and Extent(*candidate.spot, None, None)
