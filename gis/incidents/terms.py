"""What applies to one site, out of all the measures that reach it. The strictest wins, and all are shown."""

import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from geocordon.gis.incidents.plan import ACTIONS, Exemption, Measure
from geocordon.gis.incidents.products import MATCHES, Match
from geocordon.gis.zones import VERDICTS, Verdict

EXEMPT = "exempt"
_DAY = timedelta(1)


class Hold(NamedTuple):
    """One measure's hold on a site."""

    number: int  # of the measure in its plan
    measure: Measure
    verdict: Verdict
    product_match: Match
    exemptions: tuple[Exemption, ...]

    def is_exempt(self, day: date) -> bool:
        """A product's exemption never frees a site, since its register may not tell all that it makes."""
        return any(
            not each.product and (each.starts or day) <= day <= each.expires for each in self.exemptions
        )

    def rank(self, day: date) -> tuple[object, ...]:
        return (
            self.is_exempt(max(day, self.measure.starts)),
            self.product_match == "no",
            ACTIONS.index(self.measure.action),
            VERDICTS.index(self.verdict),
            MATCHES.index(self.product_match),
            self.measure.starts,
        )

    def action(self, day: date) -> str:
        return EXEMPT if self.is_exempt(max(day, self.measure.starts)) else self.measure.action

    def __str__(self) -> str:
        return f"{self.measure.terms} ({self.verdict}, product match {self.product_match})"


class Terms(NamedTuple):
    action: str
    measure_products: str
    product_match: Match
    effective_from: date
    effective_until: date | None
    exemption: str
    measures: str
    calendar: str  # JSON: [first day, action] for each change of action; null when nothing is in force


def settle(holds: Sequence[Hold], day: date) -> tuple[int, Terms] | None:
    """Return the number of the measure that wins and the site's terms, or None if all have ended."""
    joined = _joined(holds, day)
    current = sorted(
        (hold for hold in joined if not hold.measure.ended_before(day)), key=lambda hold: hold.rank(day)
    )
    if not current:
        return None
    winner = current[0]
    exemptions = [each for hold in current for each in hold.exemptions if each.expires >= day]
    return winner.number, Terms(
        winner.action(day),
        winner.measure.product_text,
        winner.product_match,
        winner.measure.starts,
        winner.measure.ends,
        "; ".join(
            dict.fromkeys(each.terms + (each.measure and f" (under {each.measure})") for each in exemptions)
        ),
        "; ".join(map(str, current)),
        json.dumps(_calendar(joined), default=str),
    )


def _joined(holds: Sequence[Hold], day: date) -> list[Hold]:
    """Join the periods of a measure across changes that made no difference to this site."""
    joined: list[Hold] = []
    for hold in sorted(holds, key=lambda hold: (hold.measure.name, hold.measure.starts)):
        if joined and _continues(earlier := joined[-1], hold):
            measure = replace(hold.measure, starts=earlier.measure.starts)
            joined[-1] = (hold if earlier.measure.ended_before(day) else earlier)._replace(measure=measure)
        else:
            joined.append(hold)
    return joined


def _continues(earlier: Hold, later: Hold) -> bool:
    first, second = (
        (hold.measure.name, hold.measure.action, hold.measure.products, hold.verdict, hold.exemptions)
        for hold in (earlier, later)
    )
    return first == second and earlier.measure.ends == later.measure.starts - _DAY


def _calendar(holds: Sequence[Hold]) -> list[tuple[date, str | None]]:
    spans = [
        *((hold.measure.starts, hold.measure.ends) for hold in holds),
        *((each.starts, each.expires) for hold in holds for each in hold.exemptions),
    ]
    days = {starts for starts, _ in spans if starts} | {
        ends + _DAY for _, ends in spans if ends and ends < date.max
    }
    calendar: list[tuple[date, str | None]] = []
    for day in sorted(days):
        in_force = [
            hold for hold in holds if hold.measure.starts <= day and not hold.measure.ended_before(day)
        ]
        action = min(in_force, key=lambda hold: hold.rank(day)).action(day) if in_force else None
        if action != (calendar[-1][1] if calendar else None):
            calendar.append((day, action))
    return calendar
