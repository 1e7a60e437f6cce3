"""Rulings that a site is in or out of this incident's zone, on evidence and without knowing where it is."""

from dataclasses import replace

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.pages.incident.draft import Draft
from geocordon.dashboards.text import empty_state, finish, hint, html, refusals, sentence
from geocordon.gis.access import Role
from geocordon.gis.incidents import SiteRuling, with_site_ruling
from geocordon.gis.language import _
from geocordon.gis.zones import Row


def offer_ruling(context: Context, draft: Draft, row: Row) -> None:
    if not (context.may(Role.ANALYST) and draft.zone):
        return
    key = f"rule {row.site_key} {hash(draft.rest.site_rulings)}"
    with (
        st.popover(_("Rule in or out"), key=key),
        st.form(f"{key} form", border=False, enter_to_submit=False),
    ):
        hint(_("This holds for this incident only, and for its zone as it now stands."))
        evidence = st.text_input(
            _("Evidence"),
            key=f"{key} evidence",
            placeholder=_("Such as: certificate no. 12 of the prefecture"),
        )
        names = [measure.name for measure in draft.measures if measure.zone]
        measure = (
            st.selectbox(
                _("For the zone of"), names, None, key=f"{key} measure", placeholder=_("Every measure")
            )
            if names[1:]
            else ""
        )
        with st.container(horizontal=True):
            inside, outside = (
                st.form_submit_button(_("It is inside")),
                st.form_submit_button(_("It is outside")),
            )
        if inside or outside:
            with refusals():
                plan = with_site_ruling(
                    context.database, draft.plan, row.site_key, inside, evidence, measure or ""
                )
                draft.rest = replace(draft.rest, site_rulings=plan.site_rulings)
                finish(_("The ruling is added. It counts once the incident is saved and issued."))


def show_site_rulings(context: Context, draft: Draft) -> None:
    def withdraw(gone: SiteRuling) -> None:
        kept = tuple(each for each in draft.rest.site_rulings if each != gone)
        draft.rest = replace(draft.rest, site_rulings=kept)

    if not draft.rest.site_rulings:
        empty_state(
            _("No site is ruled in or out"), _("Choose a site in the first tab, then Rule in or out.")
        )
    for ruling in reversed(draft.rest.site_rulings):
        with st.container(horizontal=True, vertical_alignment="center", border=True, wrap=False):
            html("{}", sentence(ruling))
            if context.may(Role.ANALYST):
                key = f"withdraw {ruling.site} {ruling.measure}"
                st.button(_("Withdraw"), key, type="tertiary", on_click=withdraw, args=[ruling])
