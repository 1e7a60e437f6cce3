"""The record of decisions, and making sites follow it."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from geocordon.gis import audit
from geocordon.gis.access import Actor, Role
from geocordon.gis.database import Database, copy_rows, run
from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import N_, _
from geocordon.gis.progress import Progress, silent
from geocordon.gis.registers.locating import locate_pending, store_located
from geocordon.gis.registers.storage import lock_sites, register_keys

Kind = Literal["unit", "pin", "asked", "withdrawn", "undone"]

_DEEDS = {
    "unit": N_("{actor} placed it at {place}"),
    "pin": N_("{actor} placed it at {place}"),
    "asked": N_("{actor} asked the firm"),
    "withdrawn": N_("{actor} withdrew the decision"),
    "undone": N_("{actor} undid decision {undoes}"),
}


class Draft(NamedTuple):
    """A decision that is checked but not yet recorded."""

    site_key: int
    kind: Kind
    evidence: str
    seen: int | None = None  # the site's `last_decision` as its author saw it; by default as it is now
    place: str = ""
    unit_key: int | None = None
    lat: float | None = None
    lon: float | None = None
    radius_km: float | None = None
    address_led_there: bool | None = None
    due: date | None = None
    undoes: int | None = None


class Decision(NamedTuple):
    site_key: int
    kind: Kind
    place: str
    evidence: str
    actor: str
    decided_at: datetime
    key: int
    firm: str
    due: date | None  # for the firm's answer
    undoes: int | None
    can_be_undone: bool  # it stands, and no later one rests on it

    @property
    def deed(self) -> str:
        words = N_("{actor} asked the firm to answer by {due}") if self.due else _DEEDS[self.kind]
        return _(words, **self._asdict())


class OvertakenError(GeocordonError):
    """Someone has decided these sites since the reviewer looked at them."""

    def __init__(self, newer: Sequence[Decision]) -> None:
        self.newer = newer
        super().__init__(_("nothing was recorded: {newer}", newer=self.cause(newer[0])))

    @staticmethod
    def cause(newer: Decision) -> str:
        return _("site {site_key} has changed meanwhile: {deed}", site_key=newer.site_key, deed=newer.deed)


def history(database: Database, site_key: int) -> list[Decision]:
    """Return what reviewers have said of a site, oldest first."""
    with database.begin() as connection:
        return read_decisions(connection, site=site_key)[::-1]


def recent_decisions(database: Database, registers: Sequence[str] = (), limit: int = 20) -> list[Decision]:
    """Return the decisions on the registers' sites, newest first."""
    with database.begin() as connection:
        keys = list(register_keys(connection, registers).values())
        return read_decisions(connection, registers=keys, limit=limit)


def recorded_with(database: Database, key: int) -> list[int]:
    """Return the numbers of the standing decisions that came in the same sheet as this one."""
    with database.begin() as connection:
        return list(run(connection, "review/recorded_with", key=key).scalars())


def last_decisions(database: Database, site_keys: Sequence[int]) -> dict[int, int]:
    """Return the number of the last decision that could move each site, or 0. Give it back as `seen`."""
    with database.begin() as connection:
        found = run(connection, "review/last_decisions", sites=list(site_keys))
        return dict.fromkeys(site_keys, 0) | {row.site_key: row.key for row in found}


def read_decisions(connection: Connection, **filters: object) -> list[Decision]:
    unfiltered = dict.fromkeys(("keys", "site", "registers", "limit"))
    return [Decision(*row) for row in run(connection, "review/decisions", **unfiltered | filters)]


def record(
    database: Database,
    drafts: Sequence[Draft],
    actor: Actor,
    progress: Progress = silent,
    *,
    once: bool = False,
) -> list[Decision]:
    """Record all the drafts or none, and return those that did not merely repeat what stands.

    With `once`, a draft that was recorded after its `seen` is a repeat even if it no longer stands.
    """
    actor.require(Role.ANALYST)
    with database.begin() as connection:
        run(connection, "review/drafts")
        copy_rows(connection, "draft", Draft._fields, drafts)
        if keys := run(connection, "review/record", actor=actor.name, once=once).scalars().all():
            locate_pending(database.within(connection), connection, progress)
            lock_sites(connection)
            if newer := run(connection, "review/overtaking").scalars().all():
                raise OvertakenError(read_decisions(connection, keys=newer))
            if gone := run(connection, "review/follow").scalar():
                raise GeocordonError(
                    _("site {gone} has just left its register; nothing was recorded", gone=gone)
                )
            store_located(connection)
        recorded = read_decisions(connection, keys=keys)[::-1]
        for each in recorded:
            detail = {"place": each.place, "evidence": each.evidence, "decision": each.undoes or each.key}
            audit.record(connection, actor, f"review {each.kind}", f"site {each.site_key}", detail)
    return recorded
