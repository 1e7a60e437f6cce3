"""The reports of past imports."""

import json
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, text

from geocordon.gis.access import Actor
from geocordon.gis.database import Database, run
from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import _, current_language, languages, speaking
from geocordon.gis.registers.changes import Change
from geocordon.gis.registers.report import ImportReport
from geocordon.gis.registers.storage import register_keys


class PastImport(NamedTuple):
    number: int
    register: str
    file_name: str
    at: datetime
    actor: str
    firms: dict[str, int]
    lines: list[str]


def keep_report(connection: Connection, report: ImportReport, file_name: str, actor: Actor) -> int:
    statement = text(
        "INSERT INTO geocordon.import (register_key, file_name, actor, firms, lines, changes, arrived)"
        " SELECT key, :file, :actor, CAST(:firms AS jsonb), CAST(:lines AS jsonb),"
        " CAST(:changes AS jsonb), CAST(:arrived AS bigint[])"
        " FROM geocordon.register WHERE name = :register RETURNING key"
    )
    values = {
        "register": report.register,
        "file": file_name,
        "actor": actor.name,
        "firms": json.dumps(report.firms),
        "lines": json.dumps({each: speaking(each)(report.lines)() for each in languages()}),
        "changes": json.dumps(report.changes, ensure_ascii=False),
        "arrived": report.arrived,
    }
    return int(connection.execute(statement, values).scalar_one())


def past_imports(database: Database, registers: Sequence[str] = ()) -> list[PastImport]:
    """Return the imports into these registers, or into all the user's own, newest first."""
    with database.begin() as connection:
        keys = list(register_keys(connection, registers).values())
        return _read(connection, keys, None)


def past_import(database: Database, number: int) -> PastImport:
    _stored(database, number, "key")
    with database.begin() as connection:
        return _read(connection, [], number)[0]


def import_changes(database: Database, number: int) -> list[Change]:
    return [Change(*change) for change in _stored(database, number, "changes")]


def arrived_sites(database: Database, number: int) -> list[int]:
    """Return the keys of the sites that an import brought to screening: new firms and new addresses."""
    return list(_stored(database, number, "arrived"))


def _read(connection: Connection, registers: list[int], number: int | None) -> list[PastImport]:
    rows = run(
        connection, "registers/imports", registers=registers, number=number, language=current_language()
    )
    return [PastImport(*row) for row in rows]


def _stored(database: Database, number: int, column: str) -> Any:
    statement = text(f"SELECT {column} FROM geocordon.import WHERE key = CAST(:number AS numeric)")
    with database.begin() as connection:
        for (value,) in connection.execute(statement, {"number": number}):
            return value
    raise GeocordonError(_("there is no import {number}", number=number))
