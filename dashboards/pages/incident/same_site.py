"""Firms that are registered at the site of a listed firm under another name."""

from functools import partial

from geocordon.dashboards.desk import Desk
from geocordon.dashboards.jobs import remembered_last
from geocordon.dashboards.pages.incident.draft import Draft
from geocordon.dashboards.pages.incident.final_list import listing_of
from geocordon.dashboards.tables import percent_column, table
from geocordon.dashboards.text import counted, empty_state, hint, notice, refusals
from geocordon.gis.matching import SameSite, same_site_firms

_HEADINGS = ("Action", "Id", "Firm", "Address", "Shares the site of", "Its action", "Its address", "Likeness")


def show_same_site(desk: Desk, draft: Draft) -> None:
    with refusals():
        listing = listing_of(desk, draft)
        basis = desk.data, listing.digest
        found = remembered_last("same site", basis, partial(same_site_firms, desk.database, listing))
        if not found:
            empty_state(
                "No other firm shares a listed site", "A plant that ships under a second name shows here."
            )
            return
        if unlisted := len({pair.firm.site_key for pair in found if not pair.on_list}):
            notice(
                "warning", f"Not on the list, though at a listed firm's address: {counted(unlisted, 'site')}."
            )
        hint("One plant may ship under several names. If such a site is misplaced, settle it on Review.")
        table(_HEADINGS, map(_cells, found), {"Likeness": percent_column("How alike the two addresses are")})


def _cells(pair: SameSite) -> tuple[object, ...]:
    firm, listed, action = pair.firm, pair.listed, pair.action.capitalize() or "Not listed"
    other = listed.name, pair.listed_action.capitalize(), listed.address
    return action, firm.id, firm.name, firm.address, *other, pair.score
