"""What the registers hold: their sizes, a search, and the quality of their addresses."""

from functools import partial

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.files import download
from geocordon.dashboards.pages.register.absent import show_absent
from geocordon.dashboards.site_card import show_site
from geocordon.dashboards.tables import PAGE_ROWS, percent_column, table
from geocordon.dashboards.terms import term_label
from geocordon.dashboards.text import empty_state, figures, hint, section, when
from geocordon.gis import quality, registers
from geocordon.gis.gazetteer.local_names import local_chain
from geocordon.gis.language import N_, _
from geocordon.gis.quality.report import STATUSES

_COUNT = st.column_config.NumberColumn(format="localized")


def show_registers(context: Context) -> None:
    if not context.registers:
        return
    headings = (N_("Register"), N_("Firms"), N_("Sites"), N_("In doubt"), N_("Latest file"), N_("Imported"))
    rows = [
        (each.name, each.manufacturers, each.sites, each.to_review, each.file_name, when(each.imported_at))
        for each in context.registers
    ]
    table(headings, rows, dict.fromkeys(headings[1:4], _COUNT))
    for register in context.registers:
        if register.absent:
            show_absent(context, register)


def show_search(context: Context) -> None:
    if _is_empty(context):
        return
    text = st.text_input(
        _("Find a firm"),
        key="find firm",
        type="search",
        live="400ms",
        placeholder=_("Id, name, address, product, importer or any other column"),
    )
    if not (sites := context.data.ask(registers.search_sites, text, context.scope, PAGE_ROWS)):
        empty_state(_("No firm has all these words"), _("Try fewer words, or a part of one."))
        return
    found, card = st.columns([3, 2], gap="medium")
    with found:
        rows = [(site.id, site.name, _standing(site), site.address) for site in sites]
        chosen = table(
            (N_("Id"), N_("Firm"), N_("Status"), N_("Address as typed")),
            rows,
            visible=16,
            part=3 / 5,
            choice=f"found {text}",
        )
        if len(sites) == PAGE_ROWS:
            hint(_("These are the first {page_rows}. Type more to narrow them down.", page_rows=PAGE_ROWS))
    with card:
        show_site(context, sites[chosen].key)


def _standing(site: registers.Site) -> str:
    return term_label(site.status) if site.is_screened else _("No longer screened")


def show_quality(context: Context) -> None:
    if _is_empty(context):
        return
    report = quality.assess(context.database, context.scope)
    total = report.total
    figures(
        ("", _("Accepted"), total.shown("accepted"), _("Lead to a town or district")),
        ("", _("Quality score"), total.shown("mean_score"), _("Low where people name few levels")),
        ("", _("Fully placed"), total.shown("to_deepest_unit"), _("Known to the smallest region")),
        ("", _("Unresolved"), total.shown("unresolved"), _("Only the country is known")),
    )
    rows = [
        (
            local_chain(each.name),
            each.sites,
            each.accepted / each.sites,
            each.mean_score,
            *(getattr(each, s) for s in STATUSES),
        )
        for each in report.countries
    ]
    statuses = [term_label(status) for status in STATUSES]
    columns = dict.fromkeys([N_("Sites"), *statuses], _COUNT) | {
        N_("Quality score"): percent_column(N_("A level that an address does not name counts as zero")),
        N_("Accepted"): percent_column(N_("Placed without doubt, or reaching a threshold where one is set")),
    }
    table((N_("Country"), N_("Sites"), N_("Accepted"), N_("Quality score"), *statuses), rows, columns)
    download(
        _("The full report, to print"), "address quality.html", lambda path: quality.write_html(report, path)
    )
    if faulty := report.to_mend:
        section(_("Addresses worth mending: {count:,}", count=len(faulty)))
        worst = [
            (each.id, each.name, each.advice, each.country_code, each.address) for each in faulty[:PAGE_ROWS]
        ]
        table((N_("Id"), N_("Firm"), N_("What to do"), N_("Country"), N_("Address as typed")), worst)
        download(
            _("All of them, to send out"), "addresses to mend.xlsx", partial(quality.write_faulty, faulty)
        )


def _is_empty(context: Context) -> bool:
    if not context.registers:
        empty_state(
            _("There is no register yet"), _("Start with Import, and choose your file of manufacturers.")
        )
    return not context.registers
