"""What sites are reviewed for: a zone, or an incident's list with its own registers and measures."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from geocordon.gis.database import Database, run
from geocordon.gis.incidents import Incident, Listing, list_incidents, periods_of
from geocordon.gis.incidents.listing import make_listing
from geocordon.gis.registers.storage import register_keys
from geocordon.gis.zones import Zone, snapshot, to_json

type Target = Zone | Listing


class Listed(NamedTuple):
    site_key: int
    verdict: str
    tier: str
    share: float


def incident_target(database: Database, incident: Incident, measure: str = "") -> Listing:
    """Return the list that the incident's draft gives now, under all its measures or under one."""
    plan = (
        replace(incident.plan, measures=tuple(periods_of(incident.plan, measure)))
        if measure
        else incident.plan
    )
    with snapshot(database) as frozen:
        return make_listing(frozen, incident.name, plan)


def registers_of(database: Database, target: Target | None, registers: Sequence[str]) -> list[str]:
    if isinstance(target, Listing):
        return list(target.basis.registers)
    with database.begin() as connection:
        return list(register_keys(connection, registers))


def listed_sites(database: Database, target: Target, registers: Sequence[str]) -> list[Listed]:
    if isinstance(target, Listing):
        return [Listed(row.site_key, row.verdict, row.tier, row.share) for row in target.rows]
    with database.begin() as connection:
        found = run(connection, "review/listed", zone=to_json(target), registers=list(registers))
        return [Listed(*row) for row in found]


def verdicts(
    database: Database, site_keys: Sequence[int], target: Target, registers: Sequence[str] = ()
) -> dict[int, str]:
    """Return the verdict on each of these sites that is screened."""
    names = registers_of(database, target, registers)
    listed = {each.site_key: each.verdict for each in listed_sites(database, target, names)}
    with database.begin() as connection:
        screened = run(connection, "review/screened", registers=names, sites=list(site_keys)).scalars()
        return {key: listed.get(key, "outside") for key in screened}


def incident_verdicts(database: Database, site_keys: Sequence[int]) -> dict[str, dict[int, str]]:
    """Return the sites' verdicts in each incident that screens any of them and has not ended."""
    found = {
        incident.name: verdicts(database, site_keys, incident_target(database, incident))
        for incident in list_incidents(database)
        if site_keys and incident.plan.current(date.today())
    }
    return {name: by_site for name, by_site in found.items() if by_site}
