"""What is said of the whole incident: its title, its grounds and its registers."""

from dataclasses import replace

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.pages.incident.draft import Draft
from geocordon.dashboards.text import refusals
from geocordon.gis.access import Role
from geocordon.gis.language import _


def edit_grounds(context: Context, draft: Draft) -> None:
    """Not in a popover, which Escape would close before its text is sent."""
    with st.expander(_("Grounds"), icon=":material/description:", key="grounds", type="compact"):
        fixed = not context.may(Role.ANALYST)
        title = st.text_input(
            _("Title on the list"), draft.rest.title, key=f"title {draft.id}", disabled=fixed
        )
        grounds = st.text_area(
            _("Why these measures are taken"),
            draft.rest.grounds,
            key=f"grounds {draft.id}",
            placeholder=_("The alert, the order and its legal basis"),
            disabled=fixed,
        )
        registers = draft.rest.registers
        if len(context.registers) > 1 and not context.sample:
            names = list(dict.fromkeys([*registers, *(register.name for register in context.registers)]))
            chosen = st.multiselect(
                _("Registers"), names, registers, key=f"registers {draft.id}", placeholder=_("All")
            )
            registers = tuple(chosen)
        with refusals():
            draft.rest = replace(draft.rest, title=title, grounds=grounds, registers=registers)
