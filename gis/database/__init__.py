"""The PostGIS database: the embedded server or the user's own, migrated and ready."""

import os

from geocordon.data.home import home
from geocordon.gis.database.connection import Database, copy_rows
from geocordon.gis.database.migration import migrate
from geocordon.gis.database.server import Server

__all__ = ["Database", "connect", "copy_rows", "home", "locate", "stop_server"]


def connect(url: str | None = None) -> Database:
    """Open the database at `url`, else at GEOCORDON_DATABASE_URL, else the embedded one, and migrate it."""
    database = locate(url)
    migrate(database)
    return database


def locate(url: str | None = None) -> Database:
    """Return the database that `connect` would open, with its schema left as it is."""
    return Database(url or os.environ.get("GEOCORDON_DATABASE_URL") or Server(home()), home())


def stop_server() -> bool:
    """Stop the embedded server, and return whether it was running."""
    return Server(home()).stop()
