"""Connections, transactions and COPY."""

import copy
import re
import time
import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import psycopg
from psycopg import sql
from sqlalchemy import Connection, CursorResult, create_engine, text
from sqlalchemy.exc import DBAPIError

from geocordon.data.home import private_folder
from geocordon.gis.database.urls import describe, plain_url, url_parts
from geocordon.gis.errors import GeocordonError
from geocordon.sql import query

if TYPE_CHECKING:
    from geocordon.gis.database.server import Server

_DEFAULTS = {"connect_timeout": "10", "application_name": "geocordon", "client_encoding": "UTF8"}
# PostGIS's high cost estimates set off JIT compilation, which takes longer than the queries do.
_SESSION = "SET jit = off; SET work_mem = '64MB'"
# What the embedded server answers just after a crash, from which it recovers by itself.
_RECOVERING = re.compile("the database system is|server closed the connection|Connection refused")
_RECOVERY_SECONDS = 120


class Database:
    """A pool of connections, which threads may share. An embedded server is started whenever it is down."""

    def __init__(self, source: str | Server, home: Path) -> None:
        self._source = plain_url(source) if isinstance(source, str) else source
        self._home = home
        self._outer: Connection | None = None
        self._engine = create_engine(
            "postgresql+psycopg://",
            creator=partial(_open, self._source),
            pool_pre_ping=True,
            max_overflow=-1,
            use_native_hstore=False,
        )
        weakref.finalize(self, self._engine.dispose)

    @property
    def url(self) -> str:
        return _url(self._source)

    @property
    def cache(self) -> Path:
        """The folder for files that can be derived again from the database."""
        return self.folder("cache")

    def folder(self, name: str) -> Path:
        return private_folder(self._home / name)

    @contextmanager
    def begin(self) -> Iterator[Connection]:
        """Run one transaction."""
        try:
            if self._outer is None:
                with self._engine.begin() as connection:
                    yield connection
            else:
                with self._outer.begin_nested():
                    yield self._outer
        except DBAPIError as error:
            raise _refusal(cast(psycopg.Error, error.orig), self._source) from error
        except psycopg.Error as error:
            raise _refusal(error, self._source) from error

    def within(self, connection: Connection) -> Database:
        """Return a view of this database whose transactions are all parts of the connection's."""
        view = copy.copy(self)
        view._outer = connection
        return view

    def close(self) -> None:
        """Close the idle connections. The next transaction opens a new one."""
        self._engine.dispose()


def run(connection: Connection, name: str, /, **parameters: object) -> CursorResult[*tuple[Any, ...]]:
    """Run each statement of a file in sql/queries, and return the last one's result."""
    statements = filter(str.strip, query(name).split(";\n"))
    return [connection.execute(text(statement), parameters) for statement in statements][-1]


def copy_rows(
    connection: Connection, table: str, columns: Sequence[str], rows: Iterable[Sequence[object]]
) -> None:
    """Append rows with COPY. A list is an array; give geometry as hexadecimal WKB and JSON as text."""
    statement = sql.SQL("COPY {} ({}) FROM STDIN").format(
        sql.Identifier(*table.split(".")), sql.SQL(", ").join(map(sql.Identifier, columns))
    )
    with driver(connection).cursor() as cursor, cursor.copy(statement) as stream:
        for row in rows:
            stream.write_row(row)


def driver(connection: Connection) -> psycopg.Connection[Any]:
    """Return the psycopg connection underneath, which is in the same transaction."""
    return cast(psycopg.Connection[Any], connection.connection.driver_connection)


def _url(source: str | Server) -> str:
    return source if isinstance(source, str) else source.start()


def _open(source: str | Server) -> psycopg.Connection[Any]:
    deadline = time.monotonic() + _RECOVERY_SECONDS
    while True:
        url = _url(source)
        parts: dict[str, Any] = _DEFAULTS | url_parts(url)
        try:
            connection = psycopg.connect(**parts)
        except psycopg.Error as error:
            cause = str(error).splitlines()[0].rpartition("failed: ")[2].removeprefix("FATAL:").strip()
            if isinstance(source, str) or not _RECOVERING.search(cause) or time.monotonic() > deadline:
                raise GeocordonError(f"cannot connect to the database at {describe(url)}: {cause}") from None
            time.sleep(0.1)
        else:
            connection.execute(_SESSION)
            connection.commit()
            return connection


def _refusal(error: psycopg.Error, source: str | Server) -> GeocordonError:
    cause = error.diag.message_primary or str(error).partition("\n")[0]
    is_lost = isinstance(error, psycopg.OperationalError) and (error.sqlstate or "08").startswith(
        ("08", "57P")
    )
    if isinstance(error, psycopg.errors.DiskFull) or (
        is_lost and not isinstance(source, str) and source.is_disk_full()
    ):
        return GeocordonError("the database's disk is full: free some space and try again")
    if is_lost:
        return GeocordonError(f"lost the connection to the database ({cause}); try again")
    return GeocordonError(f"the database refused: {cause}")
