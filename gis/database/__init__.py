"""The PostGIS database: the embedded server or the user's own, migrated and ready."""

import os
import sys
from typing import TYPE_CHECKING

from geocordon.data.home import home
from geocordon.gis.database.connection import Database, copy_rows, run
from geocordon.gis.database.migration import migrate
from geocordon.gis.database.reader import read_only_url
from geocordon.gis.errors import GeocordonError

if TYPE_CHECKING:
    from geocordon.gis.database.server import Server

__all__ = ["Database", "connect", "copy_rows", "home", "read_only_url", "run", "stop_server"]


def connect(url: str | None = None) -> Database:
    """Open the database at `url`, else at GEOCORDON_DATABASE_URL, else the embedded one, and migrate it."""
    database = Database(url or os.environ.get("GEOCORDON_DATABASE_URL") or _server(), home())
    migrate(database)
    return database


def stop_server() -> bool:
    """Stop the embedded server, and return whether it was running."""
    return _server().stop()


def _server() -> Server:
    if sys.platform == "win32":
        raise GeocordonError("the embedded database does not run on Windows: set GEOCORDON_DATABASE_URL")
    from geocordon.gis.database.server import Server  # needs fcntl and pwd

    return Server(home())
