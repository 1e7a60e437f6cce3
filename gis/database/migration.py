"""Brings the schema up to this release's version."""

from sqlalchemy import Connection, text

from geocordon.gis.database.connection import Database
from geocordon.sql import FOLDER

MIGRATIONS = FOLDER / "migrations"


def migrate(database: Database) -> None:
    with database.begin() as connection:
        if schema_version(connection) == known_versions()[-1]:
            return
        connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('geocordon schema'))"))
        upgrade(database, connection)


def upgrade(database: Database, connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    connection.execute(text("CREATE EXTENSION IF NOT EXISTS postgis SCHEMA public"))
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")


def known_versions() -> list[str]:
    """Return the schema versions, oldest first. File names give them, as Alembic is slow to import."""
    return sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def schema_version(connection: Connection) -> str | None:
    found = "SELECT FROM pg_tables WHERE schemaname = 'geocordon' AND tablename = 'alembic_version'"
    if not connection.scalar(text(f"SELECT EXISTS ({found})")):
        return None
    version: str | None = connection.scalar(text("SELECT version_num FROM geocordon.alembic_version"))
    return version
