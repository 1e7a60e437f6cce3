"""What a reviewer can decide, and the checks on it: a slip here could take a plant off a list."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta

from geocordon.gis.access import Actor, Role, local_actor
from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer import Unit, find_unit
from geocordon.gis.language import _
from geocordon.gis.progress import Progress, silent
from geocordon.gis.registers.placing import Placement, placed
from geocordon.gis.registers.sites import Site, get_site, site_candidates
from geocordon.gis.resolver.result import Spot, Verification
from geocordon.gis.review.decisions import (
    Decision,
    Draft,
    Kind,
    history,
    last_decisions,
    read_decisions,
    record,
)
from geocordon.gis.review.pins import Pin, named, read_pin, units_at_pin

_DAYS_TO_ANSWER = 7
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
    seen: int | None = None,
) -> Decision:
    """Place a site in one of its candidates, by rank, or in any region; at a pin; or at a pin in either.

    `seen` is the site's number in `last_decisions` when you looked at it. A later decision is not replaced.
    """
    from geocordon.gis.resolver import Verifier

    actor = actor or local_actor()
    actor.require(Role.ANALYST)
    site = get_site(database, site_key)
    if candidate is not None:
        if region:
            raise GeocordonError(_("choose a candidate or a region, not both"))
        regions = {each.rank: each.region for each in site_candidates(database, site_key)}
        if (region := regions.get(candidate)) is None:
            raise GeocordonError(
                _(
                    "site {site_key} has {count} candidates, so none numbered {candidate}",
                    site_key=site_key,
                    count=len(regions),
                    candidate=candidate,
                )
            )
    read = Verifier(database).verify(site.address, site.country)
    return _recorded(
        database, draft_placement(database, site, read, region, pin, evidence)._replace(seen=seen), actor
    )


def mark_asked(
    database: Database,
    site_key: int,
    evidence: str = "",
    actor: Actor | None = None,
    *,
    due: date | None = None,
) -> Decision:
    """Record that the firm was asked where its plant is, and by when it should answer."""
    draft = draft_note(get_site(database, site_key), "asked", evidence)
    return _recorded(database, draft._replace(due=checked_due(due)), actor)


def checked_due(due: date | None = None) -> date:
    """Return the day to put in a new request."""
    if due and due < date.today():
        raise GeocordonError(_("the due date {due} has passed", due=due))
    return due or date.today() + timedelta(_DAYS_TO_ANSWER)


def withdraw(
    database: Database,
    site_key: int,
    evidence: str = "",
    actor: Actor | None = None,
    *,
    seen: int | None = None,
) -> Decision:
    """Let the address place the site again."""
    site = get_site(database, site_key)
    if site.status != "reviewed" and not site.reopened:
        raise GeocordonError(_("site {site_key} has no decision to withdraw", site_key=site_key))
    return _recorded(database, draft_note(site, "withdrawn", evidence)._replace(seen=seen), actor)


def undo(
    database: Database, keys: Sequence[int], actor: Actor | None = None, progress: Progress = silent
) -> list[Decision]:
    """Put each site back as it was before the decision with one of these numbers."""
    with database.begin() as connection:
        sites = [decision.site_key for decision in read_decisions(connection, keys=list(keys))]
        seen = last_decisions(database.within(connection), sites)  # first, so that nothing slips in between
        decisions = {decision.key: decision for decision in read_decisions(connection, keys=list(keys))}
    for key in keys:
        if key not in decisions:
            raise GeocordonError(_("there is no decision {key}", key=key))
        if not decisions[key].can_be_undone:
            raise GeocordonError(
                _(
                    "decision {key} cannot be undone: it is not the one that stands for {firm}",
                    key=key,
                    firm=decisions[key].firm,
                )
            )
    drafts = [
        Draft(each.site_key, "undone", "", seen[each.site_key], undoes=key) for key, each in decisions.items()
    ]
    return record(database, drafts, actor or local_actor(), progress)


def draft_note(site: Site, kind: Kind, evidence: str) -> Draft:
    if site.presence in ("former", "removed"):
        raise GeocordonError(
            _(
                "site {key} is a {presence} address of {id}, and is not screened",
                key=site.key,
                presence=site.presence,
                id=site.id,
            )
        )
    if len(evidence) > _LONGEST_EVIDENCE:
        raise GeocordonError(
            _("evidence is limited to {longest_evidence:,} characters", longest_evidence=_LONGEST_EVIDENCE)
        )
    return Draft(site.key, kind, evidence.replace("\x00", "").strip())


def draft_placement(
    database: Database, site: Site, read: Verification, region: str | None, pin: Pin | None, evidence: str
) -> Draft:
    draft = draft_note(site, "pin" if pin else "unit", evidence)
    if not region and not pin:
        raise GeocordonError(_("a decision needs a candidate, a region or a pin"))
    if not draft.evidence:
        raise GeocordonError(_("a decision needs evidence: say how you know"))
    unit = find_unit(database, region) if region else None
    spot = _checked_pin(database, read_pin(database, pin), unit, read) if pin else None
    result = placed(database, read, Placement(unit.key if unit else None, spot, "", datetime.now(UTC)))
    if result is None:
        raise GeocordonError(
            _("{region} is retired; choose the unit that the site is in today", region=region)
        )
    at_pin = f"{spot.lat:.5f}, {spot.lon:.5f} (±{spot.radius_km:.2g} km) in " if spot else ""
    return draft._replace(
        place=at_pin + result.standard_address,
        unit_key=unit.key if unit else None,
        address_led_there=read.status in ("verified", "corrected")
        and all(getattr(result, code) in ("", getattr(read, code)) for code in _CODES),
        **(spot._asdict() if spot else {}),
    )


def _recorded(database: Database, draft: Draft, actor: Actor | None) -> Decision:
    recorded = record(database, [draft], actor or local_actor())
    repeated = (
        each for each in history(database, draft.site_key) if each.can_be_undone and each.kind == draft.kind
    )
    return recorded[0] if recorded else next(repeated)


def _checked_pin(database: Database, pin: Spot, unit: Unit | None, read: Verification) -> Spot:
    where, near = named(pin), units_at_pin(database, pin)
    if not near:
        raise GeocordonError(_("{where} is at sea; latitude comes first", where=where))
    if unit and not any(unit.key in each.path or each.key in unit.path for each in near):
        raise GeocordonError(
            _(
                "{where} is in {chain}, not in {other_chain}",
                where=where,
                chain=near[0].chain,
                other_chain=unit.chain,
            )
        )
    if not unit and read.country_code and all(each.country != read.country_code for each in near):
        raise GeocordonError(
            _(
                "{where} is in {chain}, but the address is in {country_code}; if the pin is right, give"
                " the region {region} with it",
                where=where,
                chain=near[0].chain,
                country_code=read.country_code,
                region=near[0].region,
            )
        )
    return pin
