"""Review: which sites to look into first, and what reviewers decide."""

from geocordon.gis.review.costs import Costs, get_costs, set_costs
from geocordon.gis.review.deciding import decide, mark_asked, withdraw
from geocordon.gis.review.decisions import Decision, history
from geocordon.gis.review.opinions import Opinion, second_opinion
from geocordon.gis.review.queue import Item, Queue, review_queue
from geocordon.gis.review.services import SERVICES
from geocordon.gis.review.sheets import SheetReport, export_sheet, import_sheet

__all__ = [
    "SERVICES",
    "Costs",
    "Decision",
    "Item",
    "Opinion",
    "Queue",
    "SheetReport",
    "decide",
    "export_sheet",
    "get_costs",
    "history",
    "import_sheet",
    "mark_asked",
    "review_queue",
    "second_opinion",
    "set_costs",
    "withdraw",
]
