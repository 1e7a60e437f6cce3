"""Review: the doubtful sites, most important first, and the decisions that settle them."""

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.pages.review.duplicates import show_duplicates, show_rulings
from geocordon.dashboards.pages.review.focus import choose_focus
from geocordon.dashboards.pages.review.queue import show_queue
from geocordon.dashboards.pages.review.recent import show_recent
from geocordon.dashboards.text import empty_state, heading, tabs
from geocordon.gis.language import N_, _


def show(context: Context) -> None:
    title, choice = st.columns([2, 1], vertical_alignment="bottom")
    with title:
        heading(_("Review"), _("Settle where doubtful sites are. The ones that matter most come first."))
    if not context.registers:
        empty_state(_("There is nothing to review yet"), _("Import your register of manufacturers first."))
        st.page_link(context.pages["register"], label=_("Import a register"))
        return
    with choice:
        focus = choose_focus(context)
    views = {
        N_("Doubtful sites"): lambda: show_queue(context, focus),
        N_("Recent decisions"): lambda: show_recent(context, focus),
        N_("Duplicates"): lambda: show_duplicates(context),
        N_("Rulings on duplicates"): lambda: show_rulings(context),
    }
    tabs("review tabs", views)
