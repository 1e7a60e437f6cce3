"""The list as it would be issued: all measures together, with products and exemptions applied."""

from dataclasses import replace
from datetime import date

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.jobs import remembered_last
from geocordon.dashboards.language import kept
from geocordon.dashboards.pages.incident.draft import Draft
from geocordon.dashboards.tables import table
from geocordon.dashboards.terms import term_label
from geocordon.dashboards.text import counted_sites, empty_state, hint, refusals
from geocordon.dashboards.wording import GRADE_LABELS
from geocordon.gis import incidents
from geocordon.gis.incidents import Listing, ListRow, Plan
from geocordon.gis.language import N_, _

_HEADINGS = (
    N_("Verdict"),
    N_("Action"),
    N_("Products match"),
    N_("Id"),
    N_("Firm"),
    N_("Products"),
    N_("From"),
    N_("Later"),
    N_("Exemption"),
    N_("Measures"),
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
            empty_state(
                _("No site is under a measure"), _("The zones hold no site, or the measures have ended.")
            )
            return
        with st.container(horizontal=True, gap="large"):
            actions = _filter(N_("Action"), [row.action for row in rows])
            matches = _filter(N_("Products match"), [row.product_match for row in rows])
        shown = [row for row in rows if row.action in actions and row.product_match in matches]
        if shown:
            table(_HEADINGS, map(_cells, shown), visible=15)
        hint(
            _(
                "{shown:,} of {sites}. The strictest measure sets the action.",
                shown=len(shown),
                sites=counted_sites(len(rows)),
            )
        )


def _filter(label: str, values: list[str]) -> list[str]:
    choices = sorted(set(values))
    return (
        st.pills(
            _(label),
            choices,
            selection_mode="multi",
            format_func=term_label,
            key=kept(f"filter {label} {choices}"),
        )
        or choices
    )


def _cells(row: ListRow) -> tuple[object, ...]:
    terms = term_label(row.action), term_label(row.product_match)
    dates = str(row.effective_from)
    return (
        _(GRADE_LABELS[row.grade]),
        *terms,
        row.id,
        row.name,
        row.products,
        dates,
        row.schedule,
        row.exemption,
        row.measures,
    )
