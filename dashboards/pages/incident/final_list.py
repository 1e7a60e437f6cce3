"""The list as it would be issued: all measures together, with products and exemptions applied."""

from dataclasses import replace
from datetime import date

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.jobs import remembered_last
from geocordon.dashboards.pages.incident.draft import Draft
from geocordon.dashboards.tables import table
from geocordon.dashboards.text import counted, empty_state, hint, refusals
from geocordon.dashboards.wording import GRADE_LABELS
from geocordon.gis import incidents
from geocordon.gis.incidents import Listing, ListRow, Plan

_HEADINGS = (
    "Verdict",
    "Action",
    "Products match",
    "Id",
    "Firm",
    "Products",
    "From",
    "Later",
    "Exemption",
    "Measures",
)


def listing_of(context: Context, draft: Draft, plan: Plan | None = None) -> Listing:
    """Return the list of the draft as it stands, which the counts and all the tabs share."""
    key, plan = (
        "other listing" if plan else "listing",
        replace(plan or draft.plan_so_far, title="", grounds=""),
    )
    name = draft.saved.name if draft.saved else ""
    return remembered_last(
        key, (context.data, plan, date.today()), lambda _: incidents.preview(context.database, name, plan)
    )


def show_final_list(context: Context, draft: Draft) -> None:
    with refusals():
        if not (rows := listing_of(context, draft).rows):
            empty_state("No site is under a measure", "The zones hold no site, or the measures have ended.")
            return
        with st.container(horizontal=True, gap="large"):
            actions = _filter("Action", [row.action for row in rows])
            matches = _filter("Products match", [row.product_match for row in rows])
        shown = [row for row in rows if row.action in actions and row.product_match in matches]
        if shown:
            table(_HEADINGS, map(_cells, shown), visible=15)
        hint(f"{len(shown):,} of {counted(len(rows), 'site')}. The strictest measure sets the action.")


def _filter(label: str, values: list[str]) -> list[str]:
    choices = sorted(set(values))
    return st.pills(label, choices, selection_mode="multi", format_func=str.capitalize) or choices


def _cells(row: ListRow) -> tuple[object, ...]:
    terms = row.action.capitalize(), row.product_match.capitalize()
    dates = str(row.effective_from)
    return (
        GRADE_LABELS[row.grade],
        *terms,
        row.id,
        row.name,
        row.products,
        dates,
        row.schedule,
        row.exemption,
        row.measures,
    )
