"""Putting a backup in place of the database, without losing track of the versions that were issued since."""

from collections.abc import Collection
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from sqlalchemy import Connection, text

from geocordon.gis import audit
from geocordon.gis.access import Actor, Role, local_actor
from geocordon.gis.database import Database, archive, backups
from geocordon.gis.database.locks import lock_schema, without_other_users
from geocordon.gis.database.migration import refuse_unknown
from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents import check_hashes
from geocordon.gis.progress import Progress, silent

_ISSUED = (
    "SELECT name, number, sha256, issued_at"
    " FROM geocordon.version JOIN geocordon.incident ON incident.key = incident_key ORDER BY name, number"
)
_DISCARDED = "SELECT incident, number, sha256, issued_at FROM geocordon.discarded_version"
_DISCARD = (
    "INSERT INTO geocordon.discarded_version VALUES (:incident, :number, :sha256, :issued_at)"
    " ON CONFLICT DO NOTHING"
)


class IssuedVersion(NamedTuple):
    incident: str
    number: int
    sha256: str
    issued_at: datetime

    def __str__(self) -> str:
        issued = f"{self.issued_at.astimezone():%Y-%m-%d %H:%M}"
        return f"version {self.number} of {self.incident}, issued {issued}"


class WouldDiscard(GeocordonError):  # noqa: N818
    """The backup lacks issued versions, and nobody has agreed to lose them."""

    def __init__(self, versions: list[IssuedVersion]) -> None:
        super().__init__(f"the backup lacks {'; '.join(map(str, versions))}")
        self.versions = versions


def restore(
    database: Database,
    path: Path | str,
    actor: Actor | None = None,
    progress: Progress = silent,
    discarding: Collection[IssuedVersion] = (),
) -> Path:
    """Replace everything with a backup, in one transaction. Return the backup made of what it replaced.

    `discarding` are the issued versions that may be lost; `WouldDiscard` names them.
    """
    actor = actor or local_actor()
    actor.require(Role.APPROVER)
    with archive.opened(Path(path)) as (file, manifest), database.begin() as connection:
        refuse_unknown(manifest.schema_version, f"{path}, made by geocordon {manifest.release},")
        lock_schema(connection)
        with without_other_users(connection):
            backups.lock_tables(connection, archive.tables(connection), "ACCESS EXCLUSIVE")
            lost = _not_in(file, manifest, connection)
            if not set(lost) <= set(discarding):
                raise WouldDiscard(lost)
            spent = [*lost, *map(IssuedVersion._make, connection.execute(text(_DISCARDED)))]
            replaced = backups.safety_copy(database, connection, "before-restore", progress)
            backups.load(connection, file, manifest, progress)
        check_hashes(database.within(connection))
        for version in spent:
            connection.execute(text(_DISCARD), version._asdict())
        detail = {"file": path, "made_at": manifest.made_at, "discarded": [str(each) for each in lost]}
        audit.record(connection, actor, "restore", "database", detail)
    return replaced


def _not_in(file: ZipFile, manifest: archive.Manifest, connection: Connection) -> list[IssuedVersion]:
    kept = {
        (row["number"], row["sha256"], datetime.fromisoformat(row["issued_at"]))
        for row in archive.rows(file, manifest, "version")
    }
    issued = map(IssuedVersion._make, connection.execute(text(_ISSUED)))
    return [each for each in issued if (str(each.number), each.sha256, each.issued_at) not in kept]
