"""Copying all the tables to a backup and back. Neither needs a superuser or PostgreSQL's programs."""

from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from zipfile import ZipFile

from psycopg import sql
from sqlalchemy import Connection, text

from geocordon.gis.database import archive, definitions
from geocordon.gis.database.archive import Manifest
from geocordon.gis.database.connection import Database, driver
from geocordon.gis.database.migration import schema_version, upgrade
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
    with database.begin() as connection:
        connection.execute(text("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"))
        lock_tables(connection, tables, "ACCESS SHARE")  # before the snapshot, which a restore would empty
        _write(connection, path, progress)


def safety_copy(database: Database, connection: Connection, label: str, progress: Progress = silent) -> Path:
    """Back up what this transaction is about to change, and keep everyone else out until it ends."""
    path = database.folder("backups") / f"{datetime.now(UTC):%Y%m%dT%H%M%S.%f}-{label}.zip"
    lock_tables(connection, archive.tables(connection), "ACCESS EXCLUSIVE")
    _write(connection, path, progress)
    return path


def lock_tables(connection: Connection, tables: dict[str, list[str]], mode: str) -> None:
    statement = sql.SQL("LOCK {} IN {} MODE").format(archive.qualified(list(tables)), sql.SQL(mode))
    driver(connection).execute(statement)


def load(connection: Connection, file: ZipFile, manifest: Manifest, progress: Progress) -> None:
    """Fill the tables from a backup. An earlier release's goes into its own tables, which migrate."""
    if manifest.schema_version == schema_version(connection):
        _fill(connection, file, manifest, progress)
        return
    with definitions.set_aside(connection):
        # The schemas stay, and with them the read-only role's login and rights.
        names = archive.qualified(list(connection.scalars(text(_DROPPED))))
        driver(connection).execute(sql.SQL("DROP TABLE {}").format(names))
        connection.execute(text("DELETE FROM geocordon.alembic_version"))
        upgrade(connection, manifest.schema_version)
        _fill(connection, file, manifest, progress)
        upgrade(connection)


def _write(connection: Connection, path: Path | str, progress: Progress) -> None:
    manifest = Manifest(
        release=version("geocordon"),
        schema_version=schema_version(connection) or "",
        made_at=datetime.now(UTC),
        tables=archive.tables(connection),
        sequences=dict(connection.execute(text(_SEQUENCES)).all()),
    )
    with atomic_output(path) as draft, archive.created(draft, manifest) as file:
        for done, table in enumerate(manifest.tables, 1):
            archive.save_table(connection, file, manifest, table)
            progress("Backing up", done, len(manifest.tables))


def _fill(connection: Connection, file: ZipFile, manifest: Manifest, progress: Progress) -> None:
    if manifest.tables != archive.tables(connection):
        raise GeocordonError(f"the backup's tables are not those of schema {manifest.schema_version}")
    raw, names = driver(connection), archive.qualified(list(manifest.tables))
    guards = raw.execute(query("database/guards")).fetchall()
    for lift, _ in guards:
        raw.execute(lift)
    # Restarting makes the sequences part of the transaction, which setval alone is not.
    raw.execute(sql.SQL("TRUNCATE {} RESTART IDENTITY").format(names))
    for done, table in enumerate(manifest.tables, 1):
        archive.load_table(connection, file, manifest, table)
        progress("Restoring", done, len(manifest.tables))
    for name, value in manifest.sequences.items():
        raw.execute("SELECT setval('geocordon.' || quote_ident(%s), %s)", [name, value])
    for _, put_back in guards:
        raw.execute(put_back)
    raw.execute(sql.SQL("ANALYZE {}").format(names))
