"""A second opinion from an outside geocoder. It proposes pins and changes nothing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from geopy.distance import great_circle

from geocordon.data.countries import NAMES
from geocordon.data.folding import fold
from geocordon.gis import audit
from geocordon.gis.access import Actor, Role, local_actor
from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import _
from geocordon.gis.registers.coordinate_check import agreeing_candidates
from geocordon.gis.registers.sites import Site, get_site
from geocordon.gis.resolver.result import Spot, Verification
from geocordon.gis.review.pins import PIN_RADIUS_KM, read_pin, units_at_pin
from geocordon.gis.review.services import Answer, Client, Service

MOST_SITES = 500  # the public services do not allow bulk geocoding
_WIDEST_SITE_KM = 1.0
_LONGEST_QUERY = 500


class Opinion(NamedTuple):
    site_key: int
    outcome: str  # agrees, country only, contradicts, unchecked, ambiguous, partial, no match or not a plant
    pin: Spot | None  # proposed only for one building that the address does not speak against
    detail: str


def second_opinion(
    database: Database,
    site_keys: Sequence[int],
    service: str,
    *,
    url: str | None = None,
    actor: Actor | None = None,
) -> Iterator[Opinion]:
    """Send the sites' addresses, but not their names, to a geocoder. A refusal ends the run."""
    if len(site_keys) > MOST_SITES:
        raise GeocordonError(
            _("a second opinion is for at most {most_sites} sites at a time", most_sites=MOST_SITES)
        )
    sites = [get_site(database, key) for key in site_keys]
    yield from opinions(database, sites, Client(database, service, url), actor or local_actor())


def opinions(database: Database, sites: Sequence[Site], client: Client, actor: Actor) -> Iterator[Opinion]:
    from geocordon.gis.resolver import Verifier

    actor.require(Role.ANALYST)
    with database.begin() as connection:
        audit.record(
            connection, actor, "review opinion", client.name, {"sites": [site.key for site in sites]}
        )
    verifier = Verifier(database)
    for site in sites:
        if site.site_type != "plant":
            yield Opinion(
                site.key, "not a plant", None, f"a pin at its {site.site_type} would clear its plant"
            )
        elif not fold(site.address) or not (answers := client.answers(query := _query(site))):
            yield Opinion(site.key, "no match", None, "")
        else:
            pins = [_pin(database, client.service, answer, query) for answer in answers]
            read = verifier.verify(site.address, site.country)
            yield Opinion(site.key, *_judged(database, read, answers[0].address, pins))


def _query(site: Site) -> str:
    address, country = site.address[:_LONGEST_QUERY], NAMES.get(site.country_code, "")
    return address if fold(address).endswith(fold(country)) else f"{address}, {country}"


def _pin(database: Database, service: Service, answer: Answer, query: str) -> Spot | None:
    if not service.is_house(answer.fields, query):
        return None
    point = answer.lat, answer.lon
    reach = max((great_circle(point, corner).km for corner in service.corners(answer.fields)), default=0)
    if reach > _WIDEST_SITE_KM:
        return None
    pin = Spot(*point, round(PIN_RADIUS_KM + reach, 2))
    return pin if service.is_wgs84 else read_pin(database, pin)


def _judged(
    database: Database, read: Verification, found: str, pins: list[Spot | None]
) -> tuple[str, Spot | None, str]:
    if (best := pins[0]) is None:
        return "partial", None, f"it found only {found}"
    units = units_at_pin(database, best)
    detail = f"{found}, which is {f'in {units[0].chain}' if units else 'at sea'}"
    houses = {at: pin for at, pin in enumerate(pins) if pin}
    allowed = agreeing_candidates(database, [read] * len(pins), houses)
    if 0 not in allowed or not units:
        return "contradicts" if read.candidates else "unchecked", None, detail
    if any(great_circle(best[:2], houses[at][:2]).km > best.radius_km for at in allowed):
        return "ambiguous", None, f"{detail}, and another building elsewhere"
    return "country only" if read.status == "unresolved" else "agrees", best, detail
