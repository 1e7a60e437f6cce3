"""Chinese maps shift coordinates on purpose: Amap, Tencent and Google by GCJ-02, Baidu further by BD-09."""

from collections.abc import Callable
from math import atan2, cos, degrees, hypot, pi, radians, sin, sqrt

Point = tuple[float, float]  # latitude and longitude

SHIFTED_COUNTRIES = frozenset({"CN", "HK", "MO"})

# Krasovsky's ellipsoid
_AXIS_M = 6378245.0
_ECCENTRICITY_SQUARED = 0.00669342162296594323
_STEPS = 4  # each makes the error some hundred times smaller


def to_gcj02(lat: float, lon: float) -> Point:
    x, y = lon - 105, lat - 35
    ripple = _waves(x, {6: 20, 2: 20})
    north = -100 + 2 * x + 3 * y + 0.2 * y * y + 0.1 * x * y + 0.2 * sqrt(abs(x))
    north += ripple + _waves(y, {1: 20, 1 / 3: 40, 1 / 12: 160, 1 / 30: 320})
    east = 300 + x + 2 * y + 0.1 * x * x + 0.1 * x * y + 0.1 * sqrt(abs(x))
    east += ripple + _waves(x, {1: 20, 1 / 3: 40, 1 / 12: 150, 1 / 30: 300})
    flattening = 1 - _ECCENTRICITY_SQUARED * sin(radians(lat)) ** 2
    along_meridian = _AXIS_M * (1 - _ECCENTRICITY_SQUARED) / flattening**1.5
    along_parallel = _AXIS_M * cos(radians(lat)) / sqrt(flattening)
    return lat + degrees(north / along_meridian), lon + degrees(east / along_parallel)


def to_bd09(lat: float, lon: float) -> Point:
    lat, lon = to_gcj02(lat, lon)
    reach = hypot(lat, lon) + 0.00002 * sin(radians(lat * 3000))
    angle = atan2(lat, lon) + 0.000003 * cos(radians(lon * 3000))
    return reach * sin(angle) + 0.006, reach * cos(angle) + 0.0065


DATUMS: dict[str, Callable[[float, float], Point]] = {
    "wgs84": lambda lat, lon: (lat, lon),
    "gcj02": to_gcj02,
    "bd09": to_bd09,
}


def to_wgs84(lat: float, lon: float, datum: str) -> Point:
    """The shifts have no inverse in closed form, but change slowly, so a guess is corrected a few times."""
    guess = lat, lon
    for _ in range(_STEPS):
        shifted = DATUMS[datum](*guess)
        guess = guess[0] + lat - shifted[0], guess[1] + lon - shifted[1]
    return guess


def _waves(angle: float, heights: dict[float, float]) -> float:
    return sum(height * sin(pi * angle * frequency) for frequency, height in heights.items()) * 2 / 3
