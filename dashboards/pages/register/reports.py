"""The report of an import, just after it or at any later time."""

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.files import download
from geocordon.dashboards.tables import PAGE_ROWS, table
from geocordon.dashboards.text import empty_state, hint, lines, notice, section, when
from geocordon.gis import incidents, registers
from geocordon.gis.registers import Change, PastImport
from geocordon.gis.tables import write_table


def show_past_imports(context: Context) -> None:
    if not (past := registers.past_imports(context.database, context.scope)):
        empty_state("No import has a report yet", "The report of each import is kept here.")
        return
    kinds = ("new", "changed", "unchanged", "absent")
    rows = [
        (when(each.at), each.register, each.file_name, each.actor, *(each.firms[kind] for kind in kinds))
        for each in past
    ]
    headings = ("Imported", "Register", "File", "By", "New", "Changed", "Unchanged", "Absent")
    show_report(context, past[table(headings, rows, visible=6, choice=f"imports {past[0].number}")])


def show_report(context: Context, report: PastImport) -> None:
    headline, *details = report.lines
    notice("done", headline)
    lines(details)
    with st.spinner("Looking for measures in force"):
        arrivals = incidents.arrivals(context.database, report.number)
    if arrivals:
        section("New or moved firms under a measure")
        hint("An issued list has them from its next version.")
        table(("Incident", "Id", "Firm", "Verdict", "Action", "From", "Address"), arrivals)
    if changes := context.data.ask(registers.import_changes, report.number):
        section("Firms that changed")
        table(("Id", "Firm", "Change", "What changed"), changes[:PAGE_ROWS], visible=8)
        name = f"{report.register} changes.xlsx"
        download("All the firms that changed", name, lambda path: write_table(path, Change._fields, changes))
