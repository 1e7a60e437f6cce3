"""Incidents: what is in force, its versions, what changed, what is pending, and who did what."""

from datetime import date

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.issued import as_it_stands, offer_version, show_figures, show_plan
from geocordon.dashboards.tables import table
from geocordon.dashboards.terms import term_label
from geocordon.dashboards.text import (
    VERDICT_LABELS,
    each,
    empty_state,
    facts,
    heading,
    hint,
    html,
    notice,
    section,
    tabs,
    verdict_label,
    when,
)
from geocordon.dashboards.wording import ACTIONS, state
from geocordon.gis import audit, incidents, said
from geocordon.gis.incidents import Incident
from geocordon.gis.language import N_, _

_ORDER = ("in force", "draft", "lifted")


def show(context: Context) -> None:
    heading(_("Incidents"), _("What is in force, and how it came to be."))
    known = [
        as_it_stands(context, incident)
        for incident in incidents.list_incidents(context.database)
        if context.sees(incident.plan.registers)
    ]
    if not known:
        empty_state(
            _("There are no incidents yet"),
            _("Draw a zone on the Incident page, give it a name and save it."),
        )
        st.page_link(context.pages["incident"], label=_("Start an incident"))
        return
    known.sort(key=lambda incident: (_ORDER.index(incident.status), incident.name))
    headings = (N_("Incident"), N_("State"), N_("Actions"), N_("Last changed"), N_("By"))
    key = f"incidents {[incident.name for incident in known]}"
    incident = known[table(headings, map(_cells, known), visible=6, choice=key)]
    with st.container(horizontal=True, vertical_alignment="center"):
        section(incident.name)
        link = {"incident": incident.name}
        st.page_link(context.pages["incident"], label=_("Open on the map"), query_params=link)
    views = {
        N_("Versions"): _show_versions,
        N_("Pending changes"): _show_pending,
        N_("Audit trail"): _show_audit,
    }
    tabs("history", views, context, incident)


def _cells(incident: Incident) -> tuple[object, ...]:
    actions = ", ".join(
        dict.fromkeys(_(ACTIONS[measure.action]) for measure in incident.plan.current(date.today()))
    )
    return incident.name, state(incident), actions, when(incident.updated_at), incident.updated_by


def _show_versions(context: Context, incident: Incident) -> None:
    if not (versions := incidents.versions(context.database, incident.name)[::-1]):
        notice("note", _("This is a draft: nothing is in force until it is issued."))
        show_plan(incident.plan)
        return
    listed, details = st.columns([2, 3], gap="medium")
    with listed:
        rows = [
            (item.number, when(item.issued_at), item.counts.inside, item.counts.undetermined)
            for item in versions
        ]
        key = f"versions {incident.name} {len(versions)}"
        version = versions[
            table(
                (N_("Version"), N_("Issued"), N_("Inside"), N_("Undetermined")),
                rows,
                visible=6,
                part=2 / 5,
                choice=key,
            )
        ]
        with st.popover(_("Download version {number}", number=version.number), icon=":material/download:"):
            offer_version(context, incident.name, version.number)
    with details:
        show_plan(version.plan)
        if "tier" in version.columns:
            show_figures(version.counts)
        facts(
            {
                _("Issued by"): version.issued_by,
                _("Approval"): version.worded_approval,
                "SHA-256": version.sha256,
            }
        )
    if earlier := [item.number for item in versions if item.number < version.number]:
        old = st.selectbox(
            _("What version {number} changed, compared with version", number=version.number),
            earlier,
            key=f"compared {incident.name} {version.number}",
            width=340,
        )
        _show_changes(
            incidents.diff(context.database, incident.name, old, version.number), _("No site changed.")
        )


def _show_pending(context: Context, incident: Incident) -> None:
    if not incident.version:
        notice("note", _("Nothing has been issued yet, so nothing is pending."))
        return
    lead = (
        _(
            "What the saved draft, imports and reviews would change in version {version},"
            " if the list were issued again now."
        )
        if incident.amended
        else _(
            "What imports, reviews and dates would change in version {version},"
            " if the list were issued again now."
        )
    )
    hint(lead.format(version=incident.version))
    with st.spinner(_("Comparing")):
        _show_changes(incidents.diff(context.database, incident.name), _("The issued list is up to date."))


def _show_changes(diff: incidents.Diff, otherwise: str) -> None:
    if diff.plan_changes:
        facts({_("The order"): "\n".join(diff.plan_changes)})
    if not diff.changes:
        notice("done", otherwise)
        return
    notice("note", _("Sites: {summary}.", summary=diff.summary))
    rows = [
        (
            term_label(item.change),
            item.id,
            item.name,
            _standing(item.old_verdict, item.old_action),
            _standing(item.verdict, item.action),
            said.worded(item.cause),
        )
        for item in diff.changes
    ]
    table((N_("Change"), N_("Id"), N_("Firm"), N_("Before"), N_("After"), N_("Cause")), rows)


def _standing(verdict: str, action: str) -> str:
    return ", ".join(filter(None, [verdict_label(verdict), term_label(action).lower()]))


def _show_audit(context: Context, incident: Incident) -> None:
    rows = [
        (
            when(entry.at),
            _("{step}, by {who}", step=term_label(entry.action.removeprefix("incident ")), who=entry.actor),
            "" if entry.signed_in else " " + _("(not signed in)"),
            _details(entry),
        )
        for entry in incidents.audit_trail(context.database, incident.name)
    ]
    html('<dl class="facts">{}</dl>', each('<dt>{}</dt><dd>{}{}<p class="hint">{}</p></dd>', rows))


def _details(entry: audit.Entry) -> str:
    detail = entry.detail
    if not entry.action.startswith("incident "):
        about = ", ".join(f"{name}: {value}" for name, value in detail.items() if value)
        return _("This altered the list. {subject}: {about}", subject=entry.subject, about=about)
    counts = ", ".join(
        _("{number:,} {verdict}", number=detail[verdict], verdict=term_label(verdict).lower())
        for verdict in VERDICT_LABELS
        if verdict in detail
    )
    version = _("Version {number}", number=detail["version"]) + ": " if "version" in detail else ""
    return "\n".join(detail.get("changes", [version + counts]))
