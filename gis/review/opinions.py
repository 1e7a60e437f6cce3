"""A second opinion from an outside geocoder. It proposes pins and changes nothing."""

import json
import time
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from filelock import FileLock

from geocordon.data.countries import NAMES
from geocordon.data.folding import fold
from geocordon.gis import audit
from geocordon.gis.access import Actor, Role, local_actor
from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer import get_units
from geocordon.gis.registers.coordinate_check import agreeing_candidates
from geocordon.gis.registers.nearby import units_near
from geocordon.gis.registers.sites import Site, get_site
from geocordon.gis.registers.storage import hashed
from geocordon.gis.resolver.result import Spot, Verification
from geocordon.gis.review.services import SERVICES, geocoder
from geocordon.gis.tables import atomic_output

MOST_SITES = 500  # the public services do not allow bulk geocoding
_RADIUS_KM = 1.0  # an answer may be the middle of a street
_LONGEST_QUERY = 500


class Opinion(NamedTuple):
    site_key: int
    outcome: str  # agrees, country only, contradicts, unchecked, partial or no match
    pin: Spot | None  # proposed only where the address does not speak against it
    detail: str


class _Answer(NamedTuple):
    lat: float
    lon: float
    address: str
    is_partial: bool


def second_opinion(
    database: Database,
    site_keys: Sequence[int],
    service: str,
    *,
    url: str | None = None,
    actor: Actor | None = None,
) -> Iterator[Opinion]:
    """Send the sites' addresses, but not their names, to a geocoder. A refusal ends the run."""
    from geocordon.gis.resolver import Verifier

    actor = actor or local_actor()
    actor.require(Role.ANALYST)
    if service not in SERVICES:
        raise GeocordonError(f"there is no service {service!r}; there are: {', '.join(SERVICES)}")
    if len(site_keys) > MOST_SITES:
        raise GeocordonError(f"a second opinion is for at most {MOST_SITES} sites at a time")
    sites = [get_site(database, key) for key in site_keys]
    client, verifier = _Client(database, service, url), Verifier(database)
    with database.begin() as connection:
        audit.record(connection, actor, "review opinion", service, {"sites": list(site_keys)})
    for site in sites:
        answer = client.answer(_query(site)) if fold(site.address) else None
        yield _opinion(database, site.key, verifier.verify(site.address, site.country), answer)


def _query(site: Site) -> str:
    address, country = site.address[:_LONGEST_QUERY], NAMES.get(site.country_code, "")
    return address if fold(address).endswith(fold(country)) else f"{address}, {country}"


def _opinion(database: Database, key: int, read: Verification, answer: _Answer | None) -> Opinion:
    if answer is None:
        return Opinion(key, "no match", None, "")
    if answer.is_partial:
        return Opinion(key, "partial", None, f"it found only {answer.address}")
    pin = Spot(answer.lat, answer.lon, _RADIUS_KM)
    units = get_units(database, [near.key for near in units_near(database, [pin])[0]])
    detail = f"{answer.address}, which is {f'in {units[0].chain}' if units else 'at sea'}"
    if not agreeing_candidates(database, [read], {0: pin}):
        return Opinion(key, "contradicts" if read.candidates else "unchecked", None, detail)
    return Opinion(key, "country only" if read.status == "unresolved" else "agrees", pin, detail)


class _Client:
    """Keeps to a service's rate across processes, and remembers its answers where its terms allow."""

    def __init__(self, database: Database, name: str, url: str | None) -> None:
        self.name, self.url, self.service = name, url, SERVICES[name]
        self.geocoder = geocoder(name, url)
        self.folder = database.folder("cache/opinions")

    def answer(self, query: str) -> _Answer | None:
        kept = self.folder / f"{hashed(f'{self.name} {self.url} {query}')}.json"
        if kept.exists():
            fields = json.loads(kept.read_text(encoding="utf-8"))
            return _Answer(*fields) if fields else None
        found = self.request(query)
        answer = None
        if found is not None:
            is_partial = self.service.is_partial(found.raw)
            answer = _Answer(found.latitude, found.longitude, found.address, is_partial)
        if self.service.may_store:
            with atomic_output(kept) as draft:
                draft.write_text(json.dumps(answer), encoding="utf-8")
        return answer

    def request(self, query: str) -> Any:
        from geopy import exc

        with FileLock(self.folder / f"{self.name}.lock"):
            try:
                return self.geocoder.geocode(query)
            except exc.GeocoderQuotaExceeded:
                raise GeocordonError(
                    f"{self.name}'s quota is used up, so nothing more was sent; try later"
                ) from None
            except exc.GeopyError as error:
                # The error's own text can hold the URL, and with it the API key.
                cause = type(error).__name__.removeprefix("Geocoder")
                raise GeocordonError(
                    f"{self.name} gave no answer ({cause}), so nothing more was sent"
                ) from None
            finally:
                time.sleep(self.service.seconds_between)
