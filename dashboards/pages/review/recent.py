"""The latest decisions, each with the site's verdict now and a way to undo it."""

from functools import partial

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.pages.review.acting import action, show_refusal, with_verdict
from geocordon.dashboards.pages.review.focus import Focus
from geocordon.dashboards.pages.review.rulings import rule, rulings_on
from geocordon.dashboards.text import empty_state, hint, section, sentence, when
from geocordon.gis import review
from geocordon.gis.access import Role
from geocordon.gis.incidents.plan import SiteRuling
from geocordon.gis.language import _

_AT_ONCE = 20


def show_recent(context: Context, focus: Focus) -> None:
    def undo(decision: review.Decision) -> str:
        review.undo(context.database, [decision.key], context.actor)
        verdict = focus.verdicts(context, [decision.site_key]).get(decision.site_key)
        return with_verdict(_("Undone for {firm}.", firm=decision.firm), verdict)

    def undo_sheet(decision: review.Decision) -> str:
        undone = review.undo(
            context.database, review.recorded_with(context.database, decision.key), context.actor
        )
        return _("Undid {count:,} decisions", count=len(undone))

    show_refusal()
    _show_rulings(context, focus)
    limit = st.session_state.get("decisions shown", _AT_ONCE)
    if not (decisions := review.recent_decisions(context.database, focus.registers, limit + 1)):
        empty_state(
            _("Nothing has been decided yet"), _("Decisions show here, newest first, and can be undone.")
        )
    verdicts = focus.verdicts(context, [decision.site_key for decision in decisions])
    times = [decision.decided_at for decision in decisions]
    for each in decisions[:limit]:
        with st.container(
            horizontal=True, vertical_alignment="center", wrap=False, border=True, key=f"made-{each.key}"
        ):
            with st.container(gap=None):
                section(each.firm, verdicts.get(each.site_key, ""))
                hint(f"{each.key}. {when(each.decided_at)}: {each.deed}. {each.evidence}")
            if each.can_be_undone and context.may(Role.ANALYST):
                if times.count(each.decided_at) > 1:
                    action(
                        _("Undo its whole sheet"),
                        f"undo sheet {each.key}",
                        partial(undo_sheet, each),
                        type="tertiary",
                    )
                action(_("Undo"), f"undo {each.key}", partial(undo, each), icon=":material/undo:")
    if decisions[limit:]:
        st.button(
            _("Show earlier ones"), on_click=st.session_state.update, args=[{"decisions shown": 2 * limit}]
        )


def _show_rulings(context: Context, focus: Focus) -> None:
    def undo(ruling: SiteRuling) -> str:
        seen = rulings_on(focus.incident, ruling.site)
        rule(context, focus._replace(measure=ruling.measure), ruling.site, seen, None)
        verdict = focus.verdicts(context, [ruling.site]).get(ruling.site)
        return with_verdict(_("The ruling is withdrawn."), verdict)

    if not (focus.incident and (rulings := focus.incident.plan.site_rulings)):
        return
    with st.expander(_("Rulings in this incident ({count:,})", count=len(rulings)), key="site rulings"):
        for each in reversed(rulings):
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                hint(sentence(each))
                if context.may(Role.ANALYST):
                    action(_("Withdraw"), f"withdraw {each.site} {each.measure}", partial(undo, each))
