"""Finds a unit by any spelling."""

from collections.abc import Callable, Sequence

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.terms import region_label
from geocordon.dashboards.text import hint, literal
from geocordon.gis.gazetteer import Unit, load_countries, search_units
from geocordon.gis.language import _

SHOWN = 6


def region_search(
    context: Context,
    key: str,
    label: str,
    placeholder: str,
    choose: Callable[[Sequence[Unit]], None],
) -> None:
    """Offer the regions that fit as the user types, and call `choose` with the ones they click."""

    def take(units: Sequence[Unit]) -> None:
        load_countries(context.database, [unit.country for unit in units])
        choose(units)
        st.session_state[key] = ""

    text = st.text_input(label, key=key, type="search", live="300ms", placeholder=placeholder, max_chars=600)
    if not text.strip():
        return
    found = context.data.ask(search_units, text, SHOWN)
    with st.container(key=f"found-{key}", gap=None):
        for unit in found:
            name = literal(f"{region_label(unit)}  {unit.native_name}")
            st.button(name, key=f"{key} {unit.key}", on_click=take, args=[[unit]], width="stretch", wrap=True)
    if not found:
        hint(_("No region has this name. Try another spelling, or a code such as JP-07."))
