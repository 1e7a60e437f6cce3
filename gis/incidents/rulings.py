"""What an incident means for addresses that are in no register, such as those of import declarations."""

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from geocordon.gis.database import Database
from geocordon.gis.incidents.applying import Subject, apply_plan
from geocordon.gis.incidents.store import get_incident
from geocordon.gis.zones import Judgement, Verdict, Zone, judge

if TYPE_CHECKING:
    from geocordon.gis.resolver.result import Candidate


class Ruling(NamedTuple):
    verdict: Verdict
    reason: str
    action: str = ""
    product_match: str = ""
    exemption: str = ""
    measures: str = ""


def judge_places(
    database: Database, name: str, places: Sequence[Sequence["Candidate"]], products: Sequence[str] = ()
) -> list[Ruling]:
    """Return the ruling on each set of candidates, under the issued plan or else the draft."""
    incident = get_incident(database, name)

    def screen(zone: Zone) -> dict[int, Judgement]:
        return {
            at: found for at, found in enumerate(judge(database, zone, places)) if found.verdict != "outside"
        }

    def subject(at: int, _: Judgement) -> Subject:
        return Subject(products[at] if products else "")

    rulings = [Ruling("outside", "No measure in force reaches any place where the site may be.")] * len(
        places
    )
    for at, found, terms in apply_plan(incident.issued_plan or incident.plan, date.today(), screen, subject):
        rulings[at] = Ruling(
            found.verdict, found.reason, terms.action, terms.product_match, terms.exemption, terms.measures
        )
    return rulings
