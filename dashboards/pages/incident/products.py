"""Rulings on whether a product, as firms write it, is one that a measure names."""

from dataclasses import replace

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.pages.incident.draft import Draft
from geocordon.dashboards.pages.incident.final_list import listing_of
from geocordon.dashboards.text import counted, empty_state, hint, html, notice, refusals
from geocordon.gis.access import Role
from geocordon.gis.incidents import ProductMapping, unmatched_products
from geocordon.gis.incidents.products import mapping_key, same_product

_SHOWN = 30


def show_products(context: Context, draft: Draft) -> None:
    products = list(dict.fromkeys(product for measure in draft.measures for product in measure.products))
    if not products:
        empty_state("The measures cover all products", "To narrow them, name products beside the map.")
        return
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        product = st.selectbox("Do these count as", products, width=280)
        wanted = st.text_input("Find a product", type="search", live="400ms", width=240).casefold()
        hint("No ruling takes a firm off the list. Its row says whether it matches: yes, unknown or no.")
    with refusals():
        # Listed as if nothing were ruled, so that the rows stay in place while someone works down them.
        sites = dict(unmatched_products(listing_of(context, draft, replace(draft.plan, mappings=()))))
        ruled = [each.text for each in draft.rest.mappings if same_product(each.product, product)]
        texts = [text for text in dict.fromkeys([*sites, *ruled]) if wanted in text.casefold()]
        if not texts:
            notice("note", "There is no product here to rule on.")
        with st.container(key="rulings"):
            for text in texts[:_SHOWN]:
                with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                    _ask(context, draft, ProductMapping(text, product, True))
                    html('{} <span class="hint">· {}</span>', text, counted(sites.get(text, 0), "site"))
        if texts[_SHOWN:]:
            hint(f"These are the commonest {_SHOWN} of {len(texts):,}. Search for the others.")


def _ask(context: Context, draft: Draft, question: ProductMapping) -> None:
    def rule() -> None:
        others = tuple(each for each in draft.rest.mappings if each not in rulings)
        answer = st.session_state[key]
        ruling = (replace(question, matches=answer == "Yes"),) if answer else ()
        draft.rest = replace(draft.rest, mappings=others + ruling)

    rulings = [each for each in draft.rest.mappings if mapping_key(each) == mapping_key(question)]
    key = f"ruling {draft.id} {question}"
    st.session_state[key] = ("Yes" if rulings[-1].matches else "No") if rulings else None
    fixed = not context.may(Role.ANALYST)
    st.segmented_control(
        "Matches", ["Yes", "No"], key=key, on_change=rule, label_visibility="collapsed", disabled=fixed
    )
