"""The report of an import, just after it or at any later time."""

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.files import download
from geocordon.dashboards.tables import PAGE_ROWS, table
from geocordon.dashboards.terms import term_label
from geocordon.dashboards.text import empty_state, hint, lines, notice, section, verdict_label, when
from geocordon.gis import incidents, registers
from geocordon.gis.language import N_, _
from geocordon.gis.registers import Change, PastImport
from geocordon.gis.tables import write_table


def show_past_imports(context: Context) -> None:
    if not (past := registers.past_imports(context.database, context.scope)):
        empty_state(_("No import has a report yet"), _("The report of each import is kept here."))
        return
    kinds = ("new", "changed", "unchanged", "absent")
    rows = [
        (when(each.at), each.register, each.file_name, each.actor, *(each.firms[kind] for kind in kinds))
        for each in past
    ]
    headings = (
        N_("Imported"),
        N_("Register"),
        N_("File"),
        N_("By"),
        N_("New"),
        N_("Changed"),
        N_("Unchanged"),
        N_("Absent"),
    )
    show_report(context, past[table(headings, rows, visible=6, choice=f"imports {past[0].number}")])


def show_report(context: Context, report: PastImport) -> None:
    headline, *details = report.lines
    notice("done", headline)
    lines(details)
    with st.spinner(_("Looking for measures in force")):
        arrivals = incidents.arrivals(context.database, report.number)
    if arrivals:
        section(_("New or moved firms under a measure"))
        hint(_("An issued list has them from its next version."))
        rows = [
            each._replace(verdict=verdict_label(each.verdict), action=term_label(each.action))
            for each in arrivals
        ]
        table(
            (N_("Incident"), N_("Id"), N_("Firm"), N_("Verdict"), N_("Action"), N_("From"), N_("Address")),
            rows,
        )
    if changes := context.data.ask(registers.import_changes, report.number):
        section(_("Firms that changed"))
        first = [each._replace(change=term_label(each.change)) for each in changes[:PAGE_ROWS]]
        table((N_("Id"), N_("Firm"), N_("Change"), N_("What changed")), first, visible=8)
        name = f"{report.register} changes.xlsx"
        download(
            _("All the firms that changed"), name, lambda path: write_table(path, Change._fields, changes)
        )
