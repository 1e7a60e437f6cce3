"""The plain words for what gis calls things."""

from datetime import date

from geocordon.dashboards.text import VERDICT_LABELS
from geocordon.gis.incidents import Action, Incident

ACTIONS: dict[Action, str] = {
    "ban": "Ban",
    "certify": "Require a certificate",
    "test": "Test",
    "monitor": "Monitor",
}
GRADE_LABELS = {
    "inside": VERDICT_LABELS["inside"],
    "likely": "◕ Likely",
    "possible": "◔ Possible",
    "unlocated": "◌ Unlocated",
    "outside": VERDICT_LABELS["outside"],
}
FIRST_DAY, LAST_DAY = date(1980, 1, 1), date(2100, 1, 1)  # of a calendar


def state(incident: Incident) -> str:
    parts = [
        incident.status.capitalize(),
        incident.version and f"version {incident.version}",
        incident.version and incident.amended and "with changes not issued",
        incident.approval,
    ]
    return ", ".join(part for part in parts if part and isinstance(part, str))
