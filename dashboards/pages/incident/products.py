"""Rulings on whether a product, as firms write it, is one that a measure names."""

from dataclasses import replace

import streamlit as st

from geocordon.dashboards.desk import Desk
from geocordon.dashboards.pages.incident.draft import Draft
from geocordon.dashboards.pages.incident.final_list import listing_of
from geocordon.dashboards.text import counted, empty_state, hint, html, notice, refusals, section
from geocordon.gis.access import Role
from geocordon.gis.incidents import ProductMapping, unmatched_products
from geocordon.gis.incidents.products import mapping_key

_ASKED_AT_ONCE = 10


def show_products(desk: Desk, draft: Draft) -> None:
    products = list(dict.fromkeys(product for measure in draft.measures for product in measure.products))
    if not products:
        empty_state("The measures cover all products", "To narrow them, name products beside the map.")
        return
    hint("Products never take a firm off the list. Each row says whether they match: yes, unknown or no.")
    questions, rulings = st.columns([1, 1], gap="large")
    with questions, refusals():
        product = st.selectbox("Which of these are", products, width=320)
        ruled = set(map(mapping_key, draft.rest.mappings))
        unknown = [
            (text, sites)
            for text, sites in unmatched_products(listing_of(desk, draft))
            if mapping_key(ProductMapping(text, product, True)) not in ruled
        ]
        if not unknown:
            notice("done", "No product of the listed firms is left to rule on.")
        for text, sites in unknown[:_ASKED_AT_ONCE]:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                html('{} <span class="hint">{}</span>', text, counted(sites, "site"))
                for label, matches in (("Yes", True), ("No", False)):
                    _offer(desk, draft, label, ProductMapping(text, product, matches))
        if unknown[_ASKED_AT_ONCE:]:
            hint(f"{len(unknown) - _ASKED_AT_ONCE:,} rarer ones follow.")
    with rulings:
        section("Your rulings")
        if not draft.rest.mappings:
            hint("There are none yet.")
        for mapping in draft.rest.mappings:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                html("{}", mapping)
                _offer(desk, draft, "Undo", mapping)


def _offer(desk: Desk, draft: Draft, label: str, mapping: ProductMapping) -> None:
    def rule() -> None:
        others = tuple(each for each in draft.rest.mappings if each != mapping)
        draft.rest = replace(draft.rest, mappings=others if label == "Undo" else (*others, mapping))

    st.button(
        label, key=f"{label} {mapping}", size="small", on_click=rule, disabled=not desk.may(Role.ANALYST)
    )
