"""What incidents mean for each line. Each firm and place that it may be from counts; the strictest wins."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from geocordon.gis.incidents import ACTIONS, Claim, Enforcement, Question, Ruling
from geocordon.gis.incidents.claims import FirmKey
from geocordon.gis.incidents.holds import Owner
from geocordon.gis.language import N_
from geocordon.gis.matching.firms import Firm
from geocordon.gis.resolver.result import Candidate
from geocordon.gis.said import joined, said

HOLD = "hold"


class Place(NamedTuple):
    candidates: Sequence[Candidate]
    origin: str = ""  # as declared; empty for the maker's address
    is_read: bool = True  # if not, it is anywhere in its country, or on earth


class Line(NamedTuple):
    day: date
    firm: Firm | None
    is_at_its_address: bool = True
    places: Sequence[Place] = ()
    near: Sequence[Firm] = ()  # others that it may be: at its site, as like it, or with its id
    declared: Sequence[Firm] = ()  # that have its id and its name, though not its address
    namesakes: Sequence[Firm] = ()  # that have only its name; a measure that names them follows it anywhere
    product: str = ""
    hs_code: str = ""

    def owner(self, place: Place) -> Owner | None:
        """Exemptions and rulings are for a firm that is borne out. A site's are not for an origin."""
        if self.firm and self.is_at_its_address:
            return Owner(*self.firm.owner, 0 if place.origin else self.firm.site_key)
        return None


def rule_on_lines(enforcement: Enforcement, lines: Sequence[Line]) -> list[Ruling]:
    """A line is held if its maker is unknown, or if an unread place could make its action stricter."""
    firms = enforcement.on_firms(
        {
            each.owner
            for line in lines
            for each in (line.firm, *line.near, *line.declared, *line.namesakes)
            if each
        }
    )
    asked = [(place, line.owner(place)) for line in lines for place in line.places]
    by_place = iter(
        enforcement.on_places([each.candidates for each, _ in asked], [each for _, each in asked])
    )
    questions: list[Question] = []
    at_worst: dict[int, Question] = {}
    for at, line in enumerate(lines):
        placed = [(place, _current(next(by_place), line.day)) for place in line.places]
        named = [
            claim
            for firm in line.namesakes
            for claim in _may_be(firm, _current(firms[firm.owner], line.day))
            if enforcement.names(claim, firm.owner)
        ]
        questions.append(
            Question([*_claims(line, firms, placed), *named], line.day, line.product, line.hs_code)
        )
        if unread := [claim for place, claims in placed if not place.is_read for claim in claims]:
            at_worst[at] = questions[-1]._replace(claims=unread)
    worst = dict(zip(at_worst, enforcement.rule(list(at_worst.values())), strict=True))
    return [
        _unless_unknown(line, ruling, worst.get(at))
        for at, (line, ruling) in enumerate(zip(lines, enforcement.rule(questions), strict=True))
    ]


def _unless_unknown(line: Line, ruling: Ruling, worst: Ruling | None) -> Ruling:
    if ruling.action == ACTIONS[0]:
        return ruling
    origin = next((place.origin for place in line.places if not place.is_read), None)
    cause = said(N_("The line has no address that can be read, and no id that settles its firm."))
    if origin:
        cause = said(N_('The origin "{origin}" is no known place, and could be in a zone.'), origin=origin)
    elif origin is not None and line.firm is None:
        return ruling._replace(verdict="undetermined", action=HOLD, reason=cause)
    if worst and _strictness(worst.action) < _strictness(ruling.action):
        return worst._replace(verdict="undetermined", action=HOLD, reason=cause)
    return ruling


def _strictness(action: str) -> int:
    return ACTIONS.index(action) if action in ACTIONS else len(ACTIONS)


def _claims(
    line: Line, firms: Mapping[FirmKey, list[Claim]], placed: list[tuple[Place, list[Claim]]]
) -> list[Claim]:
    def on(firm: Firm) -> list[Claim]:
        return [_by_firm(each, firm) for each in _current(firms.get(firm.owner, ()), line.day)]

    own: list[Claim] = []
    origins: list[Claim] = []
    for place, found in placed:
        if place.is_read and place.origin:
            origins += _because(found, said(N_('By the declared origin, "{origin}".'), origin=place.origin))
        elif place.is_read:
            own += _because(found, said(N_("By the declared address.")))
    listed = on(line.firm) if line.firm else []
    if line.firm and line.is_at_its_address:
        inside = [each for each in _besides(own, listed) if each.hold.verdict == "inside"]
        own = _doubted(
            inside, said(N_("The registered firm is outside, but the declared address is inside."))
        )
    elif any(not place.origin and place.is_read for place in line.places):
        elsewhere = _besides(listed, own)
        reason = said(
            N_("The firm of that name is listed, but the declared address is another, and outside.")
        )
        listed = [each for each in listed if each not in elsewhere] + _doubted(elsewhere, reason)
    claims = [*listed, *(each for firm in line.declared for each in on(firm)), *own, *origins]
    for near in line.near:
        claims += _may_be(near, on(near))
    return claims


def _by_firm(claim: Claim, firm: Firm) -> Claim:
    if claim.site_key == firm.site_key:
        return claim._replace(reason=said(N_("By the registered firm. {reason}"), reason=claim.reason))
    return claim._replace(
        reason=said(
            N_("By the firm's listed site at {address}. {reason}"), address=claim.address, reason=claim.reason
        )
    )


def _may_be(firm: Firm, claims: Iterable[Claim]) -> list[Claim]:
    return _doubted(claims, said(N_("The line may be that of {firm}, which is listed."), firm=firm))


def _because(claims: Iterable[Claim], source: str) -> list[Claim]:
    return [each._replace(reason=joined(" ", (source, each.reason))) for each in claims]


def _current(claims: Iterable[Claim], day: date) -> list[Claim]:
    return [each for each in claims if not each.hold.ended_before(day)]


def _besides(claims: Iterable[Claim], others: Iterable[Claim]) -> list[Claim]:
    """Return the claims of which the others have none with the same measure, action and first day."""
    known = set(map(_order, others))
    return [each for each in claims if _order(each) not in known]


def _order(claim: Claim) -> tuple[object, ...]:
    return claim.incident, claim.hold.measure, claim.hold.action, claim.hold.since


def _doubted(claims: Iterable[Claim], reason: str) -> list[Claim]:
    return [each._replace(hold=replace(each.hold, verdict="undetermined"), reason=reason) for each in claims]
