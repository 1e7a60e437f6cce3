"""What incidents mean for a shipment: from a registered firm, or from an address that is in no register."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from geocordon.gis.database import Database
from geocordon.gis.incidents.claims import Claim, FirmKey, StoredClaims, border_plan
from geocordon.gis.incidents.holds import Hold, Holds, Owner, Reach, Reached, Relief
from geocordon.gis.incidents.listing import reached_sites
from geocordon.gis.incidents.plan import DAY
from geocordon.gis.incidents.products import ProductMatcher
from geocordon.gis.incidents.standing import Standing, for_lines, standings
from geocordon.gis.incidents.store import Incident, get_incident
from geocordon.gis.language import N_
from geocordon.gis.registers.locations import location_key
from geocordon.gis.said import said, said_as
from geocordon.gis.terms import term
from geocordon.gis.zones import Judgement, Verdict, Zone, judge
from geocordon.gis.zones.reasons import said_reason

if TYPE_CHECKING:
    from geocordon.gis.resolver.result import Candidate

Places = Sequence[Sequence["Candidate"]]

_KEPT = 50_000  # places, and answers


class Question(NamedTuple):
    claims: Sequence[Claim]
    day: date
    product: str = ""  # as declared; without one, the register's products count
    hs_code: str = ""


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
    version: int | None = None  # None for a draft too
    grounds: str = ""  # each measure in force, with its incident, version and legal basis


class Enforcement:
    """Incidents as issued, or in draft if they never were. Call `catch_up` before asking about firms."""

    def __init__(self, database: Database, incidents: Sequence[Incident]) -> None:
        self._database = database
        self.incidents = {each.name: each for each in sorted(incidents, key=lambda each: each.key)}
        self.plans = {name: each.issued_plan or each.plan for name, each in self.incidents.items()}
        self._matchers = {name: ProductMatcher(plan.mappings) for name, plan in self.plans.items()}
        self._stored = StoredClaims(database, [each for each in incidents if each.version])
        self._places: dict[int, list[tuple[str, Reach, int]]] = {}
        self._standings: dict[tuple[Holds, date], Standing | None] = {}

    def on_firms(self, firms: Collection[FirmKey]) -> dict[FirmKey, list[Claim]]:
        """Return the claims on all of each firm's sites, by today's data and by the issued lists."""
        claims = defaultdict(list, self._stored.on_firms(firms))
        for draft in (each for each in self.incidents.values() if not each.version):
            plan = border_plan(self._database, draft.plan)
            for site, reached in reached_sites(self._database, plan, date.today()):
                claims[site.register, site.id] += _claims(draft.name, reached, site.site_key, site.address)
        return claims

    def names(self, claim: Claim, firm: FirmKey) -> bool:
        """Whether the claim's measure names the firm."""
        periods = (each for each in self.plans[claim.incident].measures if each.name == claim.hold.measure)
        return any((named.register, named.id) == firm for each in periods for named in each.firms)

    def on_places(self, places: Places, owners: Sequence[Owner | None] = ()) -> list[list[Claim]]:
        """Return the claims on each set of candidates. An owner's exemptions and rulings count there."""
        if len(self._places) > _KEPT:
            self._places = {}
        known, keys = self._places, list(map(location_key, places))
        if new := {key: place for key, place in zip(keys, places, strict=True) if key not in known}:
            known.update(zip(new, self._reaches(list(new.values())), strict=True))
        return [
            [claim for name, reach, at in known[key] for claim in _claims(name, reach.of(at, "", owner))]
            for key, owner in zip(keys, owners or [None] * len(keys), strict=True)
        ]

    def rule(self, questions: Sequence[Question]) -> list[Ruling]:
        goods = [
            (self._matchers[claim.incident], claim.hold, each.product, each.hs_code)
            for each in questions
            for claim in each.claims
        ]
        holds = iter(for_lines(self._database, goods))
        under = [
            [Claim(hold, *claim[1:]) for claim in each.claims if (hold := next(holds))] for each in questions
        ]
        if len(self._standings) > _KEPT:
            self._standings = {}
        known, asked = self._standings, list(map(_asked, under, questions, strict=True))
        if new := [each for each in dict.fromkeys(asked) if each[0] and each not in known]:
            known.update(zip(new, standings(self._database, new), strict=True))
        return list(map(self._ruling, questions, under, map(known.get, asked), strict=True))

    def _ruling(self, question: Question, claims: list[Claim], found: Standing | None) -> Ruling:
        if found is None and len(claims) < len(question.claims):
            return Ruling(
                "outside",
                said(N_("No measure on the site covers the HS code {hs_code}."), hs_code=question.hs_code),
            )
        if found is None:
            return Ruling("outside", said(N_("No measure in force reaches any place where the site may be.")))
        claim, terms = claims[found.winner], found.terms
        action, reason = terms.action, claim.reason
        if found.first_day > question.day:
            action, reason = (
                "",
                said(
                    N_("No action yet: {action} from {day}. {reason}"),
                    action=said_as(action, partial(term, action)),
                    day=found.first_day,
                    reason=reason,
                ),
            )
        in_force = [
            each
            for each in (claim, *claims)
            if each.hold.starts <= question.day and not each.hold.ended_before(question.day)
        ]
        return Ruling(
            claim.hold.verdict,
            reason,
            action,
            terms.product_match,
            terms.exemption,
            terms.measures,
            terms.effective_from,
            terms.effective_until,
            claim.incident,
            self.incidents[claim.incident].version,
            "; ".join(
                self._grounds(name, in_force) for name in dict.fromkeys(each.incident for each in in_force)
            ),
        )

    def _grounds(self, name: str, claims: list[Claim]) -> str:
        version, grounds = self.incidents[name].version, self.plans[name].grounds
        source = f"{name} version {version}" if version else f"{name} DRAFT"
        orders = (f"{each.hold.measure}: {each.hold.action}" for each in claims if each.incident == name)
        return ", ".join([source, *dict.fromkeys(orders)]) + (grounds and f" ({grounds})")

    def _reaches(self, places: Places) -> list[list[tuple[str, Reach, int]]]:
        found: list[list[tuple[str, Reach, int]]] = [[] for _ in places]
        for name, plan in self.plans.items():
            reach = Reach(plan, date.today(), partial(self._screen, places))
            for at in reach.places:
                found[at].append((name, reach, at))
        return found

    def _screen(self, places: Places, zones: Sequence[Zone]) -> list[dict[int, Judgement]]:
        judged = (enumerate(judge(self._database, zone, places)) for zone in zones)
        return [{at: found for at, found in each if found.verdict != "outside"} for each in judged]


def judge_places(database: Database, name: str, places: Places, products: Sequence[str] = ()) -> list[Ruling]:
    """Return today's ruling of an incident on each set of candidates."""
    enforcement = Enforcement(database, [get_incident(database, name)])
    asked = zip(enforcement.on_places(places), products or [""] * len(places), strict=True)
    return enforcement.rule([Question(claims, date.today(), product) for claims, product in asked])


def _asked(claims: list[Claim], question: Question) -> tuple[Holds, date]:
    """Days between which no hold or exemption starts or ends have one answer: that of the first."""
    holds, day = tuple(claim.hold for claim in claims), question.day
    periods: list[Hold | Relief] = [*holds, *(relief for hold in holds for relief in hold.reliefs)]
    turns = [each.starts for each in periods if each.starts and each.starts <= day]
    turns += [each.ends + DAY for each in periods if each.ends and each.ends < day]
    return holds, max(turns, default=date.min + DAY)


def _claims(incident: str, reached: Reached, site_key: int | None = None, address: str = "") -> list[Claim]:
    held = zip(reached.holds, reached.judgements, strict=True)
    return [
        Claim(hold, incident, said_reason(found.reason, found.reason_data), site_key, address)
        for hold, found in held
    ]
