"""The record of checks. The database refuses changes to it."""

from collections.abc import Sequence
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from geocordon.gis.access import local_actor
from geocordon.gis.database import Database, copy_rows, run
from geocordon.gis.incidents import catch_up
from geocordon.gis.matching.lines import Declaration, Match
from geocordon.gis.tables import write_table


class Check(NamedTuple):
    checked_at: datetime
    checked_by: str
    day: date | None
    name: str
    address: str
    country: str
    product: str
    id: str
    hs_code: str
    origin: str
    reference: str
    match_register: str
    match_id: str
    match_name: str
    flags: str
    verdict: str
    action: str
    reason: str
    grounds: str
    action_now: str | None  # for the same firm and HS code today; None unless `now_listed` was asked for
    incident_now: str | None


def record_checks(
    database: Database, declarations: Sequence[Declaration], matches: Sequence[Match], checked_by: str = ""
) -> None:
    """By default they are recorded under the operating-system user."""
    checked_by = checked_by or local_actor().name

    def row(line: Declaration, match: Match) -> tuple[object, ...]:
        declared = line.name, line.address, line.country, line.product, line.id, line.hs_code, line.origin
        ruling, owner = match.ruling, (*match.firm.owner, match.firm.name) if match.firm else ("", "", "")
        answer = "; ".join(match.flags), ruling.verdict, ruling.action, ruling.reason, ruling.grounds
        return checked_by, match.day, *declared, line.reference, *owner, *answer

    with database.begin() as connection:
        copy_rows(
            connection,
            "geocordon.border_check",
            Check._fields[1:-2],
            map(row, map(Declaration.tidy, declarations), matches, strict=True),
        )


def past_checks(
    database: Database,
    since: date | None = None,
    until: date | None = None,
    *,
    now_listed: bool = False,
    limit: int | None = None,
) -> list[Check]:
    """Return the checks of the lines of these days, the last made first.

    `now_listed` keeps those that were let through, though a measure now covers their firm and goods.
    """
    if now_listed:
        catch_up(database)
    with database.begin() as connection:
        rows = run(
            connection, "matching/checks", since=since, until=until, now_listed=now_listed, limit=limit
        )
        return [Check(*row[1:]) for row in rows]


def write_checks(path: Path | str, checks: Sequence[Check]) -> int:
    rows = ((each.checked_at.isoformat(timespec="seconds"), *each[1:]) for each in checks)
    return write_table(path, Check._fields, rows)
