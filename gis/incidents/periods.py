"""Changing a measure from a day on. Earlier days stay on record, and later changes keep their own days."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from datetime import date
from functools import partial

from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents.outline import included_parts, taken_out
from geocordon.gis.incidents.plan import DAY, Measure, NamedFirm, Plan
from geocordon.gis.language import _
from geocordon.gis.zones import Exclusion, Region, Union, Zone, simplify, union


def periods_of(plan: Plan, name: str = "") -> list[Measure]:
    """Return the periods of the named measure, or of the only one, the earliest first."""
    names = plan.names
    if name not in names and (name or len(names) != 1):
        fault = _("there is no measure named {name}", name=name) if name else _("say which measure")
        raise GeocordonError(
            _("{fault}; the incident has {names}", fault=fault, names=", ".join(names) or "none")
        )
    return sorted((each for each in plan.measures if name in ("", each.name)), key=lambda each: each.starts)


def changed_from(plan: Plan, name: str, day: date, change: Callable[[Measure], Measure]) -> Plan:
    """Return the plan with a change made to all that a measure orders from the day on."""
    periods = periods_of(plan, name)
    later = [replace(each, starts=max(day, each.starts)) for each in periods if not each.ended_before(day)]
    return with_periods(plan, [*_before(periods, day), *map(change, later)])


def moved(plan: Plan, period: Measure, starts: date) -> Plan:
    """Return the plan with a period starting on another day. One that ran up to it still does."""
    periods = periods_of(plan, period.name)
    earlier = [
        replace(each, ends=None) if each.runs_up_to(period) else each
        for each in periods
        if each.starts < period.starts
    ]
    later = [each for each in periods if each.starts > period.starts]
    return with_periods(plan, [*_before(earlier, starts), replace(period, starts=starts), *later])


def ended(plan: Plan, name: str, last_day: date | None) -> Plan:
    """Return the plan with a measure's last day set, earlier or later than it was."""
    first, *rest = periods_of(plan, name)
    *earlier, last = first, *(each for each in rest if each.starts <= (last_day or date.max))
    return with_periods(plan, [*earlier, replace(last, ends=last_day)])


def lifted(
    database: Database,
    plan: Plan,
    day: date,
    zone: Zone | None = None,
    name: str = "",
    firms: Collection[NamedFirm] = (),
) -> Plan:
    """Return the plan with one measure or all lifted from the day on: in a zone, for firms, or wholly."""
    names = [periods_of(plan, name)[0].name] if name else plan.names
    if not any(each.name in names for each in plan.current(day)):
        raise GeocordonError(_("nothing is in force on {day} or later, so there is nothing to lift", day=day))
    named = {firm for each in plan.current(day) if each.name in names for firm in each.firms}
    freed = {firm for each in firms for firm in _named_as(each, named)} if zone or firms else named
    after = plan
    for each in names:
        if zone or not firms:
            after = _lifted(database, after, day, zone, each)
        if freed:
            after = changed_from(after, each, day, partial(with_firms, removed=freed))
    if after == plan:
        raise GeocordonError(
            _("nothing is in force there on {day} or later, so there is nothing to lift", day=day)
        )
    return after


def with_firms(
    period: Measure, added: Iterable[NamedFirm] = (), removed: Collection[NamedFirm] = ()
) -> Measure:
    return replace(
        period, firms=tuple(dict.fromkeys([*(x for x in period.firms if x not in removed), *added]))
    )


def with_periods(plan: Plan, periods: Iterable[Measure]) -> Plan:
    """Return the plan with these as all the periods of their measure, joined where nothing changes."""
    joined: list[Measure] = []
    for period in sorted(periods, key=lambda each: each.row.label if each.row else ""):
        if joined and joined[-1].runs_up_to(period) and joined[-1].order == period.order:
            period = replace(period, starts=joined.pop().starts)
        joined.append(period)
    names = dict.fromkeys([*plan.names, joined[0].name])
    others = [each for each in plan.measures if each.name != joined[0].name]
    place = {name: at for at, name in enumerate(names)}
    return replace(plan, measures=tuple(sorted([*others, *joined], key=lambda each: place[each.name])))


def _named_as(firm: NamedFirm, named: Iterable[NamedFirm]) -> list[NamedFirm]:
    found = [each for each in named if each.id == firm.id and firm.register in ("", each.register)]
    if not found:
        raise GeocordonError(
            _("no measure names the firm {id}; to free a firm in a zone, exempt it", id=firm.id)
        )
    if len(found) > 1:
        raise GeocordonError(
            _("firms of several registers are named as {id}; say which register", id=firm.id)
        )
    return found


def _lifted(database: Database, plan: Plan, day: date, zone: Zone | None, name: str) -> Plan:
    """Lifting one of the measure's own shapes takes that part out. Any other zone is cut out of all parts."""
    own = {part for each in plan.current(day) if each.name == name for part in included_parts(each.zone)}
    pieces = zone.parts if isinstance(zone, Union) and zone not in own else (zone,) if zone else ()
    holes = [piece for piece in pieces if isinstance(piece, Region) or piece not in own]

    def lift(period: Measure) -> Measure:
        left = zone and taken_out(period.zone, pieces)
        if left and holes:
            left = simplify(database, Exclusion(left, union(*holes)))
        return replace(period, zone=left)

    return changed_from(plan, name, day, lift)


def _before(periods: Iterable[Measure], day: date) -> list[Measure]:
    begun = (each for each in periods if each.starts < day)
    return [each if each.ended_before(day) else replace(each, ends=day - DAY) for each in begun]
