"""Pins as people give them. A pin can clear a site, so it is never finer than its source."""

import re
from collections.abc import Sequence

from geopy.distance import great_circle

from geocordon.data.folding import fold
from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer import Unit, get_units
from geocordon.gis.language import _
from geocordon.gis.registers.coordinates import is_on_earth, read_point
from geocordon.gis.registers.nearby import units_near
from geocordon.gis.resolver.result import Spot
from geocordon.gis.review.datums import DATUMS, SHIFTED_COUNTRIES, to_wgs84

Pin = str | Sequence[float]
"""Latitude and longitude, and perhaps a radius in kilometres. As text, it may end in its datum."""

PIN_RADIUS_KM = 0.2
_WIDEST_KM = 50
_PIXELS_OF_A_CLICK = 5
_LONGEST = 120
_SOURCES = {"gps": "wgs84", "amap": "gcj02", "tencent": "gcj02", "baidu": "bd09"}
_DATUM = re.compile(rf"[\s,;(]*(wgs[ -]?84|gcj[ -]?02|bd[ -]?09|{'|'.join(_SOURCES)})\)?$", re.IGNORECASE)
_RADIUS = re.compile(r"(.+?)[\s,;±]+(\d+(?:\.\d+)?) ?(km|m)", re.IGNORECASE)


def read_pin(database: Database, pin: Pin) -> Spot:
    """Return the circle, in WGS 84, that holds the place whichever map it may have been read from."""
    spot, datum = (
        _as_typed(pin) if isinstance(pin, str) else (Spot(*(*map(float, pin), PIN_RADIUS_KM)[:3]), "")
    )
    if not is_on_earth(spot.lat, spot.lon):
        raise GeocordonError(_("{spot} is not on earth; latitude comes first", spot=named(spot)))
    if not 0 < spot.radius_km <= _WIDEST_KM:
        raise GeocordonError(
            _(
                "{spot} must be exact to {widest_km} km; give more decimals, zoom in, or give a region",
                spot=named(spot),
                widest_km=_WIDEST_KM,
            )
        )
    # The shift can put a plant on the coast out at sea.
    near = units_at_pin(database, spot._replace(radius_km=2))
    if datum == "wgs84" or not any(unit.country in SHIFTED_COUNTRIES for unit in near):
        return spot
    readings = [to_wgs84(spot.lat, spot.lon, each) for each in ([datum] if datum else DATUMS)]
    lat, lon = ((min(values) + max(values)) / 2 for values in zip(*readings, strict=True))
    spread = max(great_circle((lat, lon), reading).km for reading in readings)
    return Spot(round(lat, 6), round(lon, 6), round(spot.radius_km + spread, 3))


def clicked_pin(lat: float, lon: float, km_a_pixel: float) -> Spot:
    return Spot(lat, lon, round(max(PIN_RADIUS_KM, km_a_pixel * _PIXELS_OF_A_CLICK), 2))


def units_at_pin(database: Database, pin: Spot) -> list[Unit]:
    """Return the deepest units that the pin's circle touches, those that hold its middle first."""
    return get_units(database, [each.key for each in units_near(database, [pin], whole_circle=True)[0]])


def pin_text(pin: Spot) -> str:
    """Return the words that `read_pin` takes for exactly this circle."""
    return f"{pin.lat:.5f},{pin.lon:.5f},{pin.radius_km:g},WGS84"


def named(pin: Spot) -> str:
    return _("the pin {lat:g}, {lon:g}", lat=pin.lat, lon=pin.lon)


def _as_typed(pin: str) -> tuple[Spot, str]:
    text, datum = pin.strip()[:_LONGEST].replace("，", ","), ""
    if said := _DATUM.search(text):
        text, datum = text[: said.start()], _SOURCES.get(fold(said[1]), fold(said[1]))
    if (with_unit := _RADIUS.fullmatch(text)) and (point := read_point(with_unit[1])):
        return point._replace(
            radius_km=float(with_unit[2]) / (1 if fold(with_unit[3]) == "km" else 1000)
        ), datum
    if point := read_point(text, least_radius_km=PIN_RADIUS_KM):
        return point, datum
    try:
        lat, lon, radius_km = map(float, text.split(","))
    except ValueError:
        raise GeocordonError(_("a pin is LAT,LON or LAT,LON,KM, not {pin!r}", pin=pin[:60])) from None
    return Spot(lat, lon, radius_km), datum
