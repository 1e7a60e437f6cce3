"""An incident's measures: which one is on the map, and what it orders."""

import re
from collections.abc import Sequence
from datetime import date

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.language import kept, worded
from geocordon.dashboards.pages.incident.draft import Draft, MeasureDraft
from geocordon.dashboards.pages.incident.exemptions import choose_register
from geocordon.dashboards.text import hint, notice
from geocordon.dashboards.wording import ACTIONS, FIRST_DAY, LAST_DAY
from geocordon.gis.incidents import Measure, NamedFirm, read_codes
from geocordon.gis.incidents.plan import period
from geocordon.gis.incidents.products import group_codes
from geocordon.gis.language import N_, _
from geocordon.gis.zones import TIERS

_IF_TIER = {"likely": N_("If likely"), "possible": N_("If possible"), "unlocated": N_("If unlocated")}


def choose_measure(draft: Draft) -> None:
    _choose_name(draft)
    _choose_period(draft)


def _choose_period(draft: Draft) -> None:
    """Offer the periods that are still to come, beside today's."""
    opened, today = draft.measure.period, date.today()
    periods = [each for each in draft.rest.measures if opened and each.name == opened.name]
    periods = sorted((each for each in periods if not each.ended_before(today)), key=lambda each: each.starts)
    if len(periods) < 2 or opened not in periods or periods[0].from_table:
        return
    chosen = st.selectbox(
        _("Period, of {count}", count=len(periods)),
        range(len(periods)),
        periods.index(opened),
        lambda at: _days(periods[at]),
        kept(f"period {draft.measure.id}"),
        disabled=draft.is_changed,
        help=_("This measure changes on a later day. Save your changes before you turn to another period."),
    )
    if periods[chosen] != opened:
        draft.turn_to(periods[chosen])
        st.rerun()


def _days(each: Measure) -> str:
    days = period(each.starts, each.ends)
    return _("Lifted {days}", days=days) if each.is_lifted else days.capitalize()


def _choose_name(draft: Draft) -> None:
    if len(draft.measures) < 2:
        return
    names = [measure.name for measure in draft.measures]
    key = f"shown {[(measure.id, measure.name) for measure in draft.measures]}"
    shown = st.selectbox(
        _("Measure, of {count}", count=len(names)), range(len(names)), draft.shown, names.__getitem__, key
    )
    if shown != draft.shown:
        draft.shown, draft.viewpoint = shown, None


def edit_measure(context: Context, draft: Draft) -> None:
    def rename() -> None:
        measure.name = st.session_state[f"name {measure.id}"].strip() or measure.name

    measure = draft.measure
    is_issued = measure.name in draft.issued_names
    with st.container(key="measure", gap="xsmall"):
        at = list(ACTIONS).index(measure.action)
        measure.action = st.selectbox(_("Action"), ACTIONS, at, worded(ACTIONS), kept(f"action {measure.id}"))
        _edit_tiers(measure)
        measure.products = _typed_list(
            N_("Products"), measure, measure.products, N_("All products; or name some, with commas")
        )
        _edit_codes_and_firms(context, measure)
        if not (from_table := bool(measure.period and measure.period.from_table)):
            _edit_days(measure)
        if from_table:
            hint(_("Each outbreak's zone has its own days, and ends by itself."))
        elif measure.ends and measure.ends < date.today():
            notice("note", _("This measure has ended, so it puts no one on the list."))
        elif measure.period and measure.period.is_lifted and not (measure.zone or measure.firms):
            notice("note", _("This measure is lifted. A region that you add is all that it will cover."))
        elif is_issued:
            hint(
                _("A change to this issued measure holds from today, unless you pick another day under From.")
            )
        if len(draft.measures) > 1 and not measure.period:
            st.text_input(_("Name of this measure"), measure.name, key=f"name {measure.id}", on_change=rename)
    with st.container(horizontal=True):
        meaning = _("For another zone, product or action in the same incident")
        add = draft.add_measure
        st.button(
            _("Add a measure"),
            type="tertiary",
            icon=":material/add:",
            help=meaning,
            on_click=add,
            args=[False],
        )
        if measure.sketch.zone and not from_table:
            st.button(_("Copy"), type="tertiary", icon=":material/content_copy:", on_click=add, args=[True])
        if len(draft.measures) > 1 and not is_issued:
            st.button(_("Delete"), type="tertiary", icon=":material/delete:", on_click=draft.remove_measure)


def _edit_days(measure: MeasureDraft) -> None:
    with st.container(horizontal=True, wrap=False):
        span = FIRST_DAY, LAST_DAY
        starts = st.date_input(_("From"), measure.starts, *span, f"starts {measure.id}", format="YYYY-MM-DD")
        ends = st.date_input(
            _("Until"), None, *span, _seeded(f"ends {measure.id}", measure.ends), format="YYYY-MM-DD"
        )
        measure.starts, measure.ends = starts, ends


def _edit_tiers(measure: MeasureDraft) -> None:
    milder = list(ACTIONS)[list(ACTIONS).index(measure.action) + 1 :]
    chosen = {tier: getattr(measure, f"if_{tier}") for tier in TIERS}
    with st.expander(
        _("A milder action for doubtful sites"),
        any(chosen.values()),
        key=f"tiers {measure.id}",
        type="compact",
    ):
        for tier, action in chosen.items():
            key = _seeded(f"if {tier} {measure.id}", action if action in milder else None)
            action = st.selectbox(
                _(_IF_TIER[tier]),
                milder,
                None,
                worded(ACTIONS),
                kept(key),
                placeholder=_(ACTIONS[measure.action]),
            )
            if action or chosen[tier] != measure.action:
                setattr(measure, f"if_{tier}", action)


def _edit_codes_and_firms(context: Context, measure: MeasureDraft) -> None:
    is_used = bool(measure.hs or measure.except_hs or measure.firms)
    with st.expander(_("HS codes and named firms"), is_used, key=f"codes {measure.id}", type="compact"):
        measure.hs = read_codes(_typed_list(N_("HS codes"), measure, measure.hs, N_("Such as 03, 1604.14")))
        measure.except_hs = read_codes(
            _typed_list(N_("Except HS codes"), measure, measure.except_hs, N_("None"))
        )
        if not measure.hs and (codes := group_codes(measure.products)):
            hint(
                _(
                    "With no codes of its own, it covers those of its products: {codes}.",
                    codes=", ".join(codes),
                )
            )
        if measure.period and measure.period.from_table:
            return
        ids = _typed_list(
            N_("Named firms"), measure, [firm.id for firm in measure.firms], N_("Their ids, with commas")
        )
        register = choose_register(context, _("Register of the firms that you add"), f"register {measure.id}")
        saved = measure.period.firms if measure.period else ()
        offered = [each for each in measure.firms if each.register and not register]
        measure.firms = tuple(
            dict.fromkeys(
                firm
                for each in ids
                for firm in [x for x in (*saved, *offered) if x.id == each] or [NamedFirm(each, register)]
            )
        )
        hint(_("A named firm is under the measure wherever its sites are. It needs no zone."))


def _typed_list(label: str, measure: MeasureDraft, items: Sequence[str], placeholder: str) -> tuple[str, ...]:
    """A plain box, since a list of choices drops what is typed without Enter."""
    shown = ", ".join(items)
    typed = st.text_input(_(label), key=_seeded(f"{label} {measure.id}", shown), placeholder=_(placeholder))
    if typed == shown:
        return tuple(items)
    return tuple(dict.fromkeys(filter(None, map(str.strip, re.split("[,;、，]", typed)))))


def _seeded(key: str, value: object) -> str:
    """Give a widget its value through the session, since one with a default cannot be emptied."""
    st.session_state.setdefault(key, value)
    return key
