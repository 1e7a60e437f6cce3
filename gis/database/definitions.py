"""The functions, views, types and triggers of sql/schema. They hold no data, so they are made anew."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from sqlalchemy import Connection, text
from sqlalchemy.exc import DBAPIError

from geocordon.gis.database.connection import run
from geocordon.gis.errors import GeocordonError
from geocordon.sql import scripts

_IN_THE_WAY = (
    "geocordon must make its views and functions anew, and cannot keep {}, which is built on them: save its"
    " definition, drop it, run this again, and then make it again"
)


def are_current(connection: Connection) -> bool:
    found = connection.scalar(text("SELECT obj_description('geocordon'::regnamespace, 'pg_namespace')"))
    return bool(found == _stamp())


@contextmanager
def set_aside(connection: Connection) -> Iterator[None]:
    """Drop the definitions, so that tables can change; then make this release's, and users' views on them."""
    ours = re.findall(r"^CREATE [A-Z]+ api\.(\w+)", "".join(scripts("schema")), re.MULTILINE)
    exists = connection.scalar(text("SELECT to_regnamespace('geocordon') IS NOT NULL"))
    found = run(connection, "database/definitions", ours=ours).all() if exists else []
    for each in found:
        if not each.is_ours and not each.remaking:
            raise GeocordonError(_IN_THE_WAY.format(f"the {each.kind.lower()} {each.name}"))
    for each in reversed(found):
        if each.is_ours:
            _run(connection, f"DROP {each.kind} IF EXISTS {each.name} CASCADE")
    yield
    for script in scripts("schema"):
        _run(connection, script)
    for each in found:
        try:
            for statement in [*([] if each.is_ours else each.remaking), *each.grants]:
                _run(connection, statement)
        except DBAPIError as error:
            raise GeocordonError(_IN_THE_WAY.format(f"the view {each.name}")) from error
    _run(connection, f"COMMENT ON SCHEMA geocordon IS '{_stamp()}'")


def _run(connection: Connection, script: str) -> None:
    connection.exec_driver_sql(script, execution_options={"no_parameters": True})


@cache
def _stamp() -> str:
    digest = hashlib.blake2b("".join(scripts("schema")).encode(), digest_size=8).hexdigest()
    return f"Internal to geocordon. Definitions {digest}"
