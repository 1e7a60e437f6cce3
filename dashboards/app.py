"""The frame around every page: who is signed in, navigation and the choice of sample or own data."""

from functools import partial

import streamlit as st

from geocordon.dashboards.context import Context, Snapshot
from geocordon.dashboards.guard import admitted
from geocordon.dashboards.language import begin_page, show_switch, with_words
from geocordon.dashboards.map.layers import read_layer
from geocordon.dashboards.pages import border, incident, incidents, register, review, verify
from geocordon.dashboards.settings import Settings
from geocordon.dashboards.terms import term_label
from geocordon.dashboards.text import ASSETS, html, notice, sentence, show_finished
from geocordon.gis import gazetteer, zones
from geocordon.gis.access import Actor
from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import N_, _, speaking

PAGES = {
    "incident": (N_("Incident"), "crisis_alert", incident.show),
    "incidents": (N_("Incidents"), "history", incidents.show),
    "border": (N_("Border"), "local_shipping", border.show),
    "verify": (N_("Verify an address"), "pin_drop", verify.show),
    "register": (N_("Register"), "factory", register.show),
    "review": (N_("Review"), "fact_check", review.show),
}


def show_app(database: Database, settings: Settings, sample: bool, language: str) -> None:
    with speaking(begin_page(language)):
        _show_app(database, settings, sample)


def _show_app(database: Database, settings: Settings, sample: bool) -> None:
    st.set_page_config(page_icon=ASSETS / "logo.svg", layout="wide")
    st.logo(ASSETS / "logo.svg", size="large")
    st.html(ASSETS / "app.css")
    actor = admitted()

    def run(name: str) -> None:
        st.set_page_config(page_title=f"{_(PAGES[name][0])} · geocordon")
        data = Snapshot.take(database)
        PAGES[name][2](Context(data, actor, settings, _corner(data, actor, sample), pages))
        show_finished()

    pages = {
        name: st.Page(
            partial(run, name), title=_(title), icon=f":material/{icon}:", url_path=name, default=not at
        )
        for at, (name, (title, icon, _show)) in enumerate(PAGES.items())
    }
    st.navigation(list(pages.values()), position="top").run()


def _corner(data: Snapshot, actor: Actor, sample: bool) -> bool:
    """Show who is signed in, and return whether they are looking at the sample."""
    shown: bool = st.session_state.setdefault("sample", sample) and bool(data.sample_names())
    with st.container(key="corner", horizontal=True, vertical_alignment="center", width="content"):
        if shown:
            html('<span class="chip sample">{}</span>', _("Sample: fictional firms"))
        if data.sample_names():
            label = _("Use my registers") if shown else _("Use the sample")
            st.button(label, type="tertiary", on_click=_switch, args=[not shown])
        show_switch()
        if actor.signed_in:
            html(
                '<span class="who">{} <small>{}</small></span>',
                actor.name,
                term_label(actor.role.name).lower(),
            )
            html(
                '<form class="sign-out" method="post" action="/sign-out"><button>{}</button></form>',
                _("Sign out"),
            )
            st.container(key="script").html(with_words("session.js"), unsafe_allow_javascript=True)
    return shown


def _switch(sample: bool) -> None:
    st.session_state["sample"] = sample
    st.query_params.clear()


def show_failure(error: Exception) -> bool:
    """Stand in for a traceback, which goes to the server's log."""
    fault = _("Something went wrong. Saved work is safe: reload the page. The server's log has the details.")
    notice("warning", sentence(error) if isinstance(error, GeocordonError) else fault)
    return True


def warm_up(database: Database, sample: bool) -> None:
    """Prepare the first map and the index of names while the browser is still opening."""
    data = Snapshot.take(database)
    data.geography.ask(read_layer, None)
    data.ask(zones.sites_by_unit, data.sample_names() if sample else ())
    gazetteer.search_units(database, "Japan")
    gazetteer.read_notice(database, "Japan")
