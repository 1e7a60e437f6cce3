"""What stands in for the zone's parts when a measure's zones come from outbreak tables."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.map import Shade
from geocordon.dashboards.pages.incident.draft import Draft, workspace
from geocordon.dashboards.text import facts, finish, refusals
from geocordon.dashboards.wording import ACTIONS
from geocordon.gis import incidents, zones
from geocordon.gis.access import Role
from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents import Action, Measure, Plan
from geocordon.gis.incidents.outbreaks import gathered, outbreak_labels
from geocordon.gis.language import _


def show_outbreaks(context: Context, draft: Draft) -> None:
    today, states = date.today(), defaultdict(set)
    for each in incidents.periods_of(draft.rest, draft.measure.name):
        if each.row:
            is_over = each.is_lifted or each.ended_before(today)
            states["over" if is_over else "later" if each.starts > today else "now"].add(each.row.label)
    facts(
        {
            _("Outbreaks in force"): f"{len(states['now']):,}",
            _("Still to come"): len(states["later"] - states["now"]),
            _("Ended or lifted"): len(states["over"] - states["now"] - states["later"]),
        }
    )
    if context.may(Role.ANALYST):
        with st.popover(_("Withdraw outbreaks"), type="tertiary", key=f"withdraw {draft.id}"):
            labels = st.multiselect(
                _("Outbreaks whose zones are lifted from today"),
                outbreak_labels(draft.rest, today),
                key=f"withdrawn {draft.id}",
                placeholder=_("Choose options"),
            )
            if st.button(_("Withdraw and save the draft"), type="primary", disabled=not labels):
                with refusals():
                    plan = incidents.withdrawn(draft.plan, labels, today)
                    save_plan(context, draft, plan, _("The outbreaks are withdrawn in the draft"))


def outbreak_shades(periods: Sequence[Measure], is_added: bool = True) -> list[Shade]:
    """Return the zones of each measure round outbreaks, the mildest first, to lie underneath."""
    parts: dict[tuple[Action, str], list[zones.Zone]] = defaultdict(list)
    for each in gathered(each for each in periods if each.from_table):
        parts[each.action, each.name] += [each.zone] if each.zone else []
    words = "{action}: {name}" if is_added else _("{action}: {name}, not added yet")
    return [
        Shade(zones.union(*parts[action, name]), action, words.format(action=_(ACTIONS[action]), name=name))
        for action, name in sorted(parts, key=lambda each: -incidents.ACTIONS.index(each[0]))
    ]


def save_plan(context: Context, draft: Draft, plan: Plan, done: str) -> None:
    """The page edits dated zones only once they are saved, so a change to them saves the whole draft."""
    if draft.saved:
        saved = incidents.amend(context.database, draft.name, plan, draft.saved.revision, context.actor)
    elif draft.name.strip():
        saved = incidents.create(context.database, draft.name, plan, context.actor)
    else:
        raise GeocordonError(_("give the incident a name first"))
    space = workspace(context)
    space.reset(saved)
    space.draft.viewpoint = None
    st.query_params["incident"] = saved.name
    finish(done)
