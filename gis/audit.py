"""The audit log: who did what, and when. The database refuses changes to it."""

import json
from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, text

from geocordon.gis.access import Actor
from geocordon.gis.database import Database


class Entry(NamedTuple):
    at: datetime
    actor: str
    signed_in: bool
    action: str
    subject: str
    detail: dict[str, Any]


def record(
    connection: Connection, actor: Actor, action: str, subject: str, detail: Mapping[str, object]
) -> None:
    """Log an action in the transaction that performs it. Dates and paths in `detail` become text."""
    connection.execute(
        text(
            "INSERT INTO geocordon.audit (actor, signed_in, action, subject, detail)"
            " VALUES (:actor, :signed_in, :action, :subject, CAST(:detail AS jsonb))"
        ),
        {
            "actor": actor.name,
            "signed_in": actor.signed_in,
            "action": action,
            "subject": subject,
            "detail": json.dumps(dict(detail), default=str),
        },
    )


def entries(database: Database, subject: str | None = None, limit: int | None = None) -> list[Entry]:
    """Return the log, or its entries on one subject, newest first."""
    statement = text(
        "SELECT at, actor, signed_in, action, subject, detail FROM geocordon.audit"
        " WHERE CAST(:subject AS text) IS NULL OR subject = :subject ORDER BY key DESC LIMIT :limit"
    )
    with database.begin() as connection:
        return [Entry(*row) for row in connection.execute(statement, {"subject": subject, "limit": limit})]
