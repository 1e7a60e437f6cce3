"""Incidents: a plan is drafted, applied to the registers, approved, and issued as a frozen list."""

from geocordon.gis.incidents.amending import measure_changed, period_to_edit
from geocordon.gis.incidents.arrivals import Arrival, arrivals
from geocordon.gis.incidents.bands import plume_bands, with_bands
from geocordon.gis.incidents.changes import Change, Diff, diff, may_be_behind, pending
from geocordon.gis.incidents.checking import new_exemption, with_site_ruling
from geocordon.gis.incidents.claims import Claim, catch_up
from geocordon.gis.incidents.codes import read_codes
from geocordon.gis.incidents.drafting import Conflict, amend, create, discard, lift, rule_on_site
from geocordon.gis.incidents.editors import as_it_stands, audit_trail
from geocordon.gis.incidents.files import read_incident_file
from geocordon.gis.incidents.holds import Hold
from geocordon.gis.incidents.issuing import approve, issue
from geocordon.gis.incidents.listing import Basis, Listing, ListRow, Version, unmatched_products
from geocordon.gis.incidents.outbreaks import Cordon, with_outbreaks, withdrawn
from geocordon.gis.incidents.periods import periods_of
from geocordon.gis.incidents.plan import (
    ACTIONS,
    FIRST_MEASURE,
    Action,
    Exemption,
    Measure,
    NamedFirm,
    Plan,
    ProductMapping,
    SiteRuling,
)
from geocordon.gis.incidents.rulings import Enforcement, Question, Ruling, judge_places
from geocordon.gis.incidents.standing import Standing, for_lines, standings
from geocordon.gis.incidents.store import (
    Incident,
    check_hashes,
    find_incident,
    get_incident,
    issued,
    list_incidents,
    next_version,
    preview,
    versions,
)

__all__ = [
    "ACTIONS",
    "FIRST_MEASURE",
    "Action",
    "Arrival",
    "Basis",
    "Change",
    "Claim",
    "Conflict",
    "Cordon",
    "Diff",
    "Enforcement",
    "Exemption",
    "Hold",
    "Incident",
    "ListRow",
    "Listing",
    "Measure",
    "NamedFirm",
    "Plan",
    "ProductMapping",
    "Question",
    "Ruling",
    "SiteRuling",
    "Standing",
    "Version",
    "amend",
    "approve",
    "arrivals",
    "as_it_stands",
    "audit_trail",
    "catch_up",
    "check_hashes",
    "create",
    "diff",
    "discard",
    "find_incident",
    "for_lines",
    "get_incident",
    "issue",
    "issued",
    "judge_places",
    "lift",
    "list_incidents",
    "may_be_behind",
    "measure_changed",
    "new_exemption",
    "next_version",
    "pending",
    "period_to_edit",
    "periods_of",
    "plume_bands",
    "preview",
    "read_codes",
    "read_incident_file",
    "rule_on_site",
    "standings",
    "unmatched_products",
    "versions",
    "with_bands",
    "with_outbreaks",
    "with_site_ruling",
    "withdrawn",
]
