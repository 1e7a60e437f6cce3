"""Firms that are registered at the site of a listed firm under another name."""

from datetime import date
from functools import partial

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.jobs import remembered_last
from geocordon.dashboards.pages.incident.draft import Draft, MeasureDraft
from geocordon.dashboards.pages.incident.final_list import listing_of
from geocordon.dashboards.pages.incident.sketch import new_id
from geocordon.dashboards.tables import percent_column, table
from geocordon.dashboards.text import counted, empty_state, hint, literal, notice, refusals
from geocordon.gis.access import Role
from geocordon.gis.incidents import NamedFirm, Plan
from geocordon.gis.matching import SameSite, same_site_firms

_HEADINGS = ("Action", "Id", "Firm", "Address", "Shares the site of", "Its action", "Its address", "Likeness")


def show_same_site(context: Context, draft: Draft) -> None:
    with refusals():
        listing = listing_of(context, draft)
        basis = context.data, listing.digest
        found = remembered_last("same site", basis, partial(same_site_firms, context.database, listing))
        if not found:
            empty_state(
                "No other firm shares a listed site", "A plant that ships under a second name shows here."
            )
            return
        if unlisted := len({pair.firm.site_key for pair in found if not pair.on_list}):
            notice(
                "warning", f"Not on the list, though at a listed firm's address: {counted(unlisted, 'site')}."
            )
        hint("One plant may ship under several names. If such a site is misplaced, settle it on Review.")
        _offer_naming(context, draft, listing.plan, found)
        table(_HEADINGS, map(_cells, found), {"Likeness": percent_column("How alike the two addresses are")})


def _offer_naming(context: Context, draft: Draft, plan: Plan, found: list[SameSite]) -> None:
    def name_too(measure: MeasureDraft, firm: NamedFirm) -> None:
        measure.firms, measure.id = (*measure.firms, firm), new_id()

    named = {
        (each.name, firm.register, firm.id) for each in plan.current(date.today()) for firm in each.firms
    }
    for measure in draft.measures if context.may(Role.ANALYST) else ():
        for pair in found:
            if not pair.on_list and (measure.name, *pair.listed.owner) in named:
                label = literal(f"Name {pair.firm.name} under {measure.name} too")
                firm, key = (
                    NamedFirm(pair.firm.id, pair.firm.register),
                    f"name {measure.id} {pair.firm.site_key}",
                )
                st.button(label, key, on_click=name_too, args=[measure, firm], icon=":material/add:")


def _cells(pair: SameSite) -> tuple[object, ...]:
    firm, listed, action = pair.firm, pair.listed, pair.action.capitalize() or "Not listed"
    other = listed.name, pair.listed_action.capitalize(), listed.address
    return action, firm.id, firm.name, firm.address, *other, pair.score
