"""Geometry for packs and imports: tidy polygons, distances and enclosing circles, all in WGS 84."""

from collections.abc import Iterable

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from pyproj import Geod
from shapely import MultiPolygon
from shapely.geometry.base import BaseGeometry

from geocordon.data.records import DECIMALS, Spot

_SPHEROID = Geod(ellps="WGS84")


def tidy(geometry: BaseGeometry) -> MultiPolygon:
    """Return a valid MultiPolygon with rounded coordinates, which is empty if no area is left."""
    valid = shapely.make_valid(shapely.force_2d(geometry), method="structure", keep_collapsed=False)
    rounded = shapely.set_precision(_polygons(valid), 10**-DECIMALS)
    return _polygons(shapely.normalize(shapely.set_precision(rounded, 0)))


def _polygons(geometry: BaseGeometry) -> MultiPolygon:
    parts = shapely.get_parts(shapely.get_parts(geometry))
    return MultiPolygon([part for part in parts if part.geom_type == "Polygon" and not part.is_empty])


def merge(geometries: Iterable[BaseGeometry]) -> MultiPolygon:
    """Return the union of valid polygons, without the slivers that they leave between them."""
    union = _polygons(shapely.union_all(list(geometries)))
    parts = [
        shapely.Polygon(part.exterior, [ring for ring in part.interiors if not _is_sliver(ring)])
        for part in union.geoms
    ]
    return tidy(MultiPolygon(parts))


def _is_sliver(ring: shapely.LinearRing) -> bool:
    mean_width = 2 * shapely.Polygon(ring).area / ring.length
    return mean_width < 0.005  # degrees; anything wider may be a lake or an enclave


def metres_between(
    lon: ArrayLike, lat: ArrayLike, to_lon: ArrayLike, to_lat: ArrayLike
) -> NDArray[np.float64]:
    ends = (np.asarray(values, dtype=float) for values in (lon, lat, to_lon, to_lat))
    x, y, to_x, to_y = np.broadcast_arrays(*ends)
    return np.asarray(_SPHEROID.inv(x, y, to_x, to_y)[2])


def metres_outside(geometry: BaseGeometry, lon: ArrayLike, lat: ArrayLike) -> NDArray[np.float64]:
    """Return how far each point lies outside a polygon: zero for those inside."""
    lon, lat = np.atleast_1d(lon), np.atleast_1d(lat)
    shapely.prepare(geometry)
    outside = ~shapely.intersects_xy(geometry, lon, lat)
    lines = shapely.shortest_line(geometry, shapely.points(lon[outside], lat[outside]))
    metres = np.zeros(len(lon))
    metres[outside] = metres_between(*shapely.get_coordinates(lines).reshape(-1, 4).T)
    return metres


def circle_around(geometry: BaseGeometry, margin_km: float = 0) -> Spot:
    """Return the smallest circle around a polygon or a set of points, also across the antimeridian."""
    lon, lat = shapely.get_coordinates(shapely.convex_hull(shapely.get_parts(geometry))).T
    seed_lon = np.degrees(np.angle(np.exp(1j * np.radians(lon)).mean()))
    seed_lat = (lat.min() + lat.max()) / 2
    azimuth, metres = _SPHEROID.inv(np.full_like(lon, seed_lon), np.full_like(lat, seed_lat), lon, lat)[::2]
    plane = shapely.MultiPoint(
        np.c_[metres * np.sin(np.radians(azimuth)), metres * np.cos(np.radians(azimuth))]
    )
    west, south, east, north = (shapely.minimum_bounding_circle(plane) or plane).bounds  # or a lone point
    x, y = (west + east) / 2, (south + north) / 2
    centre_lon, centre_lat, _ = _SPHEROID.fwd(
        seed_lon, seed_lat, np.degrees(np.arctan2(x, y)), np.hypot(x, y)
    )
    radius_km = metres_between(centre_lon, centre_lat, lon, lat).max() / 1000
    return Spot(float(centre_lat), float(centre_lon), float(radius_km) + margin_km)


def square_km(geometry: BaseGeometry) -> float:
    return abs(_SPHEROID.geometry_area_perimeter(shapely.orient_polygons(geometry))[0]) / 1e6


def circle_holding(
    lon: NDArray[np.float64],
    lat: NDArray[np.float64],
    weights: NDArray[np.float64],
    share: float,
    margin_km: float,
) -> Spot:
    """Return a small circle that holds a share of the points' weight, leaving out the remotest."""
    middle = float(np.average(lon, weights=weights)), float(np.average(lat, weights=weights))
    for _ in range(3):
        metres = metres_between(*middle, lon, lat)
        kept = metres <= np.quantile(metres, share, weights=weights, method="inverted_cdf")
        circle = circle_around(shapely.MultiPoint(np.c_[lon[kept], lat[kept]]), margin_km)
        middle = circle.lon, circle.lat
    return circle


def reach_km(population: int | None) -> float:
    """Return how far from a town's centre the sites that give it as their address lie."""
    return float(4.5 + 0.1 * (population or 2000) ** 0.39)
