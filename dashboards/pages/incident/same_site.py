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
from geocordon.dashboards.terms import term_label
from geocordon.dashboards.text import counted_sites, empty_state, hint, literal, notice, refusals
from geocordon.gis.access import Role
from geocordon.gis.incidents import NamedFirm, Plan
from geocordon.gis.language import N_, _
from geocordon.gis.matching import SameSite, same_site_firms

_HEADINGS = (
    N_("Action"),
    N_("Id"),
    N_("Firm"),
    N_("Address"),
    N_("Shares the site of"),
    N_("Its action"),
    N_("Its address"),
    N_("Likeness"),
)


def show_same_site(context: Context, draft: Draft) -> None:
    with refusals():
        listing = listing_of(context, draft)
        basis = context.data, listing.digest
        found = remembered_last("same site", basis, partial(same_site_firms, context.database, listing))
        if not found:
            empty_state(
                _("No other firm shares a listed site"),
                _("A plant that ships under a second name shows here."),
            )
            return
        if unlisted := len({pair.firm.site_key for pair in found if not pair.on_list}):
            notice(
                "warning",
                _(
                    "Not on the list, though at a listed firm's address: {sites}.",
                    sites=counted_sites(unlisted),
                ),
            )
        hint(_("One plant may ship under several names. If such a site is misplaced, settle it on Review."))
        _offer_naming(context, draft, listing.plan, found)
        table(
            _HEADINGS,
            map(_cells, found),
            {N_("Likeness"): percent_column(N_("How alike the two addresses are"))},
        )


def _offer_naming(context: Context, draft: Draft, plan: Plan, found: list[SameSite]) -> None:
    def name_too(measure: MeasureDraft, firm: NamedFirm) -> None:
        measure.firms, measure.id = (*measure.firms, firm), new_id()

    named = {
        (each.name, firm.register, firm.id) for each in plan.current(date.today()) for firm in each.firms
    }
    for measure in draft.measures if context.may(Role.ANALYST) else ():
        for pair in found:
            if not pair.on_list and (measure.name, *pair.listed.owner) in named:
                label = literal(
                    _("Name {firm} under {measure} too", firm=pair.firm.name, measure=measure.name)
                )
                firm, key = (
                    NamedFirm(pair.firm.id, pair.firm.register),
                    f"name {measure.id} {pair.firm.site_key}",
                )
                st.button(label, key, on_click=name_too, args=[measure, firm], icon=":material/add:")


def _cells(pair: SameSite) -> tuple[object, ...]:
    firm, listed, action = pair.firm, pair.listed, term_label(pair.action) or _("Not listed")
    other = listed.name, term_label(pair.listed_action), listed.address
    return action, firm.id, firm.name, firm.address, *other, pair.score
