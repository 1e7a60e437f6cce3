"""Backing up and restoring everything in the database. Neither needs a superuser or PostgreSQL's programs."""

from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from zipfile import ZipFile

from psycopg import sql
from sqlalchemy import Connection, text

from geocordon.gis import audit
from geocordon.gis.access import Actor, Role, local_actor
from geocordon.gis.database import archive, definitions
from geocordon.gis.database.archive import Manifest
from geocordon.gis.database.connection import Database, driver
from geocordon.gis.database.locks import lock_schema
from geocordon.gis.database.migration import refuse_unknown, schema_version, upgrade
from geocordon.gis.errors import GeocordonError
from geocordon.gis.progress import Progress, silent
from geocordon.gis.tables import atomic_output
from geocordon.sql import query

_SEQUENCES = (
    "SELECT sequencename, last_value FROM pg_sequences WHERE schemaname = 'geocordon' AND last_value > 0"
)
_DROPPED = (
    "SELECT tablename FROM pg_tables"
    " WHERE schemaname = 'geocordon' AND tablename NOT IN ('alembic_version', 'reader_login')"
)


def backup(database: Database, path: Path | str, progress: Progress = silent) -> None:
    """Write the database as it is at one moment, while others go on using it."""
    with database.begin() as connection:
        tables = archive.tables(connection)
    with atomic_output(path) as draft, database.begin() as connection:
        connection.execute(text("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"))
        _lock(connection, tables, "ACCESS SHARE")  # before the snapshot, which a restore would empty
        _write(connection, draft, progress)


def safety_copy(database: Database, label: str, progress: Progress = silent) -> Path:
    path = _safety_path(database, label)
    backup(database, path, progress)
    return path


def restore(
    database: Database, path: Path | str, actor: Actor | None = None, progress: Progress = silent
) -> Path:
    """Replace everything with a backup, in one transaction. Return the backup made of what it replaced."""
    actor = actor or local_actor()
    actor.require(Role.APPROVER)
    replaced = _safety_path(database, "before-restore")
    with archive.opened(Path(path)) as (file, manifest), database.begin() as connection:
        refuse_unknown(manifest.schema_version, f"{path}, made by geocordon {manifest.release},")
        lock_schema(connection)
        _lock(connection, archive.tables(connection), "ACCESS EXCLUSIVE")
        with atomic_output(replaced) as draft:
            _write(connection, draft, progress)
        if manifest.schema_version == schema_version(connection):
            _load(connection, file, manifest, progress)
        else:
            with definitions.set_aside(connection):
                _drop_tables(connection)
                upgrade(connection, manifest.schema_version)
                _load(connection, file, manifest, progress)
                upgrade(connection)
        audit.record(connection, actor, "restore", "database", {"file": path, "made_at": manifest.made_at})
    return replaced


def _safety_path(database: Database, label: str) -> Path:
    return database.folder("backups") / f"{datetime.now(UTC):%Y%m%dT%H%M%S.%f}-{label}.zip"


def _lock(connection: Connection, tables: dict[str, list[str]], mode: str) -> None:
    statement = sql.SQL("LOCK {} IN {} MODE").format(archive.qualified(list(tables)), sql.SQL(mode))
    driver(connection).execute(statement)


def _write(connection: Connection, path: Path, progress: Progress) -> None:
    manifest = Manifest(
        release=version("geocordon"),
        schema_version=schema_version(connection) or "",
        made_at=datetime.now(UTC),
        tables=archive.tables(connection),
        sequences=dict(connection.execute(text(_SEQUENCES)).all()),
    )
    with archive.create(path, manifest) as file:
        for done, (table, columns) in enumerate(manifest.tables.items(), 1):
            archive.save_table(connection, file, table, columns)
            progress("Backing up", done, len(manifest.tables))


def _drop_tables(connection: Connection) -> None:
    """The schemas stay, and with them the read-only role's login and rights."""
    names = connection.scalars(text(_DROPPED)).all()
    driver(connection).execute(sql.SQL("DROP TABLE {}").format(archive.qualified(list(names))))
    connection.execute(text("DELETE FROM geocordon.alembic_version"))


def _load(connection: Connection, file: ZipFile, manifest: Manifest, progress: Progress) -> None:
    if manifest.tables != archive.tables(connection):
        raise GeocordonError(f"the backup's tables are not those of schema {manifest.schema_version}")
    raw, names = driver(connection), archive.qualified(list(manifest.tables))
    guards = raw.execute(query("database/guards")).fetchall()
    for lift, _ in guards:
        raw.execute(lift)
    # Restarting makes the sequences part of the transaction, which setval alone is not.
    raw.execute(sql.SQL("TRUNCATE {} RESTART IDENTITY").format(names))
    for done, (table, columns) in enumerate(manifest.tables.items(), 1):
        archive.load_table(connection, file, table, columns)
        progress("Restoring", done, len(manifest.tables))
    for name, value in manifest.sequences.items():
        raw.execute("SELECT setval('geocordon.' || quote_ident(%s), %s)", [name, value])
    for _, put_back in guards:
        raw.execute(put_back)
    raw.execute(sql.SQL("ANALYZE {}").format(names))
