"""The plain words for what gis calls things."""

from datetime import date

from geocordon.gis.incidents import Action, Incident

ACTIONS: dict[Action, str] = {
    "ban": "Ban",
    "certify": "Require a certificate",
    "test": "Test",
    "monitor": "Monitor",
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
