"""What incidents mean for each declaration."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from geocordon.gis.incidents import Claim, Enforcement, Question, Ruling
from geocordon.gis.matching.firms import Firm
from geocordon.gis.resolver.result import Candidate


class Line(NamedTuple):
    product: str
    places: Sequence[Candidate]  # where its own address may be
    firm: Firm | None
    is_at_its_address: bool
    near: Sequence[Firm]  # with no match: those at its site, or those that it fits equally


def rule_on_lines(enforcement: Enforcement, lines: Sequence[Line], day: date) -> list[Ruling]:
    """A line gets its firm's verdict, or else its own address's. Where the two clash it is undetermined."""
    by_address = enforcement.on_places([line.places for line in lines])
    questions = [
        Question(_claims(enforcement, line, _current(own, day), day), day, line.product)
        for line, own in zip(lines, by_address, strict=True)
    ]
    return enforcement.rule(questions)


def _claims(enforcement: Enforcement, line: Line, own: list[Claim], day: date) -> list[Claim]:
    claims = [each._replace(reason=f"By the declared address. {each.reason}") for each in own]
    if (firm := line.firm) is None:
        for near in line.near:
            reason = f"The declared address is outside, but it may be that of {near}, which is listed."
            claims += _doubted(_besides(_current(enforcement.on_firm(*near.owner), day), own), reason)
        return claims
    listed = [_by_firm(each, firm) for each in _current(enforcement.on_firm(*firm.owner), day)]
    claims = _besides(claims, listed)
    if not line.is_at_its_address:
        elsewhere = _besides(listed, own)
        reason = "The firm of that name is listed, but the declared address is another, and outside."
        listed = [each for each in listed if each not in elsewhere] + _doubted(elsewhere, reason)
        listed += [each for each in claims if each.hold.verdict != "inside"]
    inside = [each for each in claims if each.hold.verdict == "inside"]
    return listed + _doubted(inside, "The registered firm is outside, but the declared address is inside.")


def _by_firm(claim: Claim, firm: Firm) -> Claim:
    is_here = claim.site_key == firm.site_key
    source = "the registered firm" if is_here else f"the firm's listed site at {claim.address}"
    return claim._replace(reason=f"By {source}. {claim.reason}")


def _current(claims: Iterable[Claim], day: date) -> list[Claim]:
    return [each for each in claims if not each.hold.ended_before(day)]


def _besides(claims: Iterable[Claim], others: Iterable[Claim]) -> list[Claim]:
    """Return the claims of the measures that the others know nothing of."""
    known = {(each.incident, each.hold.measure) for each in others}
    return [each for each in claims if (each.incident, each.hold.measure) not in known]


def _doubted(claims: Iterable[Claim], reason: str) -> list[Claim]:
    return [each._replace(hold=replace(each.hold, verdict="undetermined"), reason=reason) for each in claims]
