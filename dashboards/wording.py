"""The plain words for what gis calls things."""

from datetime import date

from geocordon.dashboards.text import VERDICT_LABELS
from geocordon.gis.incidents import Action, Incident
from geocordon.gis.zones import Row

ACTIONS: dict[Action, str] = {
    "ban": "Ban",
    "certify": "Require a certificate",
    "test": "Test",
    "monitor": "Monitor",
}
TIER_LABELS = {"likely": "◕ Likely", "possible": "◔ Possible", "unlocated": "◌ Unlocated"}
FIRST_DAY, LAST_DAY = date(1980, 1, 1), date(2100, 1, 1)  # of a calendar


def grade_label(row: Row) -> str:
    """A site's tier, or its verdict if it has none."""
    return TIER_LABELS.get(row.tier) or VERDICT_LABELS[row.verdict]


def state(incident: Incident) -> str:
    parts = [
        incident.status.capitalize(),
        incident.version and f"version {incident.version}",
        incident.version and incident.amended and "with changes not issued",
        incident.approval,
    ]
    return ", ".join(part for part in parts if part and isinstance(part, str))
