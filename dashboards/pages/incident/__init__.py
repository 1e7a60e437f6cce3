"""Incident: draw a zone, see who is in it, and issue the list."""

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.issued import as_it_stands
from geocordon.dashboards.pages.incident import exemptions, final_list, firms, header, products, zone_map
from geocordon.dashboards.pages.incident.draft import Workspace, workspace
from geocordon.dashboards.pages.incident.grounds import edit_grounds
from geocordon.dashboards.pages.incident.measure_panel import choose_measure, edit_measure
from geocordon.dashboards.pages.incident.same_site import show_same_site
from geocordon.dashboards.pages.incident.site_rulings import show_site_rulings
from geocordon.dashboards.pages.incident.zone_panel import edit_zone
from geocordon.dashboards.text import empty_state, notice, refusals, sentence, tabs, toast, when
from geocordon.gis import incidents
from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import N_, _

_TABS = {
    N_("Sites in the zone"): firms.show_sites,
    N_("Products"): products.show_products,
    N_("Exemptions"): exemptions.show_exemptions,
    N_("Rulings on sites"): show_site_rulings,
    N_("List with actions"): final_list.show_final_list,
    N_("Same site, other name"): show_same_site,
}


def show(context: Context) -> None:
    space = workspace(context)
    top, remarks = st.container(), st.container(key="remarks")
    with remarks:
        _follow_url(context, space)
        draft = space.draft
        zone_map.apply_clicks(context, draft)
    with st.container(key="stage"):
        panel, stage = st.columns([1, 3], gap="medium")
    with panel:
        choose_measure(draft)
        proposed = edit_zone(context, draft)
        edit_measure(context, draft)
        edit_grounds(context, draft)
    with top:
        header.show_header(context, space)
    with stage:
        rows = firms.show_counts(context, draft)
        zone_map.show_zone_map(context, draft, proposed, rows)
    if not context.registers:
        empty_state(
            _("There are no firms to screen yet"),
            _("Import your register, and the zone's firms appear here."),
        )
        st.page_link(context.pages["register"], label=_("Import a register"))
    elif draft.is_begun:
        with refusals():
            tabs("incident tabs", _TABS, context, draft)


def _follow_url(context: Context, space: Workspace) -> None:
    """Open the incident that the URL names, and keep up with what others save."""
    at_hand = space.draft.saved and space.draft.saved.name
    if not (name := st.query_params.get("incident") or at_hand):
        return
    try:
        stored = as_it_stands(context, incidents.get_incident(context.database, name))
    except GeocordonError as error:
        notice("warning", sentence(error))
        if name == at_hand:
            space.draft.saved = None
        st.query_params.clear()
        return
    if not context.sees(stored.plan.registers):
        st.session_state["sample"] = not context.sample
        st.rerun()
    space.open(stored)
    if st.query_params.get("incident") != stored.name:
        st.query_params["incident"] = stored.name
    _keep_up(space, stored)


def _keep_up(space: Workspace, stored: incidents.Incident) -> None:
    draft = space.draft
    change = {"who": stored.updated_by, "time": when(stored.updated_at)}
    if draft.saved and draft.saved.plan == stored.plan:
        draft.saved = stored
    elif not draft.is_changed:
        space.reset(stored)
        toast(_("{who} changed this incident at {time}. You now see that version.", **change))
    else:
        with st.container(horizontal=True, vertical_alignment="center"):
            notice(
                "warning",
                _(
                    "{who} changed this incident at {time}, after you opened it."
                    " Your changes cannot be saved over theirs.",
                    **change,
                ),
            )
            st.button(_("Drop mine and load theirs"), on_click=space.reset, args=[stored])
