"""Reading incidents and their issued versions."""

import json
from datetime import date, datetime
from typing import Literal, NamedTuple

from sqlalchemy import text

from geocordon.gis import audit
from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents.checking import checked_plan
from geocordon.gis.incidents.documents import loaded
from geocordon.gis.incidents.listing import LIST_COLUMNS, Basis, Listing, ListRow, Version, make_listing
from geocordon.gis.incidents.plan import Plan
from geocordon.gis.zones import Counts, snapshot
from geocordon.sql import query


class Incident(NamedTuple):
    key: int
    name: str
    plan: Plan  # the draft
    issued_plan: Plan | None
    version: int | None  # the latest issued
    revision: int
    editors: tuple[str, ...]  # since the last issue
    updated_at: datetime
    updated_by: str
    approved_at: datetime | None
    approved_by: str | None
    approver_signed_in: bool | None
    approved_digest: str | None

    @property
    def status(self) -> Literal["draft", "in force", "lifted"]:
        if self.issued_plan is None:
            return "draft"
        return "in force" if self.issued_plan.current(date.today()) else "lifted"

    @property
    def amended(self) -> bool:
        """Whether the draft differs from the issued plan."""
        return self.issued_plan not in (None, self.plan)


def list_incidents(database: Database) -> list[Incident]:
    """Return the incidents, the last touched first."""
    return _incidents(database, None)


def get_incident(database: Database, name: str) -> Incident:
    if found := _incidents(database, name.strip()):
        return found[0]
    known = ", ".join(incident.name for incident in list_incidents(database)[:20])
    raise GeocordonError(f'there is no incident named "{name}"' + (known and f"; there is {known}"))


def versions(database: Database, name: str) -> list[Version]:
    """Return an incident's issued versions, oldest first."""
    return _versions(database, get_incident(database, name), None)


def issued(database: Database, name: str, version: int | None = None) -> Listing:
    """Return an issued list, by default the latest."""
    incident = get_incident(database, name)
    if incident.version is None:
        raise GeocordonError(f"{incident.name} is a draft: issue it first, or export it with --draft")
    if version is not None and not 1 <= version <= incident.version:
        raise GeocordonError(f"{incident.name} has no version {version}; its latest is {incident.version}")
    [found] = _versions(database, incident, version or incident.version)
    statement = text(
        f"SELECT {', '.join(LIST_COLUMNS)}, CAST(calendar AS text) FROM geocordon.issued_row"
        " WHERE version_key = (SELECT key FROM geocordon.version"
        " WHERE incident_key = :key AND number = :number) ORDER BY key"
    )
    with database.begin() as connection:
        stored = connection.execute(statement, {"key": incident.key, "number": found.number})
        rows = [ListRow(*row) for row in stored]
    return Listing(incident.name, found.plan, rows, found.counts, found.basis, found.digest, found)


def preview(database: Database, name: str, plan: Plan | None = None) -> Listing:
    """Return the list that the draft, or a plan that is not saved, would give if it were issued now."""
    with snapshot(database) as frozen:
        if plan is not None:
            return make_listing(frozen, name, checked_plan(frozen, plan, Plan()))
        incident = get_incident(frozen, name)
        return make_listing(frozen, incident.name, incident.plan)


def audit_trail(database: Database, name: str) -> list[audit.Entry]:
    """Return who did what to an incident, newest first."""
    return audit.entries(database, audit_subject(get_incident(database, name).name))


def audit_subject(name: str) -> str:
    return f"incident {name}"


def _incidents(database: Database, name: str | None) -> list[Incident]:
    with database.begin() as connection:
        rows = connection.execute(text(query("incidents/incidents")), {"name": name}).all()
    return [
        Incident(
            key,
            found,
            loaded(Plan, plan),
            last and loaded(Plan, last),
            version,
            revision,
            tuple(editors),
            *rest,
        )
        for key, found, plan, last, version, revision, editors, *rest in rows
    ]


def _versions(database: Database, incident: Incident, number: int | None) -> list[Version]:
    with database.begin() as connection:
        rows = connection.execute(text(query("incidents/versions")), {"key": incident.key, "number": number})
        return [
            Version._make(
                [*head, loaded(Plan, plan), Counts(**json.loads(counts)), loaded(Basis, basis), sources]
            )
            for *head, plan, counts, basis, sources in rows
        ]
