"""Incidents: a plan is drafted, applied to the registers, approved, and issued as a frozen list."""

from geocordon.gis.incidents.changes import Change, Diff, diff, may_be_behind, pending
from geocordon.gis.incidents.drafting import Conflict, amend, create, discard, lift, measure_changed
from geocordon.gis.incidents.files import read_incident_file
from geocordon.gis.incidents.issuing import approve, issue
from geocordon.gis.incidents.listing import Basis, Listing, ListRow, Version, unmatched_products
from geocordon.gis.incidents.periods import latest_period
from geocordon.gis.incidents.plan import (
    ACTIONS,
    FIRST_MEASURE,
    Action,
    Exemption,
    Measure,
    Plan,
    ProductMapping,
)
from geocordon.gis.incidents.rulings import Ruling, judge_places
from geocordon.gis.incidents.store import (
    Incident,
    audit_trail,
    get_incident,
    issued,
    list_incidents,
    preview,
    versions,
)

__all__ = [
    "ACTIONS",
    "FIRST_MEASURE",
    "Action",
    "Basis",
    "Change",
    "Conflict",
    "Diff",
    "Exemption",
    "Incident",
    "ListRow",
    "Listing",
    "Measure",
    "Plan",
    "ProductMapping",
    "Ruling",
    "Version",
    "amend",
    "approve",
    "audit_trail",
    "create",
    "diff",
    "discard",
    "get_incident",
    "issue",
    "issued",
    "judge_places",
    "latest_period",
    "lift",
    "list_incidents",
    "may_be_behind",
    "measure_changed",
    "pending",
    "preview",
    "read_incident_file",
    "unmatched_products",
    "versions",
]
