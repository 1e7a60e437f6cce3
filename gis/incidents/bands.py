"""Measures for the bands of a plume: one for each threshold, the higher lying inside the lower."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents.amending import measure_changed
from geocordon.gis.incidents.plan import ACTIONS, Action, Measure, Plan
from geocordon.gis.incidents.store import Incident
from geocordon.gis.language import _
from geocordon.gis.zones import above


def plume_bands(
    path: Path | str, thresholds: Mapping[Action, float], field: str = "", **terms: Any
) -> tuple[Measure, ...]:
    """Return a measure for each action, the strictest first. `terms` are other fields of each Measure."""
    if not thresholds:
        raise GeocordonError(_("give at least one action with its threshold, such as a ban from 100"))
    ordered = sorted(thresholds, key=ACTIONS.index)
    for stricter, milder in pairwise(ordered):
        if thresholds[stricter] <= thresholds[milder]:
            raise GeocordonError(
                _(
                    "the threshold of {stricter} must be above that of {milder}, or no site is left for"
                    " {milder}",
                    stricter=stricter,
                    milder=milder,
                )
            )
    return tuple(
        Measure(
            f"{thresholds[action]:.10g} and above", above(path, thresholds[action], field), action, **terms
        )
        for action in ordered
    )


def with_bands(incident: Incident, bands: tuple[Measure, ...], **terms: Any) -> Plan:
    """Return the draft with the bands added. One that it has takes the new zone, action and `terms`."""
    plan = incident.plan
    for band in bands:
        if band.name in plan.names:
            changes = {"zone": band.zone, "action": band.action, **terms}
            plan = measure_changed(incident._replace(plan=plan), band.name, **changes)
        else:
            plan = replace(plan, measures=(*plan.measures, band))
    return plan
