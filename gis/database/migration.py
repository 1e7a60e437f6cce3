"""Brings the schema up to this release's version."""

from sqlalchemy import Connection, text

from geocordon.gis.database.connection import Database
from geocordon.gis.errors import GeocordonError
from geocordon.sql import FOLDER

MIGRATIONS = FOLDER / "migrations"


def migrate(database: Database) -> None:
    """Make or upgrade the schema in one transaction, after a backup of what is there."""
    with database.begin() as connection:
        if schema_version(connection) == known_versions()[-1]:
            return
        lock_schema(connection)
        version = schema_version(connection)
        if version == known_versions()[-1]:
            return
        if version is None:
            from geocordon.gis.database.requirements import prepare

            prepare(connection)
        else:
            from geocordon.gis.database.backups import safety_copy

            refuse_unknown(version, "the database")
            safety_copy(database, f"schema-{version}")
        upgrade(connection)


def lock_schema(connection: Connection) -> None:
    connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('geocordon schema'))"))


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
    found = "SELECT FROM pg_tables WHERE schemaname = 'geocordon' AND tablename = 'alembic_version'"
    if not connection.scalar(text(f"SELECT EXISTS ({found})")):
        return None
    version: str | None = connection.scalar(text("SELECT version_num FROM geocordon.alembic_version"))
    return version
