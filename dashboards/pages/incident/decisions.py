"""The dialogs for what cannot be undone with a click: approving, issuing, lifting and discarding."""

from datetime import date

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.issued import show_figures, show_plan
from geocordon.dashboards.jobs import Job
from geocordon.dashboards.pages.incident.draft import Workspace
from geocordon.dashboards.region_search import region_search
from geocordon.dashboards.terms import region_label
from geocordon.dashboards.text import (
    dialog,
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
from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer import Unit
from geocordon.gis.incidents import Incident, Measure
from geocordon.gis.incidents.outline import included_parts
from geocordon.gis.language import N_, _, ngettext
from geocordon.gis.progress import Progress

_MOST_PARTS = 100


def confirm_issue(context: Context, incident: Incident) -> None:
    """Show the list's figures once, so that what is approved is what was seen."""
    with st.spinner(_("Drawing up the list")):
        listing = incidents.preview(context.database, incident.name)
        changes = incidents.diff(context.database, incident.name).summary if incident.version else ""
    _confirm_issue(context, incident, listing.counts, listing.digest, changes)


@dialog(N_("Check the list"), width="medium", on_dismiss="rerun")
def _confirm_issue(
    context: Context, incident: Incident, counts: zones.Counts, digest: str, changes: str
) -> None:
    database, name = context.database, incident.name
    number = incidents.next_version(database, name)
    section(_("{name}, version {number}", name=name, number=number))
    show_plan(incident.plan)
    show_figures(counts)
    if changes:
        notice(
            "note",
            _(
                "Sites, compared with version {version}: {changes}.",
                version=incident.version,
                changes=changes,
            ),
        )
    hint(
        ngettext(
            "The list has {count:,} firm. An issued version never changes.",
            "The list has {count:,} firms. An issued version never changes.",
            counts.firms,
        )
    )
    with st.container(horizontal=True):
        is_approved = incident.approved_digest == digest
        issues = is_approved or not context.actor.signed_in
        if not (issues or context.may(Role.APPROVER)):
            notice("warning", _("The list has changed since it was approved, so it needs approval again."))
            return
        if not st.button(
            _("Issue version {number}", number=number) if issues else _("Approve"), type="primary"
        ):
            return

    def work(progress: Progress) -> None:
        revision = incident.revision
        if not is_approved:
            revision = incidents.approve(database, name, revision, context.actor, digest, progress).revision
        if issues:
            incidents.issue(database, name, revision, context.actor, progress)

    with refusals():
        Job(work).watch()
        finish(
            _("Version {number} is issued. Its files are under Download.", number=number)
            if issues
            else _("Approved")
        )


@dialog(N_("Lift measures"))
def confirm_lift(context: Context, space: Workspace, incident: Incident) -> None:
    measures = incident.plan.current(date.today())
    starts = st.date_input(_("Lifted from"), "today", FIRST_DAY, LAST_DAY, format="YYYY-MM-DD")
    measure = st.selectbox(
        _("Which measure"), {each.name: None for each in measures}, None, placeholder=_("All of them")
    )
    chosen = [each for each in measures if measure in (None, each.name)]
    lifted = _choose_where(context, incident, chosen)
    named = list(dict.fromkeys(firm for each in chosen for firm in each.firms))
    firms = (
        st.multiselect(
            _("For these named firms"),
            named,
            format_func=lambda firm: _("{id} in {register}", id=firm.id, register=firm.register),
            placeholder=_("Choose options"),
        )
        if named
        else []
    )
    if lifted:
        notice("note", _("It is lifted in {zone}.", zone=zones.describe(zones.union(*lifted))))
    elif not firms:
        notice("note", _("It is lifted everywhere."))
    hint(_("This makes a draft. The lifting counts once that is issued."))
    if st.button(_("Draft the lifting"), type="primary"):
        with refusals():
            if st.session_state["lift regions"].strip():
                raise GeocordonError(_("choose one of the regions that were found, or empty the box"))
            zone = zones.union(*lifted) if lifted else None
            space.reset(
                incidents.lift(
                    context.database,
                    incident.name,
                    incident.revision,
                    context.actor,
                    starts,
                    zone,
                    measure or "",
                    firms,
                )
            )
            finish(_("The lifting is drafted. Issue it to make it count."))


def _choose_where(context: Context, incident: Incident, measures: list[Measure]) -> list[zones.Zone]:
    """Offer the zones' parts and any other region. Parts are told apart by number, as names can repeat."""
    parts = list(dict.fromkeys(part for each in measures for part in included_parts(each.zone)))
    key = f"lift {incident.name} {incident.revision} {hash(tuple(parts))}"
    others: list[Unit] = st.session_state.setdefault(f"{key} others", [])
    offered = parts if len(parts) <= _MOST_PARTS else []
    names = [zones.describe(part) for part in offered]
    names = [
        f"{name} ({names[:at].count(name) + 1})" if names.count(name) > 1 else name
        for at, name in enumerate(names)
    ]
    chosen: list[int] = []
    if offered:
        chosen = st.pills(
            _("Where"),
            range(len(offered)),
            selection_mode="multi",
            format_func=lambda at: literal(names[at]),
            key=key,
        )
    region_search(
        context, "lift regions", _("Or another region"), _("Such as one city of a prefecture"), others.extend
    )
    for unit in dict.fromkeys(others):
        st.button(
            literal(region_label(unit)),
            f"{key} {unit.key}",
            on_click=others.remove,
            args=[unit],
            icon=":material/close:",
        )
    return [*(offered[at] for at in chosen), *(zones.region(context.database, unit.key) for unit in others)]


@dialog(N_("Discard the draft"))
def confirm_undo(context: Context, space: Workspace, incident: Incident) -> None:
    fate = (
        _("{name} goes back to version {version}.", name=incident.name, version=incident.version)
        if incident.version
        else _("{name} was never issued, and is deleted.", name=incident.name)
    )
    notice("warning", f"{fate} " + _("Everyone's saved changes to it are lost."))
    if st.button(_("Discard"), type="primary"):
        with refusals():
            incidents.discard(context.database, incident.name, incident.revision, context.actor)
            space.reset(incidents.get_incident(context.database, incident.name) if incident.version else None)
            st.query_params.clear()
            finish(_("The draft is discarded"))
