"""What the reviewer is working for: an incident, one of its measures, a zone, or the whole register."""

from collections.abc import Sequence
from typing import NamedTuple

import streamlit as st

from geocordon.dashboards.desk import Desk
from geocordon.dashboards.pages.incident.draft import workspace
from geocordon.gis import incidents, review
from geocordon.gis.zones import Zone


class Focus(NamedTuple):
    zone: Zone | None
    registers: Sequence[str]

    def verdicts(self, desk: Desk, site_keys: Sequence[int]) -> dict[int, str]:
        return review.verdicts(desk.database, site_keys, self.zone, self.registers) if self.zone else {}


def choose_focus(desk: Desk) -> Focus:
    """The choice is kept by its name, so that it stays when a colleague adds or amends an incident."""
    offered = {
        f"Incident: {incident.name}": Focus(incident.plan.zone, incident.plan.registers)
        for incident in incidents.list_incidents(desk.database)
        if desk.sees(incident.plan.registers) and incident.plan.zone
    }
    if at_hand := workspace(desk).draft.zone:
        offered = {"The zone on the Incident page": Focus(at_hand, desk.scope)} | offered
    offered["The whole register"] = Focus(None, desk.scope)
    return offered[st.selectbox("Review for", offered, key="review for")]
