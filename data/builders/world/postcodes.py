"""Postcodes, each in the units that it may serve and with a circle that very likely holds its sites."""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from geocordon.data.builders.geometry import metres_outside, reach_km
from geocordon.data.builders.records import Postcode, Spot
from geocordon.data.builders.world.frame import Frame
from geocordon.data.builders.world.locator import Locator, Point, Scatter, disc
from geocordon.data.builders.world.neighbours import Neighbours, km_from
from geocordon.data.builders.world.postal import Delivery

# How far from a town's centre, as a share of its reach, a code's point may only stand in for the town.
# At zero, each code has a point of its own unless it shares it.
_STAND_IN_SHARES = dict.fromkeys(["CA", "NL", "PR", "SG", "US"], 0.0) | dict.fromkeys(["MX", "RU", "TR"], 0.6)
_STAND_IN_SHARE = 0.15
# Too many of these countries' points are a namesake's: only all codes that start alike can be trusted.
_POOLED_DIGITS = {"ID": 3}
_SPACINGS = 1.1  # a code reaches about as far as its fourth-nearest neighbour's centre
_WIDEST_SPACING_KM = 40
_MARGIN_KM = 2.0
_ESTIMATE_KM = 15.0
_LEAST_KM = {"MX": 24.0}  # its points are often those of a namesake quarter elsewhere in the city
_MISPLACED_M = 12_000


class _Area(NamedTuple):
    postcodes: list[str]
    holder: str
    points: list[Point]
    exact: bool


def build_postcodes(frame: Frame, deliveries: list[Delivery], locator: Locator) -> list[Postcode]:
    areas = _areas(frame, [row for row in deliveries if row.postcode])
    placed = [area for area in areas if area.points]
    postcodes = [Postcode(code, area.holder) for area in areas if not area.points for code in area.postcodes]
    if placed:
        spots, scatters = _spread(frame, placed)
        for area, spot, holders in zip(placed, spots, locator.holders(scatters), strict=True):
            postcodes += [Postcode(code, holder, spot) for code in area.postcodes for holder in holders]
    return postcodes


def _areas(frame: Frame, deliveries: list[Delivery]) -> list[_Area]:
    """Return each code's points in each unit that its rows name, without the misplaced ones."""
    misplaced = _misplaced(frame, deliveries)
    digits = _POOLED_DIGITS.get(frame.country)
    groups: dict[str, dict[str, list[Delivery]]] = defaultdict(lambda: defaultdict(list))
    for row in deliveries:
        groups[row.postcode[:digits]][row.holder].append(row)
    areas = []
    for by_holder in groups.values():
        vaguer = {code for holder in by_holder for code in frame.path(holder)[:-1]}
        for holder, rows in by_holder.items():
            if holder not in vaguer:
                placed = [row for row in rows if row not in misplaced]
                exact = [row for row in placed if row.exact]
                points = sorted({(row.lon, row.lat) for row in exact or placed})
                codes = sorted({row.postcode for row in rows})
                areas.append(_Area(codes, holder, _without_outliers(points), bool(exact)))
    return areas


def _misplaced(frame: Frame, deliveries: list[Delivery]) -> set[Delivery]:
    by_holder = defaultdict(list)
    for row in deliveries:
        by_holder[row.holder].append(row)
    misplaced = set()
    for code, rows in by_holder.items():
        polygon = next(
            found for above in reversed(frame.path(code)) if (found := frame.units[above].geometry)
        )
        metres = metres_outside(polygon, [row.lon for row in rows], [row.lat for row in rows])
        misplaced |= {row for row, away in zip(rows, metres, strict=True) if away > _MISPLACED_M}
    return misplaced


def _without_outliers(points: list[Point]) -> list[Point]:
    if len(points) < 5:
        return points
    km = km_from(np.median(points, axis=0), points)
    limit = 4 * np.median(km) + 10
    return [point for point, away in zip(points, km, strict=True) if away <= limit]


def _spread(frame: Frame, areas: list[_Area]) -> tuple[list[Spot], list[Scatter]]:
    centres = np.array(
        [np.median(area.points, axis=0) if area.points[1:] else area.points[0] for area in areas]
    )
    spacings = (
        Neighbours(np.unique(centres, axis=0)).nearest(centres, 5)[0][:, -1].clip(max=_WIDEST_SPACING_KM)
    )
    share = _STAND_IN_SHARES.get(frame.country, _STAND_IN_SHARE)
    towns_km = _town_reaches(frame, centres, share or _STAND_IN_SHARE)
    sharers = Counter(map(tuple, centres.tolist()))
    spots, scatters = [], []
    for area, (lon, lat), spacing, town_km in zip(areas, centres.tolist(), spacings, towns_km, strict=True):
        spread = np.quantile(km_from((lon, lat), area.points), 0.9) if area.points[1:] else 0
        vague_km = town_km if share or sharers[lon, lat] > 1 else 0
        estimate_km = _ESTIMATE_KM if share and not area.exact else 0
        radius = max(_SPACINGS * spacing, spread, vague_km - _MARGIN_KM, estimate_km)
        spots.append(Spot(lat, lon, max(float(radius), _LEAST_KM.get(frame.country, 0)) + _MARGIN_KM))
        core_km = max(0.35 * spacing, 0.3 * vague_km, 0.3 * estimate_km, 0.8)
        scatters.append(Scatter(disc(lon, lat, core_km) + area.points, area.holder))
    return spots, scatters


def _town_reaches(frame: Frame, centres: NDArray[np.float64], share: float) -> NDArray[np.float64]:
    """Return the reach of the largest town that each point may be standing in for."""
    if not frame.towns:
        return np.zeros(len(centres))
    km, towns = Neighbours([(town.lon, town.lat) for town in frame.towns]).nearest(centres, 24)
    reaches = np.array([reach_km(town.population) for town in frame.towns])[towns]
    return np.asarray(np.where(km <= share * reaches, reaches, 0).max(axis=1))
