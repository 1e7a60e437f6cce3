"""What an edit of a measure means: which period it is of, and from which day it holds."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents.outline import changed_alike
from geocordon.gis.incidents.periods import changed_from, ended, moved, periods_of, with_firms, with_periods
from geocordon.gis.incidents.plan import DAY, Measure, NamedFirm, Plan
from geocordon.gis.incidents.store import Incident
from geocordon.gis.language import _
from geocordon.gis.zones import Zone


def period_to_edit(incident: Incident, measure: str = "", day: date | None = None) -> Measure:
    """Return a measure's period on a day, by default today, or else its next.

    An issued measure that has ended gives a new period with no zone, so that no edit revives what has ended.
    """
    day, periods = day or date.today(), periods_of(incident.plan, measure)
    if current := [each for each in periods if not each.ended_before(day)]:
        return current[0]
    last = periods[-1]
    if last.name in (incident.issued_plan or Plan()).names and not last.from_table:
        return replace(last, zone=None, firms=(), starts=day, ends=None)
    return last


def measure_changed(
    incident: Incident,
    measure: str = "",
    starts: date | None = None,
    *,
    period: Measure | None = None,
    rezone: Callable[[Zone | None], Zone | None] | None = None,
    add_firms: Sequence[NamedFirm] = (),
    **changes: Any,
) -> Plan:
    """Return the draft with these fields of a measure changed from `starts` on, or its zone by `rezone`.

    By default a change to an issued period holds from today, so that no firm is put under it for the past,
    and any other period is corrected. `starts` alone moves the first day of the last period, or of `period`.
    """
    plan, issued = incident.plan, (incident.issued_plan or Plan())
    periods, old = periods_of(plan, measure), period or period_to_edit(incident, measure, starts)
    terms = {name: value for name, value in changes.items() if name != "ends"}
    firms = terms.pop("firms", old.firms)
    added, removed = [*(each for each in firms if each not in old.firms), *add_firms], {*old.firms} - {*firms}
    adds = bool(rezone or added)
    if old.from_table and added:
        raise GeocordonError(
            _("the zones of {name} come from a table; name firms in a measure of their own", name=old.name)
        )
    if old.from_table and (rezone or "zone" in terms or "ends" in changes or (starts and not terms)):
        raise GeocordonError(
            _("the zones and days of {name} come from a table; import it again, or lift them", name=old.name)
        )

    def change(each: Measure) -> Measure:
        """What a later period has changed already stays as it is there."""
        new = {name: value for name, value in terms.items() if getattr(each, name) == getattr(old, name)}
        zone = changed_alike(each.zone, old.zone, terms.get("zone", old.zone))
        new["zone"] = rezone(zone) if rezone else zone
        return with_firms(replace(each, **new), added, removed)

    if not (terms or adds or removed):
        plan = moved(plan, period or periods[-1], starts) if starts else plan
    elif len(periods) == 1 and old.name not in issued.names:
        plan = with_periods(
            plan, [replace(change(old), starts=starts or old.starts, ends=changes.get("ends", old.ends))]
        )
    else:
        was_issued = any((each.order, each.starts) == (old.order, old.starts) for each in issued.measures)
        day = starts or (max(date.today(), old.starts) if was_issued else old.starts)
        if not old.from_table and not any(each.starts <= day <= (each.ends or day) for each in periods):
            following = [each.starts - DAY for each in periods if each.starts > day]
            gap = replace(old, starts=day, ends=min(following, default=None))
            gap = replace(gap, zone=None, firms=()) if adds else gap
            plan = replace(plan, measures=(*plan.measures, gap))
        plan = changed_from(plan, old.name, day, change)
    return ended(plan, old.name, changes["ends"]) if "ends" in changes else plan
