"""Exemptions: a firm, a site or a product that a measure spares, for a reason and until a date."""

from dataclasses import replace
from typing import Any

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.language import kept
from geocordon.dashboards.pages.incident.draft import Draft
from geocordon.dashboards.text import finish, hint, html, refusals, section, sentence
from geocordon.dashboards.wording import FIRST_DAY, LAST_DAY
from geocordon.gis.access import Role
from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents import Exemption, new_exemption
from geocordon.gis.language import _
from geocordon.gis.zones import Row, describe


def show_exemptions(context: Context, draft: Draft) -> None:
    def remove(gone: Exemption) -> None:
        others = tuple(exemption for exemption in draft.rest.exemptions if exemption != gone)
        draft.rest = replace(draft.rest, exemptions=others)

    listed, form = st.columns([1, 1], gap="large")
    with listed:
        section(_("Exemptions"))
        hint(
            _("An exempt firm stays on the list, marked as exempt.")
            if draft.rest.exemptions
            else _("There are none.")
        )
        for at, exemption in enumerate(draft.rest.exemptions):
            with st.container(horizontal=True, vertical_alignment="center", border=True, wrap=False):
                html("{}", sentence(exemption))
                st.button(
                    _("Remove"), key=f"exemption {at}", type="tertiary", on_click=remove, args=[exemption]
                )
    if not context.may(Role.ANALYST):
        return
    key = f"exemption {draft.id} {len(draft.rest.exemptions)}"
    with form, st.form(key):
        section(_("Exempt a firm or a product"))
        with st.container(horizontal=True, wrap=False):
            firm = st.text_input(_("Firm's id"), key=f"{key} firm", placeholder=_("Any firm"))
            product = st.text_input(_("Exempt product"), key=f"{key} product", placeholder=_("Any product"))
        parts = {part.zone: None for measure in draft.measures for part in measure.sketch.parts}
        with st.container(horizontal=True, wrap=False):
            zone = st.selectbox(
                _("Only in"), parts, None, describe, kept(f"{key} zone"), placeholder=_("The whole zone")
            )
            names = [measure.name for measure in draft.measures]
            measure = st.selectbox(
                _("Only under"), names, None, key=f"{key} measure", placeholder=_("Every measure")
            )
        register = choose_register(context, _("The firm's register"), f"{key} register")
        scope = {"firm": firm.strip(), "register": register, "product": product.strip(), "zone": zone}
        _ask_terms(context, draft, key, measure=measure or "", **scope)


def offer_site_exemption(context: Context, draft: Draft, row: Row) -> None:
    if context.may(Role.ANALYST):
        key = f"{row.site_key} {len(draft.rest.exemptions)}"
        with st.popover(_("Exempt this site"), key=f"exempt {key}"), st.form(key, border=False):
            _ask_terms(context, draft, key, site=row.site_key)


def choose_register(context: Context, label: str, key: str) -> str:
    """Only where two registers could have the same id."""
    names = [register.name for register in context.registers]
    return (
        names[1:] and st.selectbox(label, names, None, key=key, placeholder=_("Whichever has the id"))
    ) or ""


def _ask_terms(context: Context, draft: Draft, key: str, **scope: Any) -> None:
    reason = st.text_input(
        _("Reason"), key=f"{key} reason", placeholder=_("Such as: on the importing country's green list")
    )
    with st.container(horizontal=True, wrap=False):
        starts = st.date_input(
            _("Exempt from"), "today", FIRST_DAY, LAST_DAY, f"{key} from", format="YYYY-MM-DD"
        )
        expires = st.date_input(
            _("Exempt until"), None, FIRST_DAY, LAST_DAY, f"{key} until", format="YYYY-MM-DD"
        )
    if st.form_submit_button(_("Add the exemption"), type="primary"):
        with refusals():
            if expires is None:
                raise GeocordonError(_("an exemption needs a last day"))
            exemption = new_exemption(
                context.database, draft.plan_so_far, Exemption(reason, expires, starts=starts, **scope)
            )
            draft.rest = replace(draft.rest, exemptions=(*draft.rest.exemptions, exemption))
            finish(_("The exemption is added. It counts once the incident is saved and issued."))
