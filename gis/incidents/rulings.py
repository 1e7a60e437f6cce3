"""What incidents mean for a shipment: from a registered firm, or from an address that is in no register."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from geocordon.gis.database import Database
from geocordon.gis.incidents.holds import Hold, Reach, Reached
from geocordon.gis.incidents.listing import reached_sites
from geocordon.gis.incidents.products import ProductMatcher
from geocordon.gis.incidents.standing import standings
from geocordon.gis.incidents.store import Incident, get_incident, issued
from geocordon.gis.zones import Judgement, Verdict, Zone, judge

if TYPE_CHECKING:
    from geocordon.gis.resolver.result import Candidate

Places = Sequence[Sequence["Candidate"]]


class Claim(NamedTuple):
    """A hold, with where it comes from."""

    hold: Hold
    incident: str
    reason: str
    site_key: int | None = None  # of the registered site that it is on
    address: str = ""


class Question(NamedTuple):
    claims: Sequence[Claim]
    day: date
    product: str = ""  # as declared; without one, the register's products count


class Ruling(NamedTuple):
    """There is no action until a measure is in force; `effective_from` then says when one will be."""

    verdict: Verdict
    reason: str
    action: str = ""
    product_match: str = ""
    exemption: str = ""
    measures: str = ""
    effective_from: date | None = None
    effective_until: date | None = None
    incident: str = ""


class Enforcement:
    """Incidents as issued, or in draft if they never were. Making it is slow, and asking it is quick."""

    def __init__(
        self, database: Database, incidents: Sequence[Incident], registers: Sequence[str] = ()
    ) -> None:
        self._database = database
        self.plans = {each.name: each.issued_plan or each.plan for each in incidents}
        self._matchers = {name: ProductMatcher(plan.mappings) for name, plan in self.plans.items()}
        self._firms: dict[tuple[str, str], list[Claim]] = defaultdict(list)
        for incident in {each.name: each for each in incidents}.values():
            self._claim_firms(incident, tuple(registers))

    def on_firm(self, register: str, firm: str) -> list[Claim]:
        """Return the claims on all of a firm's sites, by today's data and by the issued lists."""
        return self._firms.get((register, firm), [])

    def on_places(self, places: Places) -> list[list[Claim]]:
        """Return the claims on each set of candidates."""
        claims: list[list[Claim]] = [[] for _ in places]
        for name, plan in self.plans.items():
            reach = Reach(plan, date.today(), partial(self._screen, places))
            for at in reach.places:
                claims[at] += _claims(name, reach.of(at))
        return claims

    def rule(self, questions: Sequence[Question]) -> list[Ruling]:
        asked = [(tuple(self._hold(claim, each) for claim in each.claims), each.day) for each in questions]
        rulings = []
        for question, found in zip(questions, standings(self._database, asked), strict=True):
            if found is None:
                rulings.append(
                    Ruling("outside", "No measure in force reaches any place where the site may be.")
                )
                continue
            claim, terms = question.claims[found.winner], found.terms
            action, reason = terms.action, claim.reason
            if found.first_day > question.day:
                action, reason = "", f"No action yet: {action} from {found.first_day}. {reason}"
            about = (
                terms.product_match,
                terms.exemption,
                terms.measures,
                terms.effective_from,
                terms.effective_until,
            )
            rulings.append(Ruling(claim.hold.verdict, reason, action, *about, claim.incident))
        return rulings

    def _hold(self, claim: Claim, question: Question) -> Hold:
        if not question.product:
            return claim.hold
        match = self._matchers[claim.incident].match(question.product, claim.hold.products)
        return replace(claim.hold, product_match=match)

    def _claim_firms(self, incident: Incident, registers: tuple[str, ...]) -> None:
        name, plan = incident.name, self.plans[incident.name]
        plan, today = replace(plan, registers=registers or plan.registers), {}
        for site, reached in reached_sites(self._database, plan, date.today()):
            self._firms[site.register, site.id] += _claims(name, reached, site.site_key, site.address)
            today[site.site_key] = reached.holds
        reason = f"It is on version {incident.version} of the list, which holds until the next is issued."
        for row in issued(self._database, name).rows if incident.version else ():
            lost = [hold for hold in row.holds if hold not in today.get(row.site_key, ())]
            self._firms[row.register, row.id] += [
                Claim(hold, name, reason, row.site_key, row.address) for hold in lost
            ]

    def _screen(self, places: Places, zones: Sequence[Zone]) -> list[dict[int, Judgement]]:
        judged = (enumerate(judge(self._database, zone, places)) for zone in zones)
        return [{at: found for at, found in each if found.verdict != "outside"} for each in judged]


def judge_places(database: Database, name: str, places: Places, products: Sequence[str] = ()) -> list[Ruling]:
    """Return today's ruling of an incident on each set of candidates."""
    enforcement = Enforcement(database, [get_incident(database, name)])
    asked = zip(enforcement.on_places(places), products or [""] * len(places), strict=True)
    return enforcement.rule([Question(claims, date.today(), product) for claims, product in asked])


def _claims(incident: str, reached: Reached, site_key: int | None = None, address: str = "") -> list[Claim]:
    held = zip(reached.holds, reached.judgements, strict=True)
    return [Claim(hold, incident, found.reason, site_key, address) for hold, found in held]
