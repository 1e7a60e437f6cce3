"""What an incident means for each declaration."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from geocordon.gis.database import Database
from geocordon.gis.incidents import Incident, Ruling, get_incident, issued, judge_places
from geocordon.gis.incidents.applying import Subject, apply_plan
from geocordon.gis.matching.firms import Firm
from geocordon.gis.resolver.result import Candidate
from geocordon.gis.zones import Row, Zone, stream


class Line(NamedTuple):
    product: str
    places: Sequence[Candidate]  # where its own address may be
    firm: Firm | None
    is_at_its_address: bool
    near: Sequence[Firm]  # with no match: those at its site, or those that it fits equally


def rule_on_lines(database: Database, name: str, lines: Sequence[Line]) -> list[Ruling]:
    """A line gets its firm's verdict, or else its own address's. Where the two clash it is undetermined."""
    asked = [
        (firm.site_key, line.product) for line in lines for firm in ([line.firm] if line.firm else line.near)
    ]
    listed = _listed(database, get_incident(database, name), list(dict.fromkeys(asked)))
    own = judge_places(database, name, [line.places for line in lines], [line.product for line in lines])
    return [_rule(line, by_address, listed) for line, by_address in zip(lines, own, strict=True)]


def _rule(line: Line, by_address: Ruling, listed: dict[tuple[int, str], Ruling]) -> Ruling:
    if line.firm:
        if ruling := listed.get((line.firm.site_key, line.product)):
            if by_address.verdict == "outside" and not line.is_at_its_address:
                reason = "The firm of that name is listed, but the declared address is another, and outside."
                return ruling._replace(verdict="undetermined", reason=reason)
            return ruling._replace(reason=f"By the registered firm. {ruling.reason}")
        if by_address.verdict == "inside":
            reason = "The registered firm is outside, but the declared address is inside."
            return by_address._replace(verdict="undetermined", reason=reason)
        if line.is_at_its_address:
            return Ruling("outside", "By the registered firm. No measure in force reaches it.")
    if by_address.verdict == "outside":
        for firm in line.near:
            if ruling := listed.get((firm.site_key, line.product)):
                reason = f"The declared address is outside, but it may be that of {firm}, which is listed."
                return ruling._replace(verdict="undetermined", reason=reason)
    return by_address._replace(reason=f"By the declared address. {by_address.reason}")


def _listed(
    database: Database, incident: Incident, asked: list[tuple[int, str]]
) -> dict[tuple[int, str], Ruling]:
    """Rule, for declared products, on the sites that the plan reaches today and those on the issued list."""
    plan, today = incident.issued_plan or incident.plan, date.today()

    def screen(zone: Zone) -> dict[int, Row]:
        rows = {row.site_key: row for row in stream(database, zone, plan.registers)}
        return {at: rows[site] for at, (site, _) in enumerate(asked) if site in rows}

    def subject(at: int, row: Row) -> Subject:
        return Subject(asked[at][1] or row.products, row.register, row.id, row.site_key)

    rulings = {
        asked[at]: Ruling(
            row.verdict, row.reason, terms.action, terms.product_match, terms.exemption, terms.measures
        )
        for at, row, terms in apply_plan(plan, today, screen, subject)
    }
    on_list = {row.site_key: row for row in issued(database, incident.name).rows} if incident.version else {}
    for key in asked:
        row = on_list.get(key[0])
        if key not in rulings and row and (row.effective_until or today) >= today:
            reason = f"It is on version {incident.version} of the list, though today's data puts it outside."
            rulings[key] = Ruling(
                row.verdict, reason, row.action, row.product_match, row.exemption, row.measures
            )
    return rulings
