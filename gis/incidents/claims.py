"""What each incident's latest issued plan orders for today's sites, kept in the database for the border.

A list has only the periods that had not ended, and the sites that there were. A shipment may be of any day,
from any site.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from sqlalchemy import text

from geocordon.gis.database import Database, copy_rows, run
from geocordon.gis.incidents.holds import Hold, Holds
from geocordon.gis.incidents.listing import reached_sites
from geocordon.gis.incidents.plan import Plan
from geocordon.gis.incidents.standing import holds_from_json, holds_json
from geocordon.gis.incidents.store import Incident, list_incidents
from geocordon.gis.language import N_, _
from geocordon.gis.progress import Progress, silent
from geocordon.gis.registers.storage import hashed
from geocordon.gis.zones import snapshot
from geocordon.gis.zones.reasons import said_reason

type FirmKey = tuple[str, str]  # a register and an id

_STEP = N_("Applying the measures in force")
_FEW_SITES = 5000  # more are judged quicker with all the rest
_order = attrgetter("measure", "action", "starts", "ends", "verdict", "tier", "reliefs")


class Claim(NamedTuple):
    """A hold, with where it comes from."""

    hold: Hold
    incident: str
    reason: str
    site_key: int | None = None  # of the registered site that it is on
    address: str = ""


class _Set(NamedTuple):
    holds: Holds = ()
    reasons: tuple[tuple[str, str], ...] = ()  # of each hold, with its data


def catch_up(database: Database, progress: Progress = silent) -> object:
    """Derive the claims that are behind. Return what changes with any issued version and the gazetteer."""
    with database.begin() as connection:
        stamp, is_behind = run(connection, "incidents/claims_state").one()
    if is_behind:
        with snapshot(database, lock="geocordon.claim_basis") as frozen:
            derive_claims(frozen, progress)
    return stamp


def border_plan(database: Database, plan: Plan) -> Plan:
    """A zone counts for a firm in any of the user's registers, as it does for an address in none."""
    return plan if is_of_sample(database, plan.registers) else replace(plan, registers=())


def is_of_sample(database: Database, registers: Sequence[str]) -> bool:
    statement = text("SELECT true FROM geocordon.register WHERE is_sample AND name = ANY (:names)")
    if not registers:
        return False
    with database.begin() as connection:
        return bool(connection.scalar(statement, {"names": list(registers)}))


class StoredClaims:
    """Reads the claims of these issued incidents."""

    def __init__(self, database: Database, incidents: Sequence[Incident]) -> None:
        self._database = database
        self._names = {each.key: each.name for each in incidents}
        self._sets: dict[int, _Set] = {}

    def on_firms(self, firms: Collection[FirmKey]) -> dict[FirmKey, list[Claim]]:
        claims: dict[FirmKey, list[Claim]] = defaultdict(list)
        if not (firms and self._names):
            return claims
        with self._database.begin() as connection:
            rows = run(connection, "incidents/claims_of_firms", ids=[firm for _, firm in firms]).all()
            if unread := list({row.claim_key for row in rows}.difference(self._sets)):
                for key, holds, *reasons in run(connection, "incidents/claim_sets", keys=unread):
                    self._sets[key] = _Set(holds_from_json(holds), tuple(zip(*reasons, strict=True)))
        for register, firm, incident, site, address, key in rows:
            if name := self._names.get(incident):
                claims[register, firm] += [
                    Claim(hold, name, said_reason(*reason), site, address)
                    for hold, reason in zip(*self._sets[key], strict=True)
                ]
        return claims


def derive_claims(frozen: Database, progress: Progress) -> None:
    """`frozen` is a snapshot that holds the lock of the table claim_basis."""
    incidents = {each.key: each for each in list_incidents(frozen)}
    with frozen.begin() as connection:
        due = run(connection, "incidents/claims_due").all()
        changed = list(
            connection.scalars(
                text("SELECT DISTINCT site_key FROM geocordon.site_change WHERE NOT is_judged")
            )
        )
        behind = [each for each in due if changed or not each.is_met]
        for done, each in enumerate(behind):
            progress(_(_STEP), done, len(behind))
            sites = changed if each.is_met and len(changed) <= _FEW_SITES else None
            _store(frozen, each.incident_key, sites, _derive(frozen, incidents[each.incident_key], sites))
            progress(_(_STEP), done + 1, len(behind))
        run(connection, "incidents/claims_settle")


def _derive(frozen: Database, incident: Incident, sites: list[int] | None) -> dict[int, _Set]:
    assert incident.issued_plan
    plan = border_plan(frozen, incident.issued_plan)
    with frozen.begin() as connection:
        listed = run(connection, "incidents/claims_listed", incident=incident.key, sites=sites).all()
        of_sites = text(
            "SELECT DISTINCT location_key FROM geocordon.site WHERE key = ANY (CAST(:sites AS bigint[]))"
        )
        locations = sites and list(connection.scalars(of_sites, {"sites": sites}))
    wanted = set(sites or ())
    sets = {
        site.site_key: _Set(
            reached.holds, tuple((each.reason, each.reason_data) for each in reached.judgements)
        )
        for site, reached in reached_sites(frozen, plan, date.today(), locations)
        if not wanted or site.site_key in wanted
    }
    for site, version, document, first_day, last_day in listed:
        known, holds = sets.get(site, _Set()), holds_from_json(document)
        words = N_("It is on version %1$s of the list, which holds until the next is issued.")
        lost = [hold for hold in holds if _order(hold) not in map(_order, known.holds)]
        if last_day:
            words = N_("It was on version %1$s of the list on that day.")
            lost = [cut for hold in lost if (cut := _within(hold, first_day, last_day))]
        reason = words.replace("%1$s", str(version)), json.dumps([[words, str(version)]])
        sets[site] = _Set((*known.holds, *lost), (*known.reasons, *[reason] * len(lost)))
    return {site: found for site, found in sets.items() if found.holds}


def _within(hold: Hold, first_day: date, last_day: date) -> Hold | None:
    starts, ends = max(hold.starts, first_day), min(hold.ends or date.max, last_day)
    return replace(hold, starts=starts, ends=ends, until=ends) if starts <= ends else None


def _store(frozen: Database, incident: int, sites: list[int] | None, sets: dict[int, _Set]) -> None:
    """Sets are never deleted, since a check that is under way may yet read one."""

    @cache
    def key_of(found: _Set) -> int:
        return hashed(holds_json(found.holds) + repr(found.reasons))

    rows = [(site, incident, key_of(found)) for site, found in sets.items()]
    new = dict(zip((row[2] for row in rows), sets.values(), strict=True))
    with frozen.begin() as connection:
        stored = text("SELECT key FROM geocordon.claim_set WHERE key = ANY (CAST(:keys AS bigint[]))")
        for key in connection.scalars(stored, {"keys": list(new)}):
            del new[key]
        added = (
            (key, holds_json(holds), *map(list, zip(*reasons, strict=True)))
            for key, (holds, reasons) in new.items()
        )
        copy_rows(connection, "geocordon.claim_set", ("key", "holds", "reasons", "reason_data"), added)
        outdated = text(
            "DELETE FROM geocordon.site_claim WHERE incident_key = :incident"
            " AND (CAST(:sites AS bigint[]) IS NULL OR site_key = ANY (CAST(:sites AS bigint[])))"
        )
        connection.execute(outdated, {"incident": incident, "sites": sites})
        copy_rows(connection, "geocordon.site_claim", ("site_key", "incident_key", "claim_key"), rows)
