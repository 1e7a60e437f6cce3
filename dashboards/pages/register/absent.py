"""Confirming that sites which the latest file lacks may leave the lists."""

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.tables import ticked_rows
from geocordon.dashboards.text import hint, literal, notice, sentence
from geocordon.gis import registers
from geocordon.gis.access import Role
from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import N_, _

_HEADINGS = (
    N_("Id"),
    N_("Firm"),
    N_("Address that is absent"),
    N_("The file has instead"),
    N_("A reviewer placed it in"),
)


def show_absent(context: Context, register: registers.Register) -> None:
    name = register.name
    notice(
        "note",
        _(
            "Sites that are absent from the latest file of {name}, but still screened: {absent:,}",
            name=name,
            absent=register.absent,
        ),
    )
    panel = st.expander(
        literal(_("See the absent sites of {name}", name=name)), key=f"absent {name}", on_change="rerun"
    )
    if not panel.open:
        return
    with panel:
        sites = context.data.ask(registers.absent_sites, register.name)
        # With the code in the keys, a tick or a click never passes to a list that has changed.
        code = registers.code_of(sites)
        ticked = ticked_rows(_HEADINGS, [site[1:] for site in sites], f"ticked {code}")
        if not context.may(Role.APPROVER):
            hint(_("An approver can confirm that these sites are gone."))
            return
        hint(_("Tick the sites that are gone. New lists will not have them. Issued lists do not change."))
        with st.container(horizontal=True):
            for label, chosen in (
                (
                    _("Stop screening the ticked sites ({count:,})", count=len(ticked)),
                    [sites[at] for at in ticked],
                ),
                (_("Stop screening all of these ({count:,})", count=len(sites)), sites),
            ):
                arguments = context, register.name, [site.key for site in chosen]
                st.button(label, f"{label} {code}", on_click=_confirm, args=arguments, disabled=not chosen)


def _confirm(context: Context, name: str, keys: list[int]) -> None:
    """A callback keeps the sites that were on the screen, whatever a colleague has imported since."""
    try:
        count = registers.confirm_absent(context.database, name, keys, context.actor)
        st.session_state["finished"] = _("Sites that are no longer screened: {count:,}", count=count)
    except GeocordonError as error:
        st.session_state["finished"] = sentence(error)
