"""The plain words for what gis calls things."""

from datetime import date

from geocordon.dashboards.terms import term_label
from geocordon.dashboards.text import VERDICT_LABELS
from geocordon.gis.incidents import Action, Incident
from geocordon.gis.language import N_, _

ACTIONS: dict[Action, str] = {
    "ban": N_("Ban"),
    "certify": N_("Require a certificate"),
    "test": N_("Test"),
    "monitor": N_("Monitor"),
}
GRADE_LABELS = {
    "inside": VERDICT_LABELS["inside"],
    "likely": N_("◕ Likely"),
    "possible": N_("◔ Possible"),
    "unlocated": N_("◌ Unlocated"),
    "outside": VERDICT_LABELS["outside"],
}
FIRST_DAY, LAST_DAY = date(1980, 1, 1), date(2100, 1, 1)  # of a calendar


def state(incident: Incident) -> str:
    parts = [
        term_label(incident.status),
        incident.version and _("version {number}", number=incident.version),
        incident.version and incident.amended and _("with changes not issued"),
        incident.approval,
    ]
    return ", ".join(part for part in parts if part and isinstance(part, str))
