"""The counts of the list, and its sites, which follow every change."""

from functools import partial

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.issued import show_figures
from geocordon.dashboards.language import kept, worded
from geocordon.dashboards.pages.incident.draft import Draft
from geocordon.dashboards.pages.incident.exemptions import offer_site_exemption
from geocordon.dashboards.pages.incident.final_list import listing_of
from geocordon.dashboards.pages.incident.site_rulings import offer_ruling
from geocordon.dashboards.site_card import show_site
from geocordon.dashboards.tables import PAGE_ROWS, page_offset, pager, percent_column, table
from geocordon.dashboards.terms import local_place, term_label
from geocordon.dashboards.text import empty_state, facts, notice, refusals
from geocordon.dashboards.wording import GRADE_LABELS
from geocordon.gis import zones
from geocordon.gis.incidents import Listing, ListRow
from geocordon.gis.language import N_, _, ngettext

_COLUMNS = {
    N_("Verdict"): {"width": 125},
    N_("Action"): {"width": 70},
    N_("Firm"): {"width": 220},
    N_("Place"): {"width": 200},
    N_("Chance inside"): percent_column(
        N_("Of the places where the site may be, the part that is in the zone")
    ),
}


def show_counts(context: Context, draft: Draft) -> list[ListRow]:
    """Return the rows that were counted."""
    listing = None
    with st.container(key="counts"):
        if context.registers and draft.is_begun:
            with refusals():
                listing = listing_of(context, draft)
        show_figures(listing.counts if listing else None)
    return listing.rows if listing else []


def show_sites(context: Context, draft: Draft) -> None:
    listing = listing_of(context, draft)
    zone = listing.plan.zone
    if not listing.plan.current(listing.basis.day):
        empty_state(_("No measure is in force or to come"), _("Search for a region, or click on the map."))
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        verdicts = st.pills(
            _("Verdicts"),
            GRADE_LABELS,
            selection_mode="multi",
            default=["inside", *zones.TIERS],
            format_func=worded(GRADE_LABELS),
            key=kept("verdicts"),
            label_visibility="collapsed",
        )
        box = partial(st.text_input, type="search", live="400ms", label_visibility="collapsed", width=230)
        text, product = (
            box(_("Firm"), key="firm filter", placeholder=_("Firm, id or address")),
            box(_("Product"), key="product filter", placeholder=_("Product")),
        )
        flagged = _ask_flagged(listing.counts)
    wanted = ("outside",) if flagged else tuple(verdicts or GRADE_LABELS)
    key = f"sites {hash((listing.digest, wanted, text, product, flagged))}"
    offset = page_offset(key)
    page = _page(
        context, listing, zone, wanted, (text or "").strip(), (product or "").strip(), flagged, offset
    )
    if not page.rows:
        empty_state(_("No site fits"), _("Widen the zone, or loosen the filters above."))
        return
    listed, card = st.columns([2, 1], gap="medium")
    with listed:
        headings = (N_("Verdict"), N_("Action"), N_("Firm"), N_("Place"), N_("Chance inside"), N_("Products"))
        row = page.rows[
            table(
                headings, map(_cells, page.rows), _COLUMNS, visible=15, part=2 / 3, choice=f"{key} {offset}"
            )
        ]
        pager(key, page.total)
        if product:
            notice(
                "note", _("Filters change only what you see here. Products never take a firm off the list.")
            )
    with card:
        show_site(context, row.site_key, zone, row)
        if isinstance(row, ListRow):
            facts(
                {
                    _("Reached by"): row.reached_by,
                    _("Measures"): row.measures,
                    _("Exemption"): row.exemption,
                    _("Later"): row.schedule,
                }
            )
        with st.container(horizontal=True):
            offer_site_exemption(context, draft, row)
            offer_ruling(context, draft, row)


def _page(
    context: Context,
    listing: Listing,
    zone: zones.Zone | None,
    verdicts: tuple[str, ...],
    text: str,
    product: str,
    flagged: bool,
    offset: int,
) -> zones.Page:
    """Return a page of the list's rows that pass the filters, followed by the sites outside all its zones."""
    listed: list[zones.Row] = [
        row
        for row in listing.rows
        if row.grade in verdicts
        and product.lower() in row.products.lower()
        and text.lower() in f"{row.id} {row.name} {row.address} {row.standard_address}".lower()
    ]
    rows = listed[offset : offset + PAGE_ROWS]
    if "outside" not in verdicts or zone is None:
        return zones.Page(rows, len(listed))
    outside = context.data.ask(
        zones.screen,
        zone,
        listing.plan.registers,
        verdicts=("outside",),
        text=text,
        product=product,
        flagged=flagged,
        limit=PAGE_ROWS - len(rows),
        offset=max(offset - len(listed), 0),
    )
    on_list = {row.site_key for row in listing.rows}  # by name or by a ruling, though outside by address
    return zones.Page(
        rows + [row for row in outside.rows if row.site_key not in on_list], len(listed) + outside.total
    )


def _ask_flagged(counts: zones.Counts) -> bool:
    return bool(counts.flagged_outside) and st.toggle(
        ngettext(
            "{count:,} likely office outside", "{count:,} likely offices outside", counts.flagged_outside
        ),
        key="flagged",
        help=_("Offices, post boxes and vessels. Their plant may be in the zone, so it is worth asking."),
    )


def _cells(row: zones.Row) -> tuple[object, ...]:
    share = row.share if row.verdict == "inside" else min(row.share, 0.99)  # doubt is never rounded away
    place = local_place(row.country_code, row.level3, row.level2, row.level1) or row.country_code
    action = term_label(row.action) if isinstance(row, ListRow) else ""
    return _(GRADE_LABELS[row.grade]), action, row.name, place, share, row.products
