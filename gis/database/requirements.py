"""What a database must offer before the schema is made in it."""

from sqlalchemy import Connection, text

from geocordon.gis.database.connection import run
from geocordon.gis.errors import GeocordonError

OLDEST_POSTGRESQL = 15
OLDEST_POSTGIS = (3, 3)


def prepare(connection: Connection) -> None:
    """Enable PostGIS, or say what the server's administrator must do."""
    found = run(connection, "database/requirements").one()
    database = f"the database {found.name}"
    if found.major < OLDEST_POSTGRESQL:
        raise GeocordonError(f"the server runs PostgreSQL {found.major}; {OLDEST_POSTGRESQL} is the oldest")
    if found.encoding != "UTF8":
        raise GeocordonError(f"{database} is encoded in {found.encoding}; create one with ENCODING 'UTF8'")
    if found.postgis is None:
        raise GeocordonError("the server has no PostGIS: ask its administrator to install it")
    if tuple(map(int, found.postgis.split(".")[:2])) < OLDEST_POSTGIS:
        oldest = ".".join(map(str, OLDEST_POSTGIS))
        raise GeocordonError(f"the server has PostGIS {found.postgis}; {oldest} is the oldest")
    if found.postgis_schema not in (None, "public"):
        raise GeocordonError(f"{database} has PostGIS in schema {found.postgis_schema}; it must be in public")
    if found.postgis_schema is None and not found.is_superuser:
        raise GeocordonError(
            f"{database} has no PostGIS: ask its administrator to run CREATE EXTENSION postgis in it"
        )
    if not found.may_create:
        raise GeocordonError(f"the role {found.role} may not create schemas in {database}: make it the owner")
    if found.has_api:
        raise GeocordonError(f"{database} already has a schema api; give geocordon a database of its own")
    connection.execute(text("CREATE EXTENSION IF NOT EXISTS postgis SCHEMA public"))
