"""Approving a draft, and issuing it as a version that never changes."""

import json
from datetime import datetime
from operator import attrgetter

from sqlalchemy import text

from geocordon.gis.access import Actor, Role, local_actor
from geocordon.gis.database import Database, copy_rows, run
from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents.claims import derive_claims
from geocordon.gis.incidents.documents import dumped
from geocordon.gis.incidents.drafting import NOT_APPROVED, Conflict, acting_on, record_step
from geocordon.gis.incidents.editors import alterations
from geocordon.gis.incidents.listing import (
    APPROVALS,
    LIST_COLUMNS,
    STORED_COLUMNS,
    Listing,
    Version,
    make_listing,
)
from geocordon.gis.incidents.standing import holds_json
from geocordon.gis.incidents.store import Incident, csv_sha256, next_version, versions
from geocordon.gis.language import ENGLISH, _, speaking
from geocordon.gis.progress import Progress, silent
from geocordon.gis.zones.maps import zones_wkb
from geocordon.gis.zones.provenance import sources
from geocordon.gis.zones.screening import NO_FIRMS
from geocordon.sql import query

_MOST_STEPS = 5


def approve(
    database: Database,
    name: str,
    revision: int,
    actor: Actor | None = None,
    digest: str | None = None,
    progress: Progress = silent,
) -> Incident:
    """Approve the draft and its list as they are now. `digest` is that of the list that the approver read."""
    actor = actor or local_actor()
    _bring_up_to_date(database, actor, Role.APPROVER, progress)
    with acting_on(database, name, revision, actor, Role.APPROVER) as (frozen, incident):
        if actor.signed_in and actor.name in incident.editors:
            raise GeocordonError(
                _("{name} drafted this version, so a second person must approve it", name=actor.name)
            )
        own = [each for each in alterations(frozen, incident).values() if each.actor == actor.name]
        if actor.signed_in and own:
            steps = "; ".join(dict.fromkeys(f"{each.action}, {each.subject}" for each in own[:_MOST_STEPS]))
            raise GeocordonError(
                _(
                    "{name} altered this list ({steps}), so a second person must approve it",
                    name=actor.name,
                    steps=steps,
                )
            )
        listing = _new_listing(frozen, incident)
        if digest not in (None, listing.digest):
            raise Conflict(_("the list has changed since you opened it; look at it again"))
        return _approve(frozen, incident, listing, actor)


def issue(
    database: Database, name: str, revision: int, actor: Actor | None = None, progress: Progress = silent
) -> Version:
    """Freeze the draft's list as the next version. One who is not signed in approves too, if need be."""
    actor = actor or local_actor()
    _bring_up_to_date(database, actor, Role.ANALYST, progress)
    with acting_on(database, name, revision, actor, Role.ANALYST) as (frozen, incident):
        listing = _new_listing(frozen, incident)
        altered_by = alterations(frozen, incident)
        # A version that only takes in the passing of days has no editor, so its issuer is the first person.
        editors = {*incident.editors, *(each.actor for each in altered_by.values())} or {actor.name}
        if actor.signed_in:
            _check_approval(incident, listing, editors)
        elif incident.approved_digest != listing.digest:
            actor.require(Role.APPROVER)
            incident = _approve(frozen, incident, listing, actor)
        version = _freeze(frozen, incident, listing, actor, editors, progress)
        detail = {"version": version.number, "sha256": version.sha256, **version.counts._asdict()}
        detail["altered_by"] = list(altered_by)
        record_step(frozen, incident, actor, "issue", {"editors": [], **NOT_APPROVED}, detail)
        derive_claims(frozen, progress)
    return version


def _bring_up_to_date(database: Database, actor: Actor, role: Role, progress: Progress) -> None:
    """The versions that a list records must be those that its sites were verified with."""
    from geocordon.gis.registers import reverify

    actor.require(role)
    reverify(database, progress=progress)


def _new_listing(frozen: Database, incident: Incident) -> Listing:
    listing = make_listing(frozen, incident.name, incident.plan)
    if incident.version is None and not incident.plan.current(listing.basis.day):
        raise GeocordonError(_("{name} has no measure that is in force or still to come", name=incident.name))
    if incident.plan.current(listing.basis.day) and not listing.counts.total:
        raise GeocordonError(_(NO_FIRMS))
    if incident.version and versions(frozen, incident.name)[-1].digest == listing.digest:
        raise GeocordonError(
            _(
                "nothing has changed since version {version} of {name}",
                version=incident.version,
                name=incident.name,
            )
        )
    return listing


def _approve(frozen: Database, incident: Incident, listing: Listing, actor: Actor) -> Incident:
    fields = {"approved_at": _now(frozen), "approved_by": actor.name, "approver_signed_in": actor.signed_in}
    fields["approved_digest"] = listing.digest
    return record_step(frozen, incident, actor, "approve", fields, listing.counts._asdict())


def _check_approval(incident: Incident, listing: Listing, editors: set[str]) -> None:
    if incident.approved_by is None:
        raise GeocordonError(_("{name} must be approved before it is issued", name=incident.name))
    if incident.approved_digest != listing.digest:
        raise GeocordonError(
            _(
                "the list has changed since {approved_by} approved it; it needs approval again",
                approved_by=incident.approved_by,
            )
        )
    if incident.approved_by in editors:
        raise GeocordonError(
            _(
                "{approved_by} had a hand in this version; it needs a second person",
                approved_by=incident.approved_by,
            )
        )


def _freeze(
    frozen: Database,
    incident: Incident,
    listing: Listing,
    issuer: Actor,
    editors: set[str],
    progress: Progress,
) -> Version:
    assert incident.approved_at and incident.approved_by
    measures = [each for each in listing.plan.current(listing.basis.day) if each.zone]
    progress(_("Issuing"), 0, 3)
    shapes = zones_wkb(frozen, [measure.zone for measure in measures if measure.zone])
    approval = APPROVALS[bool(incident.approver_signed_in), incident.approved_by not in editors]
    version = Version(
        number=next_version(frozen, incident.name),
        issued_at=_now(frozen),
        issued_by=issuer.name,
        approved_at=incident.approved_at,
        approved_by=incident.approved_by,
        approval=approval.format(name=incident.approved_by),
        sha256="",
        digest=listing.digest,
        plan=listing.plan,
        counts=listing.counts,
        basis=listing.basis,
        sources=sources(frozen, shapes),
        columns=list(LIST_COLUMNS),
    )
    progress(_("Issuing"), 1, 3)
    version = version._replace(sha256=csv_sha256(listing._replace(version=version)))
    progress(_("Issuing"), 2, 3)
    documents = {"plan": dumped(version.plan), "basis": dumped(version.basis)}
    documents["counts"] = json.dumps(version.counts._asdict())
    with frozen.begin() as connection:
        given = version._asdict() | documents | {"incident_key": incident.key}
        key = run(connection, "incidents/freeze_version", **given).scalar()
        with speaking(ENGLISH):
            periods = [
                vars(each)
                | {"products": each.product_text, "description": each.scope, "key": key, "shape": shape}
                for each, shape in zip(measures, shapes, strict=True)
            ]
        if periods:
            connection.execute(text(query("incidents/freeze_measure")), periods)
        cells = attrgetter(*STORED_COLUMNS)
        rows = ((key, *cells(row), holds_json(row.holds)) for row in listing.rows)
        copy_rows(connection, "geocordon.issued_row", ("version_key", *STORED_COLUMNS, "holds"), rows)
        run(connection, "incidents/freeze_sites", key=key, registers=list(listing.plan.registers))
    progress(_("Issuing"), 3, 3)
    return version


def _now(database: Database) -> datetime:
    with database.begin() as connection:
        now: datetime = connection.execute(text("SELECT now()")).scalar_one()
    return now
