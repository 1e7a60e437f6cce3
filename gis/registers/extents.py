"""How far a site may be from the town, postcode, estate or coordinate that places it.

bench/fit_extents.py measures this for each country and kind of evidence, and writes extents.toml.
"""

import tomllib
from collections.abc import Sequence
from functools import cache
from math import cos, hypot, radians
from pathlib import Path
from typing import Any, NamedTuple

from geocordon.gis.resolver.result import Candidate, Spot, Support

FITS = Path(__file__).with_name("extents.toml")
_EVIDENCE = {kind: kind for kind in ("postcode", "coordinate", "estate")} | {
    "zone": "estate",
    "port": "estate",
}
# Many of the measured sites are shops, which stand nearer to a town's centre than plants do.
_LEAST_EXTENT_RADII = 1.4
_LEAST_EXTENT_KM = 3
_KM_A_DEGREE = 111.2


class Extent(NamedTuple):
    lat: float
    lon: float
    radius_km: float  # holds the site 92 times in 100
    extent_km: float | None  # holds it 999 times in 1,000; where that is not measured, only its unit does
    evidence: str | None


def extent_of(candidate: Candidate) -> Extent | None:
    """Return the circles that hold a site within the candidate's unit, if anything narrows the unit."""
    spot = candidate.spot
    sure = [support for support in candidate.supports if support.is_sure]
    measured = _measured(candidate.country, sure)
    if spot is None:
        return measured
    given = [support for support in candidate.supports if support.kind == "coordinate"]
    finest = min(given or sure, key=lambda support: support.radius_km, default=None)
    evidence = finest and evidence_of(finest)
    if measured and evidence in ("town", "postcode"):
        return measured
    bounds = [measured.extent_km + km_between(spot, measured)] if measured and measured.extent_km else []
    if finest and evidence == "coordinate" and finest.is_sure:
        bounds.append(_fits()["coordinate_km"] + spot.radius_km)
    return Extent(*spot, round(max(min(bounds), spot.radius_km), 1) if bounds else None, evidence)


def evidence_of(support: Support) -> str:
    return _EVIDENCE.get(support.kind, "town")


def address_circle(supports: Sequence[Support]) -> tuple[str, Support] | None:
    """Return the kind of evidence (town, postcode or both) and its smallest circle, if all agree."""
    named = [support for support in supports if evidence_of(support) in ("town", "postcode")]
    if not named:
        return None
    smallest = min(named, key=lambda support: support.radius_km)
    if any(km_between(smallest, other) > smallest.radius_km + other.radius_km for other in named):
        return None
    kinds = set(map(evidence_of, named))
    return "both" if len(kinds) > 1 else kinds.pop(), smallest


def fitted_radii(fit: dict[str, float], radius_km: float) -> tuple[float, float | None]:
    """Return the radius and the extent for a circle that the gazetteer gives this radius."""
    core = fit["scale"] * radius_km ** fit["power"]
    least = max(_LEAST_EXTENT_RADII * radius_km, _LEAST_EXTENT_KM)
    return round(core, 1) or 0.1, round(max(core * fit["tail"], least), 1) if "tail" in fit else None


def km_between(one: Spot | Support | Extent, other: Spot | Support | Extent) -> float:
    east = (other.lon - one.lon + 180) % 360 - 180
    return _KM_A_DEGREE * hypot(other.lat - one.lat, east * cos(radians(one.lat)))


def _measured(country: str, supports: Sequence[Support]) -> Extent | None:
    if country in _fits() and (found := address_circle(supports)) and (fit := _fits()[country].get(found[0])):
        circle = found[1]
        return Extent(circle.lat, circle.lon, *fitted_radii(fit, circle.radius_km), evidence_of(circle))
    return None


@cache
def _fits() -> dict[str, Any]:
    return tomllib.loads(FITS.read_text(encoding="utf-8"))
