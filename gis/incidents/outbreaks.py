"""Measures that have a dated circle round each outbreak of a table."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents.plan import DAY, MAX_PERIODS, Measure, Plan, TableRow
from geocordon.gis.language import _
from geocordon.gis.zones import Circle, Exclusion, Zone, union
from geocordon.gis.zones.expression import check_circle
from geocordon.gis.zones.outbreaks import Outbreak
from geocordon.gis.zones.telling import Tell, untold

MAX_DAYS = 3650

_MOST_NAMED = 10


@dataclass(frozen=True)
class Cordon:
    """What is ordered round each outbreak: how far, and for how many days, its own day being the first."""

    km: float
    days: int | None = None  # None is until it is lifted
    terms: Mapping[str, Any] = field(default_factory=dict)  # fields of its Measure, such as the action
    name: str = ""  # of its measure; by default the distance and the days

    def __post_init__(self) -> None:
        check_circle(0, 0, self.km)
        if self.days is not None and not 1 <= self.days <= MAX_DAYS:
            raise GeocordonError(
                _(
                    "an outbreak's zone lasts 1 to {max_days:,} days, not {days}",
                    max_days=MAX_DAYS,
                    days=self.days,
                )
            )

    @property
    def measure_name(self) -> str:
        return self.name or f"{self.km:g} km" + (f" for {self.days} days" if self.days else "")


def cordons_of(plan: Plan) -> list[Cordon]:
    """Return the plan's measures round outbreaks, each with its latest terms."""
    latest = {
        each.name: each
        for each in sorted(plan.measures, key=lambda each: (each.ends or date.max, each.starts))
    }
    return [
        Cordon(row.km, row.days, _terms(latest[name]), name)
        for name in plan.names
        if (row := latest[name].row)
    ]


def with_outbreaks(
    plan: Plan, outbreaks: Sequence[Outbreak], cordons: Sequence[Cordon] = (), tell: Tell = untold
) -> Plan:
    """Return the plan with zones round the outbreaks that it lacks, under its own cordons and these.

    No zone is taken away or moved. An outbreak that has the id of another is added beside it, as "ID (2)".
    """
    labels = {each.row.outbreak: each.row.label for each in plan.measures if each.row}
    new = [each for each in outbreaks if each not in labels]
    bearers = Counter(each.id for each in labels)
    for each in new:
        bearers[each.id] += 1
        labels[each] = each.id if bearers[each.id] == 1 else f"{each.id} ({bearers[each.id]})"
    held = {(each.name, each.row.outbreak) for each in plan.measures if each.row}
    wanted = [
        (cordon, each)
        for cordon in _joined(plan, cordons)
        for each in outbreaks
        if (cordon.measure_name, each) not in held
    ]
    if len(plan.measures) + len(wanted) > MAX_PERIODS:
        raise GeocordonError(
            _(
                "an incident may have at most {max_periods:,} dated zones; start another",
                max_periods=MAX_PERIODS,
            )
        )
    added = [_period(cordon, each, labels[each]) for cordon, each in wanted]
    tell(
        _(
            "New outbreaks: {count:,} of {total:,}. Dated zones added: {zones:,}.",
            count=len(new),
            total=len(outbreaks),
            zones=len(added),
        )
    )
    if ended := sum(each.ended_before(date.today()) for each in added):
        tell(_("Zones of these that have ended already: {ended:,}.", ended=ended))
    if later := [each for each in new if each.day > date.today()]:
        tell(
            _(
                "Dated in the future, so not in force yet: {later}.",
                later=_named(labels[each] for each in later),
            )
        )
    if twins := [labels[each] for each in new if labels[each] != each.id]:
        tell(
            _(
                "These have the id of another outbreak, but not its place or day: {twins}. Both are"
                " kept; withdraw one that is wrong.",
                twins=_named(twins),
            )
        )
    return replace(plan, measures=(*plan.measures, *added))


def outbreak_labels(plan: Plan, day: date) -> list[str]:
    """Return the names of the outbreaks that have a zone in force on the day, or still to come."""
    return list(dict.fromkeys(each.row.label for each in plan.current(day) if each.row))


def withdrawn(plan: Plan, labels: Sequence[str], day: date) -> Plan:
    """Return the plan with these outbreaks' zones lifted from the day on, which no later table undoes."""
    known = set(outbreak_labels(plan, day))
    if unknown := [label for label in labels if label not in known]:
        raise GeocordonError(
            _("no outbreak {unknown} has a zone in force on {day} or later", unknown=unknown[0], day=day)
        )
    measures = []
    for each in plan.measures:
        if not each.row or each.row.label not in labels or each.ended_before(day):
            measures.append(each)
            continue
        if each.starts < day:
            measures.append(replace(each, ends=day - DAY))
        measures.append(replace(each, zone=None, starts=max(day, each.starts)))
    return replace(plan, measures=tuple(measures))


def gathered(measures: Iterable[Measure]) -> list[Measure]:
    """Join the outbreaks' periods that differ only in their circle, since one zone is quicker than many."""
    others = []
    circles: dict[tuple[Measure, Zone | None], list[Zone]] = defaultdict(list)
    for each in measures:
        zone, hole = (
            (each.zone.zone, each.zone.without) if isinstance(each.zone, Exclusion) else (each.zone, None)
        )
        if each.row and isinstance(zone, Circle):
            circles[replace(each, zone=None, row=None), hole].append(zone)
        else:
            others.append(each)
    return others + [
        replace(alike, zone=Exclusion(union(*parts), hole) if hole else union(*parts))
        for (alike, hole), parts in circles.items()
    ]


def _joined(plan: Plan, cordons: Sequence[Cordon]) -> list[Cordon]:
    """One that the plan has keeps its terms, so that a measure orders the same round all its outbreaks."""
    own = {each.measure_name: each for each in cordons_of(plan)}
    names = [each.measure_name for each in cordons]
    for name, cordon in zip(names, cordons, strict=True):
        if names.count(name) > 1:
            raise GeocordonError(
                _("two actions are given for {name}; give each its own distance or days", name=name)
            )
        if name in plan.names and name not in own:
            raise GeocordonError(
                _("the incident has a measure named {name} that is not round outbreaks", name=name)
            )
        kept = own.setdefault(name, cordon)
        if (kept.km, kept.days, kept.terms) != (cordon.km, cordon.days, {**kept.terms, **cordon.terms}):
            raise GeocordonError(
                _('the measure "{name}" has other terms already; amend it to change them', name=name)
            )
    if not own:
        raise GeocordonError(_("give at least one action with its distance and days, such as a ban for 3 km"))
    return list(own.values())


def _period(cordon: Cordon, outbreak: Outbreak, label: str) -> Measure:
    return Measure(
        cordon.measure_name,
        Circle(outbreak.lat, outbreak.lon, cordon.km, label),
        starts=outbreak.day,
        ends=outbreak.day + (cordon.days - 1) * DAY if cordon.days else None,
        row=TableRow(outbreak, label, cordon.km, cordon.days),
        **cordon.terms,
    )


def _terms(period: Measure) -> dict[str, Any]:
    return {
        key: value
        for key, value in vars(period).items()
        if key not in ("name", "zone", "starts", "ends", "row")
    }


def _named(labels: Iterable[str]) -> str:
    names = list(labels)
    more = _(", and {count:,} more", count=len(names) - _MOST_NAMED) if names[_MOST_NAMED:] else ""
    return ", ".join(names[:_MOST_NAMED]) + more
