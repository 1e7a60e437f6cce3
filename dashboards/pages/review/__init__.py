"""Review: the doubtful sites, most important first, and the decisions that settle them."""

import streamlit as st

from geocordon.dashboards.desk import Desk
from geocordon.dashboards.pages.review.duplicates import show_duplicates
from geocordon.dashboards.pages.review.queue import show_queue
from geocordon.dashboards.text import empty_state, heading, tabs


def show(desk: Desk) -> None:
    heading("Review", "Settle where doubtful sites are. The ones that matter most come first.")
    if not desk.registers:
        empty_state("There is nothing to review yet", "Import your register of manufacturers first.")
        st.page_link(desk.pages["register"], label="Import a register")
        return
    tabs("review tabs", {"Doubtful sites": show_queue, "Duplicates": show_duplicates}, desk)
