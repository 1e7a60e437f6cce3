"""An incident as one person is editing it. It lives in their session until they save it."""

from dataclasses import dataclass, field, replace
from datetime import date

import streamlit as st

from geocordon.dashboards.desk import Desk
from geocordon.dashboards.map import Viewpoint
from geocordon.dashboards.pages.incident.sketch import Sketch, new_id
from geocordon.gis import incidents, zones
from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents import FIRST_MEASURE, Action, Incident, Measure, Plan


@dataclass
class MeasureDraft:
    """The latest period of a measure, which may have no zone yet."""

    name: str = FIRST_MEASURE
    sketch: Sketch = field(default_factory=Sketch)
    action: Action = "ban"
    products: tuple[str, ...] = ()
    starts: date = field(default_factory=date.today)
    ends: date | None = None
    id: str = field(default_factory=new_id)

    @classmethod
    def of(cls, measure: Measure) -> "MeasureDraft":
        sketch = Sketch.of(measure.zone)
        return cls(measure.name, sketch, measure.action, measure.products, measure.starts, measure.ends)

    def finished(self) -> Measure:
        if (zone := self.sketch.zone) is None:
            raise GeocordonError(f"{self.name} has no zone yet: select a region, or remove the measure")
        if any(part.fault for part in self.sketch.parts):
            raise GeocordonError(f"a circle of {self.name} is impossible: correct its centre or its radii")
        return Measure(self.name, zone, self.action, self.products, self.starts, self.ends)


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
    def of(cls, incident: Incident) -> "Draft":
        names = dict.fromkeys(measure.name for measure in incident.plan.measures)
        latest = [incidents.latest_period(incident.plan, name) for name in names]
        latest.sort(key=lambda measure: measure.ended_before(date.today()))
        measures = [MeasureDraft.of(measure) for measure in latest]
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
    def plan(self) -> Plan:
        if len(edited := {measure.name: measure.finished() for measure in self.measures}) < len(
            self.measures
        ):
            raise GeocordonError("two measures have the same name")
        plan = replace(self.rest, measures=tuple(each for each in self.rest.measures if each.name in edited))
        for measure in edited.values():
            plan = self._with(plan, measure)
        return plan

    @property
    def issued_names(self) -> set[str]:
        issued = self.saved and self.saved.issued_plan
        return {measure.name for measure in issued.measures} if issued else set()

    def _with(self, plan: Plan, measure: Measure) -> Plan:
        if not self.saved or all(each.name != measure.name for each in plan.measures):
            return replace(plan, measures=(*plan.measures, measure))
        last = incidents.latest_period(plan, measure.name)
        changes = {name: value for name, value in vars(measure).items() if value != getattr(last, name)}
        # Left alone, an issued period's first day does not date a change: gis then takes today.
        if last not in (self.saved.issued_plan or Plan()).measures:
            changes["starts"] = measure.starts
        if measure == last:
            return plan
        return incidents.measure_changed(self.saved._replace(plan=plan), measure.name, **changes)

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
        zone = self.measure.sketch.zone
        twin = replace(self.measure, name=name, sketch=Sketch.of(zone) if zone else Sketch(), id=new_id())
        self.measures.append(twin if copy else MeasureDraft(name))
        self.shown = len(self.measures) - 1

    def remove_measure(self) -> None:
        del self.measures[self.shown]
        self.shown = 0

    def save(self, desk: Desk) -> Incident:
        if self.saved and not self.is_changed:
            return self.saved
        if self.saved:
            return incidents.amend(desk.database, self.name, self.plan, self.saved.revision, desk.actor)
        if not self.name.strip():
            raise GeocordonError("give the incident a name first")
        return incidents.create(desk.database, self.name, self.plan, desk.actor)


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


def workspace(desk: Desk) -> Workspace:
    kept: Workspace = st.session_state.setdefault(f"workspace {desk.sample}", Workspace(desk.scope))
    return kept
