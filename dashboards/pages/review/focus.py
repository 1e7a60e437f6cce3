"""What the reviewer is working for: an incident, one of its measures, a zone, or the whole register."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import streamlit as st

from geocordon.dashboards.context import Context, Snapshot
from geocordon.dashboards.language import kept
from geocordon.dashboards.pages.incident.draft import workspace
from geocordon.gis import incidents, review
from geocordon.gis.language import N_, _
from geocordon.gis.zones import Zone, union


class Focus(NamedTuple):
    """It is known by its label, which outlasts a change of language or of the incidents."""

    label: str
    zone: Zone | None
    registers: Sequence[str]
    incident: incidents.Incident | None = None
    measure: str = ""

    def target(self, context: Context) -> review.Target | None:
        """Look at the data afresh, since a decision may have been made after the page was drawn."""
        if self.incident is None:
            return self.zone
        incident = incidents.get_incident(context.database, self.incident.name)
        basis = Snapshot.take(context.database), incident, self.measure, date.today()
        if st.session_state.get("reviewed list", (None,))[0] != basis:
            listing = review.incident_target(context.database, incident, self.measure)
            st.session_state["reviewed list"] = basis, listing
        kept: incidents.Listing = st.session_state["reviewed list"][1]
        return kept

    def verdicts(self, context: Context, site_keys: Sequence[int]) -> dict[int, str]:
        target = self.target(context)
        return review.verdicts(context.database, site_keys, target, self.registers) if target else {}


def choose_focus(context: Context) -> Focus:
    draft = workspace(context).draft
    opened = draft.saved and draft.saved.key
    offered = (
        [Focus(N_("The zone on the Incident page"), draft.zone, context.scope)] if draft.is_changed else []
    )
    for incident in sorted(incidents.list_incidents(context.database), key=lambda each: each.key != opened):
        if context.sees(incident.plan.registers):
            offered += _parts(incident)
    offered = [
        *(focus for focus in offered if focus.zone),
        Focus(N_("The whole register"), None, context.scope),
    ]
    by_label = {focus.label: focus for focus in offered}
    titles = {label: _title(focus) for label, focus in by_label.items()}
    return by_label[st.selectbox(_("Review for"), by_label, 0, titles.__getitem__, kept("review for"))]


def _title(focus: Focus) -> str:
    if not focus.incident:
        return _(focus.label)
    if focus.measure:
        return _("Incident: {name}, measure {measure}", name=focus.incident.name, measure=focus.measure)
    return _("Incident: {name}", name=focus.incident.name)


def _parts(incident: incidents.Incident) -> list[Focus]:
    plan, zones = incident.plan, dict[str, list[Zone]]()
    for period in plan.current(date.today()):
        if period.zone:
            zones.setdefault(period.name, []).append(period.zone)
    measures = [
        Focus(f"{incident.key} {name}", union(*parts), plan.registers, incident, name)
        for name, parts in zones.items()
        if len(zones) > 1
    ]
    return [Focus(str(incident.key), plan.zone, plan.registers, incident), *measures]
