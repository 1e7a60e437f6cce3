"""An incident's measures: which one is on the map, and what it orders."""

from datetime import date

import streamlit as st

from geocordon.dashboards.pages.incident.draft import Draft
from geocordon.dashboards.text import hint, notice
from geocordon.dashboards.wording import ACTIONS, FIRST_DAY, LAST_DAY


def choose_measure(draft: Draft) -> None:
    if len(draft.measures) < 2:
        return
    names = [measure.name for measure in draft.measures]
    key = f"shown {[(measure.id, measure.name) for measure in draft.measures]}"
    shown = st.selectbox(f"Measure, of {len(names)}", range(len(names)), draft.shown, names.__getitem__, key)
    if shown != draft.shown:
        draft.shown, draft.viewpoint = shown, None


def edit_measure(draft: Draft) -> None:
    def rename() -> None:
        measure.name = st.session_state[f"name {measure.id}"].strip() or measure.name

    measure = draft.measure
    is_issued = measure.name in draft.issued_names
    with st.container(key="measure", gap="xsmall"):
        at = list(ACTIONS).index(measure.action)
        measure.action = st.selectbox("Action", ACTIONS, at, ACTIONS.__getitem__, f"action {measure.id}")
        products = st.multiselect(
            "Products",
            measure.products,
            measure.products,
            key=f"products {measure.id}",
            placeholder="All products; or type one and press Enter",
            accept_new_options=True,
            select_all=False,
            wrap=True,
        )
        measure.products = tuple(products)
        with st.container(horizontal=True, wrap=False):
            span = FIRST_DAY, LAST_DAY
            starts = st.date_input("From", measure.starts, *span, f"starts {measure.id}", format="YYYY-MM-DD")
            ends = st.date_input(
                "Until", None, *span, _seeded(f"ends {measure.id}", measure.ends), format="YYYY-MM-DD"
            )
            measure.starts, measure.ends = starts, ends
        if measure.ends and measure.ends < date.today():
            notice("note", "This measure has ended, so it puts no one on the list.")
        elif is_issued:
            hint("A change to this issued measure holds from today, unless you pick another day under From.")
        if len(draft.measures) > 1 and all(each.name != measure.name for each in draft.rest.measures):
            st.text_input("Name of this measure", measure.name, key=f"name {measure.id}", on_change=rename)
    with st.container(horizontal=True):
        meaning = "For another zone, product or action in the same incident"
        add = draft.add_measure
        st.button(
            "Add a measure", type="tertiary", icon=":material/add:", help=meaning, on_click=add, args=[False]
        )
        if measure.sketch.zone:
            st.button("Copy", type="tertiary", icon=":material/content_copy:", on_click=add, args=[True])
        if len(draft.measures) > 1 and not is_issued:
            st.button("Delete", type="tertiary", icon=":material/delete:", on_click=draft.remove_measure)


def _seeded(key: str, value: object) -> str:
    """Give a widget its value through the session, since one with a default cannot be emptied."""
    st.session_state.setdefault(key, value)
    return key
