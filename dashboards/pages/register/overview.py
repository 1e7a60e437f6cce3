"""What the registers hold: their sizes, a search, and the quality of their addresses."""

from functools import partial

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.files import download
from geocordon.dashboards.pages.register.absent import show_absent
from geocordon.dashboards.site_card import show_site
from geocordon.dashboards.tables import PAGE_ROWS, percent_column, table
from geocordon.dashboards.text import empty_state, figures, hint, section, when
from geocordon.gis import quality, registers
from geocordon.gis.quality.report import STATUSES

_COUNT = st.column_config.NumberColumn(format="localized")


def show_registers(context: Context) -> None:
    if not context.registers:
        return
    headings = ("Register", "Firms", "Sites", "In doubt", "Latest file", "Imported")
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
        "Find a firm",
        type="search",
        live="400ms",
        placeholder="Id, name, address, product, importer or any other column",
    )
    if not (sites := context.data.ask(registers.search_sites, text, context.scope, PAGE_ROWS)):
        empty_state("No firm has all these words", "Try fewer words, or a part of one.")
        return
    found, card = st.columns([3, 2], gap="medium")
    with found:
        rows = [(site.id, site.name, _standing(site), site.address) for site in sites]
        chosen = table(
            ("Id", "Firm", "Status", "Address as typed"), rows, visible=16, part=3 / 5, choice=f"found {text}"
        )
        if len(sites) == PAGE_ROWS:
            hint(f"These are the first {PAGE_ROWS}. Type more to narrow them down.")
    with card:
        show_site(context, sites[chosen].key)


def _standing(site: registers.Site) -> str:
    return site.status.capitalize() if site.is_screened else "No longer screened"


def show_quality(context: Context) -> None:
    if _is_empty(context):
        return
    report = quality.assess(context.database, context.scope)
    total = report.total
    figures(
        ("", "Accepted", total.shown("accepted"), "Lead to a town or district"),
        ("", "Quality score", total.shown("mean_score"), "Low where people name few levels"),
        ("", "Fully placed", total.shown("to_deepest_unit"), "Known to the smallest region"),
        ("", "Unresolved", total.shown("unresolved"), "Only the country is known"),
    )
    rows = [
        (
            each.name,
            each.sites,
            each.accepted / each.sites,
            each.mean_score,
            *(getattr(each, s) for s in STATUSES),
        )
        for each in report.countries
    ]
    statuses = [status.capitalize() for status in STATUSES]
    columns = dict.fromkeys(["Sites", *statuses], _COUNT) | {
        "Quality score": percent_column("A level that an address does not name counts as zero"),
        "Accepted": percent_column("Placed without doubt, or reaching a threshold where one is set"),
    }
    table(("Country", "Sites", "Accepted", "Quality score", *statuses), rows, columns)
    download(
        "The full report, to print", "address quality.html", lambda path: quality.write_html(report, path)
    )
    if faulty := report.to_mend:
        section(f"Addresses worth mending: {len(faulty):,}")
        worst = [
            (each.id, each.name, each.advice, each.country_code, each.address) for each in faulty[:PAGE_ROWS]
        ]
        table(("Id", "Firm", "What to do", "Country", "Address as typed"), worst)
        download("All of them, to send out", "addresses to mend.xlsx", partial(quality.write_faulty, faulty))


def _is_empty(context: Context) -> bool:
    if not context.registers:
        empty_state("There is no register yet", "Start with Import, and choose your file of manufacturers.")
    return not context.registers
