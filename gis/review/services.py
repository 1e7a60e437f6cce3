"""Outside geocoders: their terms, what their answers mean, and asking them."""

import json
import os
import re
import time
import unicodedata
from collections.abc import Callable, Mapping
from importlib.metadata import version
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from filelock import FileLock
from rapidfuzz.fuzz import partial_ratio

from geocordon.data.folding import fold
from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import _
from geocordon.gis.registers.storage import hashed
from geocordon.gis.tables import atomic_output

_TIMEOUT_SECONDS = 15
_ANSWERS = 5
_SAME_STREET = 80  # per cent
_OPEN_STREET_MAP = "© OpenStreetMap contributors (ODbL)"

Fields = Mapping[str, Any]
Corners = list[tuple[float, float]]


class Answer(NamedTuple):
    lat: float
    lon: float
    address: str
    fields: Fields  # the service's own


class Service(NamedTuple):
    host: str  # of the public service
    seconds_between: float
    may_store: bool
    credit: str
    options: Fields
    is_house: Callable[[Fields, str], bool]  # whether an answer is the very building that was asked for
    corners: Callable[[Fields], Corners] = lambda fields: []  # of what was found
    is_wgs84: bool = True  # in China too


def _google_is_house(fields: Fields, query: str) -> bool:
    """GEOMETRIC_CENTER is the middle of a road or an area, and RANGE_INTERPOLATED a guess along a road."""
    return fields["geometry"].get("location_type") == "ROOFTOP" and not fields.get("partial_match")


def _nominatim_is_house(fields: Fields, query: str) -> bool:
    """A bus stop has the rank of a house, and one stretch of a road the box of one. Neither has a number."""
    is_interpolated = (fields.get("class"), fields.get("type"), fields.get("osm_type")) == (
        "place",
        "house",
        "way",
    )
    if number := fields.get("address", {}).get("house_number"):
        return _has_number(query, number) and not is_interpolated
    return fields.get("class") == "building"


def _nominatim_corners(fields: Fields) -> Corners:
    south, north, west, east = map(float, fields["boundingbox"])
    return [(south, west), (north, east)]


def _photon_is_house(fields: Fields, query: str) -> bool:
    """Photon calls every point of interest a house, and offers the nearest spelling for what it lacks."""
    found = fields["properties"]
    street = fold(found.get("street", ""))  # none where houses are numbered by block
    return (
        found.get("type") == "house"
        and _has_number(query, found.get("housenumber", ""))
        and (not street or partial_ratio(street, fold(query)) >= _SAME_STREET)
    )


def _photon_corners(fields: Fields) -> Corners:
    extent = fields["properties"].get("extent", [])
    return list(zip(extent[1::2], extent[::2], strict=True))


def _has_number(query: str, house_number: str) -> bool:
    asked, found = (
        set(re.findall(r"\d+", unicodedata.normalize("NFKC", each))) for each in (query, house_number)
    )
    return bool(found) and found <= asked


SERVICES = {
    "google": Service(
        "maps.googleapis.com",
        0.05,
        False,
        "Google Maps, whose terms do not let you keep these coordinates",
        {},
        _google_is_house,
        is_wgs84=False,
    ),
    "nominatim": Service(
        "nominatim.openstreetmap.org",
        1.0,
        True,
        _OPEN_STREET_MAP,
        {"limit": _ANSWERS, "addressdetails": True},
        _nominatim_is_house,
        _nominatim_corners,
    ),
    "photon": Service(
        "photon.komoot.io",
        1.0,
        True,
        _OPEN_STREET_MAP,
        {"limit": _ANSWERS},
        _photon_is_house,
        _photon_corners,
    ),
}


class Client:
    """Keeps to a service's rate across processes, and remembers its answers where its terms allow."""

    def __init__(self, database: Database, name: str, url: str | None, *, pauses: bool = True) -> None:
        if name not in SERVICES:
            raise GeocordonError(
                _(
                    "there is no service {name!r}; there are: {services}",
                    name=name,
                    services=", ".join(SERVICES),
                )
            )
        self.name, self.service, self._url = name, SERVICES[name], url
        self._pause = self.service.seconds_between if pauses else 0
        self._geocoder = _geocoder(name, url)
        self._folder = database.folder("cache/geocoders")

    def answers(self, query: str) -> list[Answer]:
        kept = self._folder / f"{hashed(f'{self.name} {self._url} {query}')}.json"
        if kept.exists():
            return [Answer(*each) for each in json.loads(kept.read_text(encoding="utf-8"))]
        answers = [Answer(it.latitude, it.longitude, it.address, it.raw) for it in self._request(query) or ()]
        if self.service.may_store:
            with atomic_output(kept) as draft:
                draft.write_text(json.dumps(answers), encoding="utf-8")
        return answers

    def _request(self, query: str) -> Any:
        from geopy import exc

        with FileLock(self._folder / f"{self.name}.lock"):
            try:
                return self._geocoder.geocode(query, exactly_one=False, **self.service.options)
            except exc.GeocoderQuotaExceeded:
                raise GeocordonError(
                    _("{name}'s quota is used up, so nothing more was sent; try later", name=self.name)
                ) from None
            except exc.GeopyError as error:
                # The error's own text can hold the URL, and with it the API key.
                cause = type(error).__name__.removeprefix("Geocoder")
                raise GeocordonError(
                    _(
                        "{name} gave no answer ({cause}), so nothing more was sent",
                        name=self.name,
                        cause=cause,
                    )
                ) from None
            except LookupError, TypeError, AttributeError:
                raise GeocordonError(_("the server does not answer as {name} does", name=self.name)) from None
            finally:
                time.sleep(self._pause)


def _geocoder(service: str, url: str | None) -> Any:
    """Return geopy's client for the public service, or for a server of that kind at `url`."""
    from geopy.geocoders import get_geocoder_for_service

    options: dict[str, object] = {
        "user_agent": f"geocordon/{version('geocordon')}",
        "timeout": _TIMEOUT_SECONDS,
    }
    if url:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.netloc:
            raise GeocordonError(_("a geocoder's URL starts with http:// or https://, unlike {url}", url=url))
        options |= {"scheme": parts.scheme, "domain": parts.netloc + parts.path.rstrip("/")}
    if service == "google":
        if not (key := os.environ.get("GEOCORDON_GOOGLE_KEY")):
            raise GeocordonError(_("Google needs an API key in GEOCORDON_GOOGLE_KEY"))
        options["api_key"] = key
    return get_geocoder_for_service(service)(**options)
