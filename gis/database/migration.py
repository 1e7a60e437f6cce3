"""Brings the schema up to this release's version."""

from sqlalchemy import Connection, text

from geocordon.gis.database import definitions
from geocordon.gis.database.connection import Database
from geocordon.gis.database.locks import has_schema, lock_schema, without_other_users
from geocordon.gis.errors import GeocordonError
from geocordon.sql import FOLDER

MIGRATIONS = FOLDER / "migrations"


def migrate(database: Database) -> None:
    """Make or upgrade the schema in one transaction. Tables change only after a backup of what is there."""
    with database.begin() as connection:
        if _is_current(connection):
            return
        lock_schema(connection)
        if _is_current(connection):
            return
        version = schema_version(connection)
        if version is None:
            from geocordon.gis.database.requirements import prepare

            prepare(connection)
        else:
            refuse_unknown(version, "the database")
        with without_other_users(connection):
            if version not in (None, known_versions()[-1]):
                from geocordon.gis.database.backups import safety_copy

                safety_copy(database, connection, f"schema-{version}")
            with definitions.set_aside(connection):
                upgrade(connection)


def _is_current(connection: Connection) -> bool:
    return schema_version(connection) == known_versions()[-1] and definitions.are_current(connection)


def upgrade(connection: Connection, version: str = "head") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, version)


def refuse_unknown(version: str, holder: str) -> None:
    if version not in known_versions():
        raise GeocordonError(
            f"{holder} has schema version {version}, from a newer release of geocordon;"
            f" this release reads up to {known_versions()[-1]}: upgrade geocordon"
        )


def known_versions() -> list[str]:
    """Return the schema versions, oldest first. File names give them, as Alembic is slow to import."""
    return sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def schema_version(connection: Connection) -> str | None:
    if not has_schema(connection):
        return None
    version: str | None = connection.scalar(text("SELECT version_num FROM geocordon.alembic_version"))
    return version
