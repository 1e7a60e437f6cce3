"""Making and changing drafts. Nothing here alters an issued list."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from datetime import date

from sqlalchemy import text

from geocordon.gis import audit
from geocordon.gis.access import Actor, Role, local_actor
from geocordon.gis.database import Database, run
from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents.checking import checked_plan, with_site_ruling
from geocordon.gis.incidents.documents import dumped
from geocordon.gis.incidents.periods import lifted
from geocordon.gis.incidents.plan import NamedFirm, Plan, check_name, plan_changes
from geocordon.gis.incidents.store import Incident, audit_subject, get_incident
from geocordon.gis.language import ENGLISH, _, speaking
from geocordon.gis.zones import Zone, snapshot

NOT_APPROVED = dict.fromkeys(("approved_at", "approved_by", "approver_signed_in", "approved_digest"))


class Conflict(GeocordonError):  # noqa: N818
    """Someone else has changed the incident since it was read."""


def create(database: Database, name: str, plan: Plan, actor: Actor | None = None) -> Incident:
    actor, name = actor or local_actor(), name.strip()
    actor.require(Role.ANALYST)
    check_name(name, _("an incident"))
    with database.begin() as connection:
        plan = checked_plan(database.within(connection), plan, Plan())
        given = {"name": name, "plan": dumped(plan), "actor": actor.name, "subject": audit_subject(name)}
        if run(connection, "incidents/create", **given).scalar() is None:
            raise GeocordonError(
                _('there is already an incident named "{name}"; amend it, or choose another name', name=name)
            )
        audit.record(connection, actor, "incident create", audit_subject(name), _logged(Plan(), plan))
        return get_incident(database.within(connection), name)


def amend(database: Database, name: str, plan: Plan, revision: int, actor: Actor | None = None) -> Incident:
    """Save the draft, which voids any approval of it."""
    actor = actor or local_actor()
    with acting_on(database, name, revision, actor, Role.ANALYST) as (frozen, incident):
        return _save(frozen, incident, plan, actor, "amend")


def lift(
    database: Database,
    name: str,
    revision: int,
    actor: Actor | None = None,
    starts: date | None = None,
    zone: Zone | None = None,
    measure: str = "",
    firms: Collection[NamedFirm] = (),
) -> Incident:
    """Draft the lifting of one measure or all: in a zone, for named firms, or wholly."""
    actor = actor or local_actor()
    with acting_on(database, name, revision, actor, Role.ANALYST) as (frozen, incident):
        if incident.version is None:
            raise GeocordonError(
                _("{name} was never issued, so it cannot be lifted; discard it instead", name=incident.name)
            )
        if incident.amended:
            raise GeocordonError(
                _(
                    "{name} has amendments that are not issued; issue or discard them first",
                    name=incident.name,
                )
            )
        plan = lifted(frozen, incident.plan, starts or date.today(), zone, measure, firms)
        return _save(frozen, incident, plan, actor, "lift")


def rule_on_site(
    database: Database,
    name: str,
    revision: int,
    site: int,
    inside: bool | None,
    evidence: str = "",
    measure: str = "",
    actor: Actor | None = None,
) -> Incident:
    """Rule in the draft that a site is in or out of the zone, or with None withdraw that."""
    actor = actor or local_actor()
    with acting_on(database, name, revision, actor, Role.ANALYST) as (frozen, incident):
        plan = with_site_ruling(frozen, incident.plan, site, inside, evidence, measure)
        return _save(frozen, incident, plan, actor, "rule on a site")


def discard(database: Database, name: str, revision: int, actor: Actor | None = None) -> None:
    """Go back to the issued plan, or delete an incident that was never issued."""
    actor = actor or local_actor()
    with acting_on(database, name, revision, actor, Role.ANALYST) as (frozen, incident):
        plan = dumped(incident.issued_plan or Plan())
        record_step(frozen, incident, actor, "discard", {"plan": plan, "editors": [], **NOT_APPROVED}, {})
        if incident.version is None:
            with frozen.begin() as connection:
                connection.execute(
                    text("DELETE FROM geocordon.incident WHERE key = :key"), {"key": incident.key}
                )


@contextmanager
def acting_on(
    database: Database, name: str, revision: int, actor: Actor, role: Role
) -> Iterator[tuple[Database, Incident]]:
    """Give a snapshot in which the incident is as the actor last saw it, and nobody else can change it."""
    actor.require(role)
    with snapshot(database, lock="geocordon.incident, geocordon.claim_basis") as frozen:
        incident = get_incident(frozen, name)
        if incident.revision != revision:
            raise Conflict(
                _(
                    "{updated_by} changed {name} at {updated_at:%Y-%m-%d %H:%M}, after you opened it; look"
                    " at it again",
                    updated_by=incident.updated_by,
                    name=incident.name,
                    updated_at=incident.updated_at.astimezone(),
                )
            )
        yield frozen, incident


def record_step(
    frozen: Database,
    incident: Incident,
    actor: Actor,
    step: str,
    fields: Mapping[str, object],
    detail: Mapping[str, object],
) -> Incident:
    """Set these columns of the incident as its next revision, and log the step."""
    fields = {**fields, "revision": incident.revision + 1, "updated_by": actor.name}
    columns = ", ".join(f"{column} = :{column}" for column in fields)
    with frozen.begin() as connection:
        statement = text(f"UPDATE geocordon.incident SET {columns}, updated_at = now() WHERE key = :key")
        connection.execute(statement, {**fields, "key": incident.key})
        audit.record(connection, actor, f"incident {step}", audit_subject(incident.name), detail)
    return get_incident(frozen, incident.name)


def _save(frozen: Database, incident: Incident, plan: Plan, actor: Actor, step: str) -> Incident:
    plan = checked_plan(frozen, plan, incident.plan)
    if plan == incident.plan:
        return incident
    editors = list(dict.fromkeys([*incident.editors, actor.name]))
    fields = {"plan": dumped(plan), "editors": editors, **NOT_APPROVED}
    return record_step(frozen, incident, actor, step, fields, _logged(incident.plan, plan))


@speaking(ENGLISH)
def _logged(old: Plan, new: Plan) -> dict[str, list[str]]:
    return {"changes": plan_changes(old, new)}
