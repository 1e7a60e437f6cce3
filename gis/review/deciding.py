"""What a reviewer can decide, and the checks on it: a slip here could take a plant off a list."""

from collections.abc import Sequence
from datetime import UTC, datetime

from geocordon.gis.access import Actor, Role, local_actor
from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer import Unit, find_unit, get_units
from geocordon.gis.registers.coordinates import is_on_earth, read_point
from geocordon.gis.registers.nearby import units_near
from geocordon.gis.registers.placing import Placement, placed
from geocordon.gis.registers.sites import Site, get_site, site_candidates
from geocordon.gis.resolver.result import Spot, Verification
from geocordon.gis.review.decisions import Decision, Draft, Kind, history, record

Pin = str | Sequence[float]
"""Latitude and longitude, and perhaps a radius in kilometres, as numbers or as typed."""

_PIN_RADIUS_KM = 0.2
_WIDEST_PIN_KM = 50
_LONGEST_EVIDENCE = 4000
_CODES = ("country_code", "level1_code", "level2_code", "level3_code")


def decide(
    database: Database,
    site_key: int,
    *,
    candidate: int | None = None,
    region: str | None = None,
    pin: Pin | None = None,
    evidence: str,
    actor: Actor | None = None,
) -> Decision:
    """Place a site in one of its candidates, by rank, or in any region; at a pin; or at a pin in either."""
    from geocordon.gis.resolver import Verifier

    actor = actor or local_actor()
    actor.require(Role.ANALYST)
    site = get_site(database, site_key)
    if candidate is not None:
        if region:
            raise GeocordonError("choose a candidate or a region, not both")
        regions = {each.rank: each.region for each in site_candidates(database, site_key)}
        if (region := regions.get(candidate)) is None:
            raise GeocordonError(
                f"site {site_key} has {len(regions)} candidates, so none numbered {candidate}"
            )
    read = Verifier(database).verify(site.address, site.country)
    return _recorded(database, draft_placement(database, site, read, region, pin, evidence), actor)


def mark_asked(database: Database, site_key: int, evidence: str = "", actor: Actor | None = None) -> Decision:
    """Record that the firm was asked where its plant is."""
    return _recorded(database, draft_note(get_site(database, site_key), "asked", evidence), actor)


def withdraw(database: Database, site_key: int, evidence: str = "", actor: Actor | None = None) -> Decision:
    """Let the address place the site again."""
    site = get_site(database, site_key)
    if site.status != "reviewed":
        raise GeocordonError(f"site {site_key} has no decision to withdraw")
    return _recorded(database, draft_note(site, "withdrawn", evidence), actor)


def draft_note(site: Site, kind: Kind, evidence: str) -> Draft:
    if site.presence in ("former", "removed"):
        raise GeocordonError(
            f"site {site.key} is a {site.presence} address of {site.id}, and is not screened"
        )
    if len(evidence) > _LONGEST_EVIDENCE:
        raise GeocordonError(f"evidence is limited to {_LONGEST_EVIDENCE:,} characters")
    return Draft(site.key, kind, evidence.replace("\x00", "").strip())


def draft_placement(
    database: Database, site: Site, read: Verification, region: str | None, pin: Pin | None, evidence: str
) -> Draft:
    draft = draft_note(site, "pin" if pin else "unit", evidence)
    if not region and not pin:
        raise GeocordonError("a decision needs a candidate, a region or a pin")
    if not draft.evidence:
        raise GeocordonError("a decision needs evidence: say how you know")
    unit = find_unit(database, region) if region else None
    spot = _checked_pin(database, _spot(pin), unit, read) if pin else None
    result = placed(database, read, Placement(unit.key if unit else None, spot, "", datetime.now(UTC)))
    if result is None:
        raise GeocordonError(f"{region} is retired; choose the unit that the site is in today")
    at_pin = f"{spot.lat:.5f}, {spot.lon:.5f} in " if spot else ""
    return draft._replace(
        place=at_pin + result.standard_address,
        unit_key=unit.key if unit else None,
        address_led_there=read.status in ("verified", "corrected")
        and all(getattr(result, code) in ("", getattr(read, code)) for code in _CODES),
        **(spot._asdict() if spot else {}),
    )


def _recorded(database: Database, draft: Draft, actor: Actor | None) -> Decision:
    record(database, [draft], actor or local_actor())
    return [decision for decision in history(database, draft.site_key) if decision.kind == draft.kind][-1]


def _spot(pin: Pin) -> Spot:
    if not isinstance(pin, str):
        return Spot(*(*map(float, pin), _PIN_RADIUS_KM)[:3])
    if point := read_point(pin, least_radius_km=_PIN_RADIUS_KM):
        return point
    try:
        lat, lon, radius_km = map(float, pin.split(","))
    except ValueError:
        raise GeocordonError(f"a pin is LAT,LON or LAT,LON,KM, not {pin[:60]!r}") from None
    return Spot(lat, lon, radius_km)


def _checked_pin(database: Database, pin: Spot, unit: Unit | None, read: Verification) -> Spot:
    where = f"the pin {pin.lat:g}, {pin.lon:g}"
    if not is_on_earth(pin.lat, pin.lon):
        raise GeocordonError(f"{where} is not on earth; latitude comes first")
    if not 0 < pin.radius_km <= _WIDEST_PIN_KM:
        raise GeocordonError(f"{where} must be exact to {_WIDEST_PIN_KM} km; give more decimals, or a region")
    near = get_units(database, [each.key for each in units_near(database, [pin])[0]])
    if not near:
        raise GeocordonError(f"{where} is at sea; latitude comes first")
    if unit and not any(unit.key in each.path or each.key in unit.path for each in near):
        raise GeocordonError(f"{where} is in {near[0].chain}, not in {unit.chain}")
    if not unit and read.country_code and all(each.country != read.country_code for each in near):
        raise GeocordonError(
            f"{where} is in {near[0].chain}, but the address is in {read.country_code}; "
            f"if the pin is right, give the region {near[0].region} with it"
        )
    return pin
