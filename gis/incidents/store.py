"""Reading incidents and their issued versions."""

import hashlib
import json
import tempfile
from datetime import date, datetime
from operator import attrgetter
from pathlib import Path
from typing import Literal, NamedTuple

from sqlalchemy import text

from geocordon.gis.database import Database, run
from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents.checking import checked_plan
from geocordon.gis.incidents.documents import loaded
from geocordon.gis.incidents.listing import STORED_COLUMNS, Basis, Listing, ListRow, Version, make_listing
from geocordon.gis.incidents.plan import Plan
from geocordon.gis.incidents.standing import holds_from_json
from geocordon.gis.language import _
from geocordon.gis.tables import write_table
from geocordon.gis.zones import Counts, snapshot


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
    def approval(self) -> str:
        """In words. Only `as_it_stands` can tell that one has lapsed."""
        if self.approved_by:
            return _("approved by {approved_by}", approved_by=self.approved_by)
        return _("approval lapsed") if self.approved_digest else ""

    @property
    def amended(self) -> bool:
        """Whether the draft differs from the issued plan."""
        return self.issued_plan not in (None, self.plan)


def list_incidents(database: Database) -> list[Incident]:
    """Return the incidents, the last touched first."""
    return _incidents(database, None)


def find_incident(database: Database, name: str) -> Incident | None:
    return next(iter(_incidents(database, name.strip())), None)


def get_incident(database: Database, name: str) -> Incident:
    if found := find_incident(database, name):
        return found
    known = ", ".join(incident.name for incident in list_incidents(database)[:20])
    raise GeocordonError(
        _('there is no incident named "{name}"', name=name) + (known and _("; there is {known}", known=known))
    )


def versions(database: Database, name: str) -> list[Version]:
    """Return an incident's issued versions, oldest first."""
    return _versions(database, get_incident(database, name), None)


def issued(database: Database, name: str, version: int | None = None) -> Listing:
    """Return an issued list, by default the latest."""
    incident = get_incident(database, name)
    if incident.version is None:
        raise GeocordonError(_("{name} is a draft: issue it first, or export the draft", name=incident.name))
    number = incident.version if version is None else version
    if not (known := number <= incident.version and _versions(database, incident, max(number, 0))):
        raise GeocordonError(
            _(
                "{name} has no version {version}; its latest is {other_version}",
                name=incident.name,
                version=version,
                other_version=incident.version,
            )
        )
    [found] = known
    statement = text(
        f"SELECT {', '.join(STORED_COLUMNS)}, CAST(holds AS text) FROM geocordon.issued_row"
        " WHERE version_key = (SELECT key FROM geocordon.version"
        " WHERE incident_key = :key AND number = :number) ORDER BY key"
    )
    with database.begin() as connection:
        stored = connection.execute(statement, {"key": incident.key, "number": found.number})
        rows = [ListRow(*row[:-1], holds_from_json(row[-1])) for row in stored.all()]  # type: ignore[call-arg]
    return Listing(incident.name, found.plan, rows, found.counts, found.basis, found.digest, found)


def version_before(database: Database, name: str, number: int) -> int:
    """Return the number of the version before, or 0. A restore leaves gaps in the numbers."""
    return max((each.number for each in versions(database, name) if each.number < number), default=0)


def next_version(database: Database, name: str) -> int:
    with database.begin() as connection:
        number: int = connection.scalar(text("SELECT geocordon.next_version_number(:name)"), {"name": name})
    return number


def csv_sha256(listing: Listing) -> str:
    cells, stamp = attrgetter(*listing.columns), listing.stamp
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "list.csv"
        write_table(
            path, [*listing.columns, *stamp], ((*cells(row), *stamp.values()) for row in listing.rows)
        )
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()


def check_hash(listing: Listing) -> None:
    if listing.version and csv_sha256(listing) != listing.version.sha256:
        raise GeocordonError(
            _(
                "version {number} of {incident} is damaged: its rows no longer give the SHA-256 that it"
                " was issued with",
                number=listing.version.number,
                incident=listing.incident,
            )
        )


def check_hashes(database: Database) -> None:
    """Refuse a database in which any issued list is not as it was issued."""
    for incident in list_incidents(database):
        for version in versions(database, incident.name):
            check_hash(issued(database, incident.name, version.number))


def preview(database: Database, name: str, plan: Plan | None = None) -> Listing:
    """Return the list that the draft, or a plan that is not saved, would give if it were issued now."""
    with snapshot(database) as frozen:
        if plan is not None:
            saved = next((each.plan for each in _incidents(frozen, name)), Plan())
            return make_listing(frozen, name, checked_plan(frozen, plan, saved))
        incident = get_incident(frozen, name)
        return make_listing(frozen, incident.name, incident.plan)


def audit_subject(name: str) -> str:
    return f"incident {name}"


def _incidents(database: Database, name: str | None) -> list[Incident]:
    with database.begin() as connection:
        rows = run(connection, "incidents/incidents", name=name).all()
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
        rows = run(connection, "incidents/versions", key=incident.key, number=number)
        return [
            Version._make(
                [
                    *head,
                    loaded(Plan, plan),
                    Counts(**json.loads(counts)),
                    loaded(Basis, basis),
                    sources,
                    columns,
                ]
            )
            for *head, plan, counts, basis, sources, columns in rows
        ]
