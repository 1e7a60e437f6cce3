"""Review: which sites to look into first, and what reviewers decide."""

from geocordon.gis.review.costs import Costs, get_costs, set_costs
from geocordon.gis.review.deciding import checked_due, decide, mark_asked, undo, withdraw
from geocordon.gis.review.decisions import Decision, history, last_decisions, recent_decisions, recorded_with
from geocordon.gis.review.geocoding import propose_pins
from geocordon.gis.review.opinions import Opinion, second_opinion
from geocordon.gis.review.pins import clicked_pin, pin_text, read_pin
from geocordon.gis.review.queue import Item, Part, Queue, review_queue
from geocordon.gis.review.requests import contacts, letter
from geocordon.gis.review.services import SERVICES
from geocordon.gis.review.sheets import SheetReport, export_sheet, import_sheet
from geocordon.gis.review.targets import Target, incident_target, incident_verdicts, verdicts

__all__ = [
    "SERVICES",
    "Costs",
    "Decision",
    "Item",
    "Opinion",
    "Part",
    "Queue",
    "SheetReport",
    "Target",
    "checked_due",
    "clicked_pin",
    "contacts",
    "decide",
    "export_sheet",
    "get_costs",
    "history",
    "import_sheet",
    "incident_target",
    "incident_verdicts",
    "last_decisions",
    "letter",
    "mark_asked",
    "pin_text",
    "propose_pins",
    "read_pin",
    "recent_decisions",
    "recorded_with",
    "review_queue",
    "second_opinion",
    "set_costs",
    "undo",
    "verdicts",
    "withdraw",
]
