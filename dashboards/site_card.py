"""One site: what its firm typed, how that was read, and the areas where it may be."""

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.map import show_places, site_areas
from geocordon.dashboards.text import each, facts, hint, html, notice, section, sentence, when
from geocordon.gis.matching.overview import Spell, list_history
from geocordon.gis.registers import Site, get_site
from geocordon.gis.zones import Row, Zone

_PRESENCES = {
    "absent": "Not in the latest file, but still screened",
    "former": "A former address, no longer screened",
    "removed": "No longer screened",
}


def show_site(context: Context, key: int, zone: Zone | None = None, row: Row | None = None) -> None:
    """Show a site, with its verdict if it has a row on the zone's list."""
    site = context.data.ask(get_site, key)
    section(site.name or site.id, row.verdict if row else site.status)
    if row:
        notice("note", row.reason)
    show_places(context, "site-map", context.data.ask(site_areas, key), "small", zone)
    show_facts(site)
    if site.own_columns:
        with st.expander("The register's other columns"):
            facts(dict(site.own_columns))
    if site.presence in ("present", "absent"):
        st.page_link(context.pages["review"], label="Review this site", query_params={"site": str(key)})
    show_history(context, site.register, site.id)


def show_history(context: Context, register: str, firm: str) -> None:
    """Show every issued list that a firm has been on, when and why."""
    if not (spells := list_history(context.database, register, firm)):
        hint("This firm has been on no issued list.")
        return
    with st.expander("Lists that it has been on", expanded=True):
        row = '<li><b>{}: {}</b>, {}<p class="hint">{}<br>{} {}</p></li>'
        html('<ul class="lines">{}</ul>', each(row, map(_spell, spells)))


def _spell(spell: Spell) -> tuple[str, ...]:
    first, last = spell.first_version, spell.last_version
    versions = f"version {first}" if first == last else f"versions {first} to {last}"
    since, until = when(spell.since), when(spell.until)
    days = f"{versions}, from {since} until {until}" if until else f"{versions}, since {since}"
    site = f"At {spell.address}: {spell.verdict}."
    why = spell.reason + (spell.grounds and f" Grounds: {spell.grounds}")
    return spell.incident, spell.action, days, spell.measures, site, why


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
