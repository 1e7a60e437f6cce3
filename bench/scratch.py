"""A database of its own for a benchmark, which leaves the user's data alone."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from geocordon.gis.database import Database, connect, stop_server


@contextmanager
def scratch_database() -> Iterator[Database]:
    """Yield an empty database, which commands started meanwhile also use."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["GEOCORDON_HOME"] = home
        os.environ.pop("GEOCORDON_DATABASE_URL", None)
        try:
            yield connect()
        finally:
            stop_server()
