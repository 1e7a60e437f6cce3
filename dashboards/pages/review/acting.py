"""Buttons whose clicks are never lost, and act on what the reviewer was looking at.

A click that is read as the page is drawn is dropped if another redraw interrupts that one, or if a
colleague's work has taken the button off the page. A callback runs before any of that.
"""

from collections.abc import Callable
from typing import Any

import streamlit as st

from geocordon.dashboards.terms import term_label
from geocordon.dashboards.text import notice, sentence
from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import _


def action(label: str, key: str, work: Callable[[], str], **style: Any) -> None:
    """Offer a button for work that returns the words that say it is done."""

    def act() -> None:
        try:
            st.session_state["finished"] = work()
        except GeocordonError as error:
            st.session_state["refused"] = sentence(error)

    st.button(label, key=key, on_click=act, **style)


def with_verdict(message: str, verdict: str | None) -> str:
    return (
        f"{message} " + _("Its verdict is {verdict}.", verdict=term_label(verdict).lower())
        if verdict
        else message
    )


def show_refusal() -> None:
    with st.container():  # always there, so that what follows keeps its place
        if message := st.session_state.pop("refused", None):
            notice("warning", message)
