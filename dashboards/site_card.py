"""One site: what its firm typed, how that was read, and the areas where it may be."""

import streamlit as st

from geocordon.dashboards.desk import Desk
from geocordon.dashboards.map import show_places, site_areas
from geocordon.dashboards.text import facts, notice, section, sentence
from geocordon.gis.registers import Site, get_site
from geocordon.gis.zones import Row, Zone

_PRESENCES = {
    "absent": "Not in the latest file, but still screened",
    "former": "A former address, no longer screened",
    "removed": "No longer screened",
}


def show_site(desk: Desk, key: int, zone: Zone | None = None, row: Row | None = None) -> None:
    """Show a site, with its verdict if it has a row on the zone's list."""
    site = desk.data.ask(get_site, key)
    section(site.name or site.id, row.verdict if row else site.status)
    if row:
        notice("note", row.reason)
    show_places(desk, "site-map", desk.data.ask(site_areas, key), "small", zone)
    show_facts(site)
    if site.own_columns:
        with st.expander("The register's other columns"):
            facts(dict(site.own_columns))
    if site.presence in ("present", "absent"):
        st.page_link(desk.pages["review"], label="Review this site", query_params={"site": str(key)})


def show_facts(site: Site) -> None:
    facts(
        {
            "Id": f"{site.id} in {site.register}",
            "As typed": site.address,
            "Country": site.country,
            "Read as": site.standard_address,
            "Products": site.products,
            "Importer": site.importer,
            "E-mail": site.email,
            "Phone": site.phone,
            "Expiry": site.expiry,
            "Coordinates": site.coordinates and f"{site.coordinates} ({site.coordinate_check})",
            "Kind of site": site.site_type != "plant"
            and f"Likely {site.site_type}: the plant may be elsewhere",
            "Notes": "\n".join(map(sentence, site.notes)),
            "Register": _PRESENCES.get(site.presence),
        }
    )
