"""Register: import a file of manufacturers, search it, and see how good its addresses are."""

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.pages.register.overview import show_quality, show_registers, show_search
from geocordon.dashboards.pages.register.reports import show_past_imports
from geocordon.dashboards.pages.register.upload import show_upload
from geocordon.dashboards.text import heading, tabs
from geocordon.gis.language import N_, _

_TABS = {
    N_("Import"): show_upload,
    N_("Search"): show_search,
    N_("Past imports"): show_past_imports,
    N_("Quality by country"): show_quality,
}


def show(context: Context) -> None:
    heading(_("Register"), _("The manufacturers that are screened against each zone."))
    with st.container():
        show_registers(context)
    tabs("register tabs", _TABS, context)
