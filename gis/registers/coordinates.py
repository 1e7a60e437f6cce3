"""Reading coordinates as people type them."""

import re

from geocordon.gis.resolver.result import Spot

# Publishers often give the point of a gate, a village or a geocoder's guess, however many decimals it has.
_LEAST_RADIUS_KM = 2.0
_KM_A_DEGREE = 111.32
_LONGEST = 100

_WKT = re.compile(r"point\s*\(\s*(\S+)\s+(\S+?)\s*\)", re.IGNORECASE)
_SEPARATORS = tuple(map(re.compile, (r"[;/]", r",\s", r"(?<=[NSns])[\s,]*(?=\d)", r",", r"\s+")))
_NUMBER = r"(\d+(?:[.,]\d+)?)"
_ANGLE = re.compile(
    rf"([NSEW+-]?)\s*{_NUMBER}(?:[°º\s]+{_NUMBER}(?:['′’\s]+{_NUMBER})?)?[°º'′’\"″”\s]*([NSEW]?)",
    re.IGNORECASE,
)


def read_point(text: str, least_radius_km: float = _LEAST_RADIUS_KM) -> Spot | None:
    """Return latitude and longitude in the order given, in range or not, with a radius for their digits."""
    if len(text) > _LONGEST:
        return None
    text = _WKT.sub(r"\2; \1", text).replace("−", "-").strip("()[] ")
    for separator in _SEPARATORS:
        halves = separator.split(text)
        if len(halves) == 2 and (lat := _angle(halves[0])) and (lon := _angle(halves[1])):
            return Spot(lat[0], lon[0], max(least_radius_km, _KM_A_DEGREE * min(lat[1], lon[1])))
    return None


def is_on_earth(lat: float, lon: float) -> bool:
    return abs(lat) <= 90 and abs(lon) <= 180


def _angle(text: str) -> tuple[float, float] | None:
    """Return the degrees, and the size of the last digit's step."""
    found = _ANGLE.fullmatch(text.strip())
    if not found:
        return None
    before, *numbers, after = found.groups()
    parts = [number.replace(",", ".") for number in numbers if number]
    degrees = sum(float(part) / 60**place for place, part in enumerate(parts))
    step = 10 ** -len(parts[-1].partition(".")[2]) / 60 ** (len(parts) - 1)
    return (-degrees if set((before + after).upper()) & set("-SW") else degrees), step
