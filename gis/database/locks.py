"""Writers take turns by locks that the read-only role cannot take. Each lasts until the transaction ends."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from psycopg.errors import LockNotAvailable
from sqlalchemy import Connection, text
from sqlalchemy.exc import DBAPIError

from geocordon.gis.errors import GeocordonError

PATIENCE = "30s"


def take_turn(connection: Connection, at: Literal["gazetteer", "membership", "sites"]) -> None:
    connection.execute(text(f"LOCK geocordon.{at}_lock IN EXCLUSIVE MODE"))


def lock_schema(connection: Connection) -> None:
    if has_schema(connection):
        connection.execute(text("LOCK geocordon.alembic_version IN EXCLUSIVE MODE"))
    else:  # There is no table to lock yet, and no reader either.
        connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('geocordon schema'))"))


def has_schema(connection: Connection) -> bool:
    found = "SELECT FROM pg_tables WHERE schemaname = 'geocordon' AND tablename = 'alembic_version'"
    return bool(connection.scalar(text(f"SELECT EXISTS ({found})")))


@contextmanager
def without_other_users(connection: Connection) -> Iterator[None]:
    """For work that shuts everyone out: an open transaction in psql or QGIS would hold it up for ever."""
    connection.execute(text(f"SET LOCAL lock_timeout = '{PATIENCE}'"))
    try:
        yield
    except (DBAPIError, LockNotAvailable) as error:
        if not isinstance(getattr(error, "orig", error), LockNotAvailable):
            raise
        raise GeocordonError(
            "another program has a transaction open in the database, so nothing was changed: let any import"
            " finish, close psql and QGIS, and try again"
        ) from error
