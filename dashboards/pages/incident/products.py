"""Rulings on whether a product, as firms write it, is one that a measure names."""

from dataclasses import replace

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.pages.incident.draft import Draft
from geocordon.dashboards.pages.incident.final_list import listing_of
from geocordon.dashboards.terms import term_label
from geocordon.dashboards.text import counted_sites, empty_state, hint, html, notice, refusals
from geocordon.gis.access import Role
from geocordon.gis.incidents import ProductMapping, unmatched_products
from geocordon.gis.incidents.products import mapping_key, same_product
from geocordon.gis.language import _

_SHOWN = 30


def show_products(context: Context, draft: Draft) -> None:
    products = list(dict.fromkeys(product for measure in draft.measures for product in measure.products))
    if not products:
        empty_state(_("The measures cover all products"), _("To narrow them, name products beside the map."))
        return
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        product = st.selectbox(_("Do these count as"), products, key="ruled product", width=280)
        wanted = st.text_input(
            _("Find a product"), key="find product", type="search", live="400ms", width=240
        ).casefold()
        hint(_("No ruling takes a firm off the list. Its row says whether it matches: yes, unknown or no."))
    with refusals():
        # Listed as if nothing were ruled, so that the rows stay in place while someone works down them.
        sites = dict(unmatched_products(listing_of(context, draft, replace(draft.plan, mappings=()))))
        ruled = [each.text for each in draft.rest.mappings if same_product(each.product, product)]
        texts = [text for text in dict.fromkeys([*sites, *ruled]) if wanted in text.casefold()]
        if not texts:
            notice("note", _("There is no product here to rule on."))
        with st.container(key="rulings"):
            for text in texts[:_SHOWN]:
                with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                    _ask(context, draft, ProductMapping(text, product, True))
                    html('{} <span class="hint">· {}</span>', text, counted_sites(sites.get(text, 0)))
        if texts[_SHOWN:]:
            hint(
                _(
                    "These are the commonest {shown} of {count:,}. Search for the others.",
                    shown=_SHOWN,
                    count=len(texts),
                )
            )


def _ask(context: Context, draft: Draft, question: ProductMapping) -> None:
    def rule() -> None:
        others = tuple(each for each in draft.rest.mappings if each not in rulings)
        answer = st.session_state[key]
        ruling = (replace(question, matches=answer == "yes"),) if answer else ()
        draft.rest = replace(draft.rest, mappings=others + ruling)

    rulings = [each for each in draft.rest.mappings if mapping_key(each) == mapping_key(question)]
    key = f"ruling {draft.id} {question}"
    st.session_state[key] = ("yes" if rulings[-1].matches else "no") if rulings else None
    fixed = not context.may(Role.ANALYST)
    st.segmented_control(
        _("Matches"),
        ["yes", "no"],
        format_func=term_label,
        key=key,
        on_change=rule,
        label_visibility="collapsed",
        disabled=fixed,
    )
