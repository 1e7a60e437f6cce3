"""Outside geocoders: their terms, and what their answers mean."""

import os
from collections.abc import Callable
from importlib.metadata import version
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from geocordon.gis.errors import GeocordonError

_TIMEOUT_SECONDS = 15
_WIDEST_DEGREES = 0.015  # of the box around a street or a plant; a town's is wider


class Service(NamedTuple):
    seconds_between: float
    may_store: bool
    credit: str
    is_partial: Callable[[dict[str, Any]], bool]  # the answer is not a street or a building


def _google_is_partial(answer: dict[str, Any]) -> bool:
    return bool(answer.get("partial_match")) or answer["geometry"].get("location_type") == "APPROXIMATE"


def _nominatim_is_partial(answer: dict[str, Any]) -> bool:
    south, north, west, east = map(float, answer["boundingbox"])
    return max(north - south, east - west) > _WIDEST_DEGREES


def _photon_is_partial(answer: dict[str, Any]) -> bool:
    return answer["properties"].get("type") not in ("house", "street")


_OPEN_STREET_MAP = "© OpenStreetMap contributors (ODbL)"

SERVICES = {
    "google": Service(
        0.05, False, "Google Maps, whose terms do not let you keep these coordinates", _google_is_partial
    ),
    "nominatim": Service(1.0, True, _OPEN_STREET_MAP, _nominatim_is_partial),
    "photon": Service(1.0, True, _OPEN_STREET_MAP, _photon_is_partial),
}


def geocoder(service: str, url: str | None) -> Any:
    """Return geopy's client for the public service, or for a server of that kind at `url`."""
    from geopy.geocoders import get_geocoder_for_service

    options: dict[str, object] = {
        "user_agent": f"geocordon/{version('geocordon')}",
        "timeout": _TIMEOUT_SECONDS,
    }
    if url:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.netloc:
            raise GeocordonError(f"a geocoder's URL starts with http:// or https://, unlike {url}")
        options |= {"scheme": parts.scheme, "domain": parts.netloc + parts.path.rstrip("/")}
    if service == "google":
        if not (key := os.environ.get("GEOCORDON_GOOGLE_KEY")):
            raise GeocordonError("Google needs an API key in GEOCORDON_GOOGLE_KEY")
        options["api_key"] = key
    return get_geocoder_for_service(service)(**options)
