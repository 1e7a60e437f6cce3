"""Postcodes, each in the units that it may serve and with a circle that very likely holds its sites."""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from geocordon.data.builders.world.frame import Frame
from geocordon.data.builders.world.locator import Cloud, Locator, Point, Scatter, cloud, disc, mixed
from geocordon.data.builders.world.neighbours import Neighbours, km_from
from geocordon.data.builders.world.postal import Delivery
from geocordon.data.geometry import metres_outside, reach_km
from geocordon.data.records import Postcode, Spot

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
_MOST_HOLDERS = 8
_RIM, _OVERREACH = (
    0.8,
    1.6,
)  # a code serves some land that is up to this much farther from it than from another
_LOOSE = 0.15


class _Area(NamedTuple):
    """The codes that share their points, within one region."""

    postcodes: list[str]
    holders: Counter[str]  # how many of its localities each unit is known to hold
    points: list[Point]
    loose: list[Point]  # those of the localities whose unit is less well known than the others'
    exact: bool


def build_postcodes(frame: Frame, deliveries: list[Delivery], locator: Locator) -> list[Postcode]:
    areas = _areas(frame, [row for row in deliveries if row.postcode])
    placed = [area for area in areas if area.points]
    spread = dict(zip(map(id, placed), _spread(frame, placed) if placed else (), strict=True))
    parts = []
    for area in areas:
        _, points = spread.get(id(area), (None, cloud([])))
        weights = {holder: count**0.5 for holder, count in area.holders.items()}
        parts += [(area, Scatter(points, holder), weight) for holder, weight in weights.items()]
        if area.loose:
            region = frame.region(next(iter(area.holders)))
            parts.append((area, Scatter(cloud(area.loose), region), _LOOSE * sum(weights.values())))
    found = defaultdict(list)
    for (area, scatter, weight), shares in zip(
        parts, locator.holders([scatter for _, scatter, _ in parts], _MOST_HOLDERS), strict=True
    ):
        if scatter.within in area.holders or scatter.within not in shares:
            found[id(area)].append((shares, weight))
    sharers = Counter(code for area in areas for code in area.postcodes)
    return [
        Postcode(code, holder, spread.get(id(area), (None,))[0], share / sharers[code])
        for area in areas
        for holder, share in locator.apart(mixed(found[id(area)])).items()
        for code in area.postcodes
    ]


def _areas(frame: Frame, deliveries: list[Delivery]) -> list[_Area]:
    """Return each code's points in each region that its rows name, without the misplaced ones."""
    misplaced = _misplaced(frame, deliveries)
    digits = _POOLED_DIGITS.get(frame.country)
    groups: dict[str, dict[str, list[Delivery]]] = defaultdict(lambda: defaultdict(list))
    for row in deliveries:
        groups[row.postcode[:digits]][frame.region(row.holder)].append(row)
    areas = []
    for by_region in groups.values():
        if len(by_region) > 1:
            by_region.pop(frame.country, None)
        for rows in by_region.values():
            vaguer = {code for holder in {row.holder for row in rows} for code in frame.path(holder)[:-1]}
            placed = [row for row in rows if row not in misplaced]
            exact = [row for row in placed if row.exact]
            points = _without_outliers(sorted({(row.lon, row.lat) for row in exact or placed}))
            loose = sorted({(row.lon, row.lat) for row in exact if row.holder in vaguer} & set(points))
            holders = Counter(row.holder for row in rows if row.holder not in vaguer)
            areas.append(_Area(sorted({row.postcode for row in rows}), holders, points, loose, bool(exact)))
    return areas


def _misplaced(frame: Frame, deliveries: list[Delivery]) -> set[Delivery]:
    by_holder = defaultdict(list)
    for row in deliveries:
        by_holder[row.holder].append(row)
    misplaced = set()
    for code, rows in by_holder.items():
        metres = metres_outside(frame.polygon(code), [row.lon for row in rows], [row.lat for row in rows])
        misplaced |= {row for row, away in zip(rows, metres, strict=True) if away > _MISPLACED_M}
    return misplaced


def _without_outliers(points: list[Point]) -> list[Point]:
    if len(points) < 5:
        return points
    km = km_from(np.median(points, axis=0), points)
    limit = 4 * np.median(km) + 10
    return [point for point, away in zip(points, km, strict=True) if away <= limit]


def _spread(frame: Frame, areas: list[_Area]) -> list[tuple[Spot, Cloud]]:
    centres = np.array(
        [np.median(area.points, axis=0) if area.points[1:] else area.points[0] for area in areas]
    )
    neighbours = Neighbours(np.unique(centres, axis=0))
    spacings = neighbours.nearest(centres, 5)[0][:, -1].clip(max=_WIDEST_SPACING_KM)
    share = _STAND_IN_SHARES.get(frame.country, _STAND_IN_SHARE)
    towns_km = _town_reaches(frame, centres, share or _STAND_IN_SHARE)
    sharers = Counter(map(tuple, centres.tolist()))
    rims = _rims(centres, spacings, neighbours)
    found = []
    for area, (lon, lat), spacing, town_km, rim in zip(
        areas, centres.tolist(), spacings, towns_km, rims, strict=True
    ):
        spread = np.quantile(km_from((lon, lat), area.points), 0.9) if area.points[1:] else 0
        vague_km = town_km if share or sharers[lon, lat] > 1 else 0
        estimate_km = _ESTIMATE_KM if share and not area.exact else 0
        radius = max(_SPACINGS * spacing, spread, vague_km - _MARGIN_KM, estimate_km)
        spot = Spot(lat, lon, max(float(radius), _LEAST_KM.get(frame.country, 0)) + _MARGIN_KM)
        core_km = max(0.35 * spacing, 0.3 * vague_km, 0.3 * estimate_km, 0.8)
        own = cloud(area.points, min(0.1 * len(area.points), 1))
        found.append((spot, np.vstack([disc(lon, lat, core_km), own, rim])))
    return found


def _rims(centres: NDArray[np.float64], spacings: NDArray[np.float64], neighbours: Neighbours) -> list[Cloud]:
    """Return the land round each code that is hardly nearer to another, where its outlying sites are."""
    rims = []
    for start in range(0, len(centres), 5000):
        some = list(zip(centres[start : start + 5000].tolist(), spacings[start : start + 5000], strict=True))
        discs = [disc(lon, lat, km, _RIM) for (lon, lat), km in some]
        nearest = neighbours.nearest(np.concatenate(discs)[:, :2], 1)[0][:, 0]
        ends = np.cumsum([len(points) for points in discs])[:-1]
        for (centre, _), points, km in zip(some, discs, np.split(nearest, ends), strict=True):
            rims.append(points[km_from(centre, points[:, :2]) <= _OVERREACH * km + 0.1])
    return rims


def _town_reaches(frame: Frame, centres: NDArray[np.float64], share: float) -> NDArray[np.float64]:
    """Return the reach of the largest town that each point may be standing in for."""
    if not frame.towns:
        return np.zeros(len(centres))
    km, towns = Neighbours([(town.lon, town.lat) for town in frame.towns]).nearest(centres, 24)
    reaches = np.array([reach_km(town.population) for town in frame.towns])[towns]
    return np.asarray(np.where(km <= share * reaches, reaches, 0).max(axis=1))
