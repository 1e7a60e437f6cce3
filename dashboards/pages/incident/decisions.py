"""The dialogs for what cannot be undone with a click: approving, issuing, lifting and discarding."""

from datetime import date

import streamlit as st

from geocordon.dashboards.desk import Desk
from geocordon.dashboards.issued import show_plan
from geocordon.dashboards.jobs import Job
from geocordon.dashboards.pages.incident.draft import Workspace
from geocordon.dashboards.text import (
    VERDICT_LABELS,
    counted,
    figures,
    finish,
    hint,
    literal,
    notice,
    refusals,
    section,
)
from geocordon.dashboards.wording import FIRST_DAY, LAST_DAY
from geocordon.gis import incidents, zones
from geocordon.gis.access import Role
from geocordon.gis.incidents import Incident
from geocordon.gis.progress import Progress
from geocordon.gis.zones.expression import walk


def confirm_issue(desk: Desk, incident: Incident) -> None:
    """Show the list's figures once, so that what is approved is what was seen."""
    with st.spinner("Drawing up the list"):
        listing = incidents.preview(desk.database, incident.name)
        changes = incidents.diff(desk.database, incident.name).summary if incident.version else ""
    _confirm_issue(desk, incident, listing.counts, listing.digest, changes)


@st.dialog("Check the list", width="medium", on_dismiss="rerun")
def _confirm_issue(desk: Desk, incident: Incident, counts: zones.Counts, digest: str, changes: str) -> None:
    database, name, number = desk.database, incident.name, (incident.version or 0) + 1
    section(f"{name}, version {number}")
    show_plan(incident.plan)
    figures(
        *(
            (verdict, label, f"{getattr(counts, verdict):,}", "sites")
            for verdict, label in VERDICT_LABELS.items()
        )
    )
    if changes:
        notice("note", f"Sites, compared with version {incident.version}: {changes}.")
    hint(f"The list has {counted(counts.firms, 'firm')}. An issued version never changes.")
    with st.container(horizontal=True):
        is_approved = incident.approved_digest == digest
        issues = is_approved or not desk.actor.signed_in
        if not (issues or desk.may(Role.APPROVER)):
            notice("warning", "The list has changed since it was approved, so it needs approval again.")
            return
        if not st.button(f"Issue version {number}" if issues else "Approve", type="primary"):
            return

    def work(progress: Progress) -> None:
        revision = incident.revision
        if not is_approved:
            revision = incidents.approve(database, name, revision, desk.actor, digest, progress).revision
        if issues:
            incidents.issue(database, name, revision, desk.actor, progress)

    with refusals():
        Job(work).watch()
        finish(f"Version {number} is issued. Its files are under Download." if issues else "Approved")


@st.dialog("Lift measures")
def confirm_lift(desk: Desk, space: Workspace, incident: Incident) -> None:
    measures = incident.plan.current(date.today())
    starts = st.date_input("Lifted from", "today", FIRST_DAY, LAST_DAY, format="YYYY-MM-DD")
    measure = st.selectbox(
        "Which measure", {each.name: None for each in measures}, None, placeholder="All of them"
    )
    parts = {part: None for each in measures for part, _ in walk(each.zone) if not zones.parts_of(part)}
    lifted = st.pills(
        "Where (everywhere, if you choose none)", parts, selection_mode="multi", format_func=_name
    )
    hint("This makes a draft. The lifting counts once that is issued.")
    if st.button("Draft the lifting", type="primary"):
        with refusals():
            zone = zones.union(*lifted) if lifted else None
            space.reset(
                incidents.lift(
                    desk.database, incident.name, incident.revision, desk.actor, starts, zone, measure or ""
                )
            )
            finish("The lifting is drafted. Issue it to make it count.")


def _name(part: zones.Zone) -> str:
    return literal(zones.describe(part))


@st.dialog("Discard the draft")
def confirm_undo(desk: Desk, space: Workspace, incident: Incident) -> None:
    fate = (
        f"goes back to version {incident.version}" if incident.version else "was never issued, and is deleted"
    )
    notice("warning", f"{incident.name} {fate}. Everyone's saved changes to it are lost.")
    if st.button("Discard", type="primary"):
        with refusals():
            incidents.discard(desk.database, incident.name, incident.revision, desk.actor)
            space.reset(incidents.get_incident(desk.database, incident.name) if incident.version else None)
            st.query_params.clear()
            finish("The draft is discarded")
