"""The review queue, for a zone or for the whole register."""

import streamlit as st

from geocordon.dashboards.desk import Desk
from geocordon.dashboards.files import download, on_disk
from geocordon.dashboards.pages.incident.draft import workspace
from geocordon.dashboards.pages.review.decision import show_decision
from geocordon.dashboards.tables import PAGE_ROWS, percent_column, table
from geocordon.dashboards.text import counted, empty_state, finish, hint, refusals
from geocordon.gis import incidents, review
from geocordon.gis.access import Role
from geocordon.gis.zones import Zone


def show_queue(desk: Desk) -> None:
    listed, chosen = st.columns([3, 9], gap="medium")
    with listed:
        zone = _choose_zone(desk)
    if (asked := st.query_params.get("site", "")).isdecimal() and len(asked) < 19:
        listed.button("Back to the queue", icon=":material/arrow_back:", on_click=st.query_params.clear)
        with chosen:
            show_decision(desk, int(asked), zone)
        return
    queue = review.review_queue(desk.database, zone, desk.scope, limit=PAGE_ROWS)
    with listed:
        item = _choose_item(queue) if queue.items else None
        _offer_sheet(desk, zone)
    with chosen:
        if item:
            show_decision(desk, item.site.key, zone, item)
        else:
            empty_state("Nothing is left to review", "Every site has been decided.")


def _choose_zone(desk: Desk) -> Zone | None:
    zones = {
        f"Incident: {incident.name}": incident.plan.zone
        for incident in incidents.list_incidents(desk.database)
        if desk.sees(incident.plan.registers) and incident.plan.zone
    }
    if at_hand := workspace(desk).draft.zone:
        zones = {"The zone on the Incident page": at_hand} | zones
    return zones.get(st.selectbox("Review for", [*zones, "The whole register"]))


def _choose_item(queue: review.Queue) -> review.Item:
    rows = [(item.site.name or item.site.id, item.chance_wrong) for item in queue.items]
    columns = {"Firm": {"width": 150}, "Risk": percent_column("The chance that its verdict is wrong")}
    key = f"queue {hash(tuple(item.site.key for item in queue.items))}"
    chosen = table(("Firm", "Risk"), rows, columns, visible=10, choice=key)
    hint(f"{counted(queue.total, 'site')} in all; {queue.worth_asking:,} worth asking the firm about.")
    return queue.items[chosen]


def _offer_sheet(desk: Desk, zone: Zone | None) -> None:
    with st.popover("Review in a spreadsheet", icon=":material/table:"):
        hint("Download the queue, fill in its last columns, and bring it back here.")
        download(
            "The queue",
            "review.xlsx",
            lambda path: review.export_sheet(desk.database, path, zone, desk.scope),
        )
        if not desk.may(Role.ANALYST):
            return
        if (sheet := st.file_uploader("The filled-in sheet")) and st.button(
            "Record its decisions", type="primary"
        ):
            with refusals(), on_disk(sheet) as path:
                finish(". ".join(review.import_sheet(desk.database, path, actor=desk.actor).lines()))
