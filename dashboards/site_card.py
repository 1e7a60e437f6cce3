"""One site: what its firm typed, how that was read, and the areas where it may be."""

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.map import show_places, site_areas
from geocordon.dashboards.terms import term_label
from geocordon.dashboards.text import each, facts, hint, html, notice, section, sentence, when
from geocordon.gis import said
from geocordon.gis.language import N_, _
from geocordon.gis.matching.overview import Spell, list_history
from geocordon.gis.registers import Site, get_site
from geocordon.gis.zones import Row, Zone
from geocordon.gis.zones.reasons import worded_reason

_PRESENCES = {
    "absent": N_("Not in the latest file, but still screened"),
    "former": N_("A former address, no longer screened"),
    "removed": N_("No longer screened"),
}


def show_site(context: Context, key: int, zone: Zone | None = None, row: Row | None = None) -> None:
    """Show a site, with its verdict if it has a row on the zone's list."""
    site = context.data.ask(get_site, key)
    section(site.name or site.id, row.verdict if row else site.status)
    if row:
        notice("note", worded_reason(row.reason, row.reason_data))
    show_places(context, "site-map", context.data.ask(site_areas, key), "small", zone)
    show_facts(site)
    if site.own_columns:
        with st.expander(_("The register's other columns")):
            facts(dict(site.own_columns))
    if site.presence in ("present", "absent"):
        st.page_link(context.pages["review"], label=_("Review this site"), query_params={"site": str(key)})
    show_history(context, site.register, site.id)


def show_history(context: Context, register: str, firm: str) -> None:
    """Show every issued list that a firm has been on, when and why."""
    if not (spells := list_history(context.database, register, firm)):
        hint(_("This firm has been on no issued list."))
        return
    with st.expander(_("Lists that it has been on"), expanded=True):
        row = '<li><b>{}: {}</b>, {}<p class="hint">{}<br>{} {}</p></li>'
        html('<ul class="lines">{}</ul>', each(row, map(_spell, spells)))


def _spell(spell: Spell) -> tuple[str, ...]:
    first, last = spell.first_version, spell.last_version
    versions = (
        _("version {number}", number=first)
        if first == last
        else _("versions {first} to {last}", first=first, last=last)
    )
    since, until = when(spell.since), when(spell.until)
    days = (
        _("{versions}, from {since} until {until}", versions=versions, since=since, until=until)
        if until
        else _("{versions}, since {since}", versions=versions, since=since)
    )
    site = _("At {address}: {verdict}.", address=spell.address, verdict=term_label(spell.verdict).lower())
    why = said.worded(spell.reason) + (spell.grounds and " " + _("Grounds: {grounds}", grounds=spell.grounds))
    return spell.incident, term_label(spell.action).lower(), days, spell.measures, site, why


def show_facts(site: Site) -> None:
    facts(
        {
            _("Id"): _("{id} in {register}", id=site.id, register=site.register),
            _("As typed"): site.address,
            _("Country"): site.country,
            _("Read as"): site.standard_address,
            _("Products"): site.products,
            _("Importer"): site.importer,
            _("E-mail"): site.email,
            _("Phone"): site.phone,
            _("Expiry"): site.expiry,
            _("Coordinates"): site.coordinates
            and f"{site.coordinates} ({term_label(site.coordinate_check or '').lower()})",
            _("Kind of site"): site.site_type != "plant"
            and _("Likely {kind}: the plant may be elsewhere", kind=term_label(site.site_type).lower()),
            _("Notes"): "\n".join(map(sentence, site.notes)),
            _("Register"): _(_PRESENCES.get(site.presence, "")),
        }
    )
