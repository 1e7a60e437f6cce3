"""The record of decisions, and making sites follow it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from sqlalchemy import text

from geocordon.gis import audit
from geocordon.gis.access import Actor, Role
from geocordon.gis.database import Database, copy_rows
from geocordon.gis.errors import GeocordonError
from geocordon.gis.progress import Progress, silent
from geocordon.gis.registers.locating import locate_pending, store_located
from geocordon.gis.registers.storage import lock_sites, run

Kind = Literal["unit", "pin", "asked", "withdrawn"]


class Draft(NamedTuple):
    """A decision that is checked but not yet recorded."""

    site_key: int
    kind: Kind
    evidence: str
    place: str = ""
    unit_key: int | None = None
    lat: float | None = None
    lon: float | None = None
    radius_km: float | None = None
    address_led_there: bool | None = None


class Decision(NamedTuple):
    site_key: int
    kind: Kind
    place: str
    evidence: str
    actor: str
    decided_at: datetime


def history(database: Database, site_key: int) -> list[Decision]:
    """Return what reviewers have said of a site, oldest first."""
    statement = (
        f"SELECT {', '.join(Decision._fields)} FROM geocordon.decision WHERE site_key = :key ORDER BY key"
    )
    with database.begin() as connection:
        return [Decision(*row) for row in connection.execute(text(statement), {"key": site_key})]


def record(database: Database, drafts: Sequence[Draft], actor: Actor, progress: Progress = silent) -> int:
    """Record all the drafts or none, and return how many did not merely repeat what stands."""
    actor.require(Role.ANALYST)
    with database.begin() as connection:
        run(connection, "review/drafts")
        copy_rows(connection, "draft", Draft._fields, drafts)
        recorded = run(connection, "review/record", actor=actor.name).all()
        if recorded:
            locate_pending(database.within(connection), connection, progress)
            lock_sites(connection)
            if gone := run(connection, "review/follow").scalar():
                raise GeocordonError(f"site {gone} has just left its register; nothing was recorded")
            store_located(connection)
        for site_key, kind, place, evidence in recorded:
            audit.record(
                connection,
                actor,
                f"review {kind}",
                f"site {site_key}",
                {"place": place, "evidence": evidence},
            )
    return len(recorded)
