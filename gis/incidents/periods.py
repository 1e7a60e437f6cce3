"""Changing a measure from a day on, while what it ordered before that day stays on record."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents.plan import Measure, Plan
from geocordon.gis.zones import Exclusion, Zone


def latest_period(plan: Plan, name: str = "") -> Measure:
    """Return the last period of the named measure, or of the only one."""
    if not name and len({measure.name for measure in plan.measures}) != 1:
        raise GeocordonError(f"say which measure; the incident has {_names(plan)}")
    return max(_periods(plan, name), key=lambda measure: measure.starts)


def revised(plan: Plan, name: str, day: date, **changes: Any) -> Plan:
    """Return the plan with these fields of a measure changed from the day on."""
    last = latest_period(plan, name)
    ends = None if last.ended_before(day) else last.ends
    successor = replace(last, starts=day, ends=changes.pop("ends", ends), **changes)
    measures = [
        kept for each in plan.measures for kept in (_before(each, day) if each.name == last.name else [each])
    ]
    return replace(plan, measures=(*measures, successor))


def corrected(plan: Plan, name: str, **changes: Any) -> Plan:
    """Return the plan with these fields of a measure's last period changed, as if they had always been so.

    A period that ran up to its start still does, so that no day is left without the measure.
    """
    last = latest_period(plan, name)
    mended = replace(last, **changes)
    measures: list[Measure] = []
    for each in plan.measures:
        if each is last or each.name != last.name:
            measures.append(mended if each is last else each)
        else:
            adjoins = each.ends == last.starts - timedelta(1)
            measures += _before(replace(each, ends=None) if adjoins else each, mended.starts)
    return replace(plan, measures=tuple(measures))


def lifted(plan: Plan, day: date, zone: Zone | None = None, name: str = "") -> Plan:
    """Return the plan with one measure or all lifted from the day on, in a zone or everywhere."""
    running = [measure for measure in _periods(plan, name) if not measure.ended_before(day)]
    if not running:
        raise GeocordonError(f"nothing is in force on {day} or later, so there is nothing to lift")
    measures: list[Measure] = []
    for measure in plan.measures:
        measures += _before(measure, day) if measure in running else [measure]
        if zone and measure in running:
            measures.append(
                replace(measure, zone=Exclusion(measure.zone, zone), starts=max(day, measure.starts))
            )
    return replace(plan, measures=tuple(measures))


def _before(measure: Measure, day: date) -> Iterable[Measure]:
    if measure.ended_before(day):
        return [measure]
    return [replace(measure, ends=day - timedelta(1))] if measure.starts < day else []


def _periods(plan: Plan, name: str) -> list[Measure]:
    periods = [measure for measure in plan.measures if name in ("", measure.name)]
    if name and not periods:
        raise GeocordonError(f"there is no measure named {name}; the incident has {_names(plan)}")
    return periods


def _names(plan: Plan) -> str:
    return ", ".join(dict.fromkeys(measure.name for measure in plan.measures)) or "none"
