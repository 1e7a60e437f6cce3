"""An incident as one person is editing it. It lives in their session until they save it."""

from dataclasses import dataclass, field, replace
from datetime import date

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.map import Viewpoint
from geocordon.dashboards.pages.incident.sketch import Sketch, new_id
from geocordon.gis import incidents, zones
from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents import FIRST_MEASURE, Action, Incident, Measure, Plan
from geocordon.gis.language import _

_TERMS = (
    "zone",
    "action",
    "products",
    "hs",
    "except_hs",
    "firms",
    "ends",
    *(f"if_{tier}" for tier in zones.TIERS),
)


@dataclass
class MeasureDraft:
    """One period of a measure, which may have no zone yet, and the measure's last day."""

    name: str = FIRST_MEASURE
    sketch: Sketch = field(default_factory=Sketch)
    action: Action = "ban"
    products: tuple[str, ...] = ()
    hs: tuple[str, ...] = ()
    except_hs: tuple[str, ...] = ()
    firms: tuple[incidents.NamedFirm, ...] = ()
    starts: date = field(default_factory=date.today)
    ends: date | None = None
    if_likely: Action | None = None
    if_possible: Action | None = None
    if_unlocated: Action | None = None
    period: Measure | None = None  # as it is saved
    id: str = field(default_factory=new_id)

    @classmethod
    def of(cls, plan: Plan, period: Measure) -> MeasureDraft:
        terms = {name: getattr(period, name) for name in _TERMS if name != "zone"}
        last = incidents.periods_of(plan, period.name)[-1]
        terms["ends"] = last.ends if period in plan.measures else None
        return cls(period.name, Sketch.of(period.zone), starts=period.starts, period=period, **terms)

    @property
    def zone(self) -> zones.Zone | None:
        return self.sketch.zone

    def check(self) -> None:
        if not (self.zone or self.firms) and not (self.period and self.period.is_lifted):
            raise GeocordonError(
                _(
                    "{name} has no zone yet: select a region, name a firm, or lift or delete the measure",
                    name=self.name,
                )
            )
        if any(part.fault for part in self.sketch.parts):
            raise GeocordonError(
                _("a circle of {name} is impossible: correct its centre or its radii", name=self.name)
            )

    def applied_to(self, plan: Plan, saved: Incident | None) -> Plan:
        terms = {name: getattr(self, name) for name in _TERMS}
        if not (saved and self.period):
            return replace(plan, measures=(*plan.measures, Measure(self.name, starts=self.starts, **terms)))
        opened = MeasureDraft.of(plan, self.period)
        changes = {name: value for name, value in terms.items() if value != getattr(opened, name)}
        # Left alone, an issued period's first day does not date a change: gis then takes today.
        starts = None if self.starts == opened.starts else self.starts
        if not (changes or starts):
            return plan
        return incidents.measure_changed(
            saved._replace(plan=plan), self.name, starts, period=self.period, **changes
        )


@dataclass
class Draft:
    rest: Plan  # its measures are the saved ones
    measures: list[MeasureDraft]
    saved: Incident | None = None
    name: str = ""
    shown: int = 0  # the measure on the map
    viewpoint: Viewpoint | None = None  # None is wherever the zone is
    confirming: bool = False  # just saved, on the way to approving or issuing
    id: str = field(default_factory=new_id)

    @classmethod
    def of(cls, incident: Incident) -> Draft:
        periods = [incidents.period_to_edit(incident, name) for name in incident.plan.names]
        periods.sort(key=lambda period: period.is_lifted or period.ended_before(date.today()))
        measures = [MeasureDraft.of(incident.plan, period) for period in periods]
        return cls(incident.plan, measures or [MeasureDraft()], incident, incident.name)

    @property
    def measure(self) -> MeasureDraft:
        return self.measures[self.shown]

    @property
    def zone(self) -> zones.Zone | None:
        """The zones of all the measures together."""
        drawn = [zone for measure in self.measures if (zone := measure.sketch.zone)]
        return zones.union(*drawn) if drawn else None

    @property
    def is_begun(self) -> bool:
        return bool(self.saved or self.zone or any(measure.firms for measure in self.measures))

    @property
    def plan(self) -> Plan:
        for measure in self.measures:
            measure.check()
        return self.plan_so_far

    @property
    def plan_so_far(self) -> Plan:
        """A measure that has no zone yet orders nothing."""
        if len({measure.name for measure in self.measures}) < len(self.measures):
            raise GeocordonError(_("two measures have the same name"))
        kept = {measure.name for measure in self.measures if measure.period}
        plan = replace(self.rest, measures=tuple(each for each in self.rest.measures if each.name in kept))
        for measure in self.measures:
            plan = measure.applied_to(plan, self.saved)
        return plan

    @property
    def issued_names(self) -> list[str]:
        return self.saved.issued_plan.names if self.saved and self.saved.issued_plan else []

    @property
    def is_changed(self) -> bool:
        try:
            return self.saved is None or self.plan != self.saved.plan
        except GeocordonError:
            return self.saved is None or bool(self.saved.plan.measures)

    def add_measure(self, copy: bool) -> None:
        taken = {measure.name for measure in self.measures}
        name = next(
            f"measure {n}" for n in range(len(taken) + 1, 2 * len(taken) + 2) if f"measure {n}" not in taken
        )
        twin = replace(self.measure, name=name, sketch=Sketch.of(self.measure.zone), period=None, id=new_id())
        self.measures.append(twin if copy else MeasureDraft(name))
        self.shown = len(self.measures) - 1

    def turn_to(self, period: Measure) -> None:
        self.measures[self.shown], self.viewpoint = MeasureDraft.of(self.rest, period), None

    def remove_measure(self) -> None:
        del self.measures[self.shown]
        self.shown = 0

    def save(self, context: Context) -> Incident:
        if self.saved and not self.is_changed:
            return self.saved
        if self.saved:
            return incidents.amend(context.database, self.name, self.plan, self.saved.revision, context.actor)
        if not self.name.strip():
            raise GeocordonError(_("give the incident a name first"))
        return incidents.create(context.database, self.name, self.plan, context.actor)


@dataclass
class Workspace:
    """A person's drafts, so that looking at another incident or page loses no unsaved work."""

    registers: tuple[str, ...]
    draft: Draft = field(init=False)
    others: list[Draft] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.draft = self._blank()

    def open(self, incident: Incident | None) -> None:
        """Turn to an incident, or to the one that was never saved."""
        drafts = [self.draft, *self.others]
        name = incident and incident.name
        kept = [draft for draft in drafts if (draft.saved and draft.saved.name) == name]
        self.draft = kept[0] if kept else Draft.of(incident) if incident else self._blank()
        self.others = [draft for draft in drafts if draft is not self.draft and draft.is_changed]

    def reset(self, incident: Incident | None) -> None:
        """Drop the draft for what is saved, and leave the map where it is."""
        old, self.draft = self.draft, Draft.of(incident) if incident else self._blank()
        names = [measure.name for measure in self.draft.measures]
        if incident and old.measure.name in names:
            self.draft.viewpoint, self.draft.shown = old.viewpoint, names.index(old.measure.name)

    def _blank(self) -> Draft:
        return Draft(Plan(registers=self.registers), [MeasureDraft()])


def workspace(context: Context) -> Workspace:
    kept: Workspace = st.session_state.setdefault(f"workspace {context.sample}", Workspace(context.scope))
    return kept
