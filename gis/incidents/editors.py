"""Who has had a hand in a list: those who edited its plan, and those whose work on the data altered it."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from sqlalchemy import text

from geocordon.gis import audit
from geocordon.gis.database import Database, run
from geocordon.gis.incidents.changes import by_site, differing
from geocordon.gis.incidents.holds import Owner, Reach
from geocordon.gis.incidents.listing import screen_locations
from geocordon.gis.incidents.store import Incident, audit_subject, get_incident, issued, preview
from geocordon.gis.zones import snapshot


def alterations(database: Database, incident: Incident) -> dict[int, audit.Entry]:
    """Return, by key, the logged imports, reviews and so on that altered the list since its last version."""
    given: dict[str, object] = {
        "subject": audit_subject(incident.name),
        "registers": list(incident.plan.registers),
    }
    with database.begin() as connection:
        given["since"] = run(connection, "incidents/baseline", **given).scalar()
        changes = run(connection, "incidents/site_changes", **given).all()
        redrawn = run(connection, "incidents/gazetteer_changes", **given).all()
    keys = _touching_the_list(database, incident, changes) if changes else set()
    if redrawn:  # a new boundary changes verdicts and no site, so the list itself has to tell
        before = issued(database, incident.name) if incident.version else None
        pairs = differing(by_site(before), by_site(preview(database, incident.name)))
        countries = {row.country_code for _, row, _, _ in pairs}
        keys |= {key for key, country in redrawn if country in countries}
    return _entries(database, list(keys))


def audit_trail(database: Database, name: str) -> list[audit.Entry]:
    """Return who did what to an incident, and what else altered its lists, newest first."""
    with snapshot(database) as frozen:
        incident = get_incident(frozen, name)
        own = audit.entries(frozen, audit_subject(incident.name))
        earlier = [key for entry in own for key in entry.detail.pop("altered_by", ())]
        others = _entries(frozen, earlier) | alterations(frozen, incident)
    return sorted([*own, *others.values()], key=lambda entry: entry.at, reverse=True)


def as_it_stands(database: Database, incident: Incident) -> Incident:
    """Return the incident with no approver if its list is no longer the one that was approved."""
    if incident.approved_by and preview(database, incident.name).digest != incident.approved_digest:
        return incident._replace(approved_by=None)
    return incident


def _touching_the_list(database: Database, incident: Incident, changes: Sequence[Any]) -> set[int]:
    places = {place for each in changes for place in each.locations}
    today = date.today()
    reach = Reach(incident.plan, today, lambda zones: screen_locations(database, zones, (), list(places)))
    keys: set[int] = set()
    for key, locations, *owner in changes:
        holds = (hold for place in locations for hold in reach.of(place, "", Owner(*owner)).holds)
        if key not in keys and any(not hold.ended_before(today) for hold in holds):
            keys.add(key)
    return keys


def _entries(database: Database, keys: list[int]) -> dict[int, audit.Entry]:
    statement = text(
        f"SELECT key, {', '.join(audit.Entry._fields)} FROM geocordon.audit WHERE key = ANY (:keys)"
    )
    with database.begin() as connection:
        return {key: audit.Entry(*entry) for key, *entry in connection.execute(statement, {"keys": keys})}
