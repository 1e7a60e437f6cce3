"""An incident's measures: which one is on the map, and what it orders."""

import re
from collections.abc import Sequence
from datetime import date

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.pages.incident.draft import Draft, MeasureDraft
from geocordon.dashboards.pages.incident.exemptions import choose_register
from geocordon.dashboards.text import hint, notice
from geocordon.dashboards.wording import ACTIONS, FIRST_DAY, LAST_DAY
from geocordon.gis.incidents import Measure, NamedFirm, read_codes
from geocordon.gis.incidents.plan import period
from geocordon.gis.incidents.products import group_codes
from geocordon.gis.zones import TIERS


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
        f"Period, of {len(periods)}",
        range(len(periods)),
        periods.index(opened),
        lambda at: _days(periods[at]),
        f"period {draft.measure.id}",
        disabled=draft.is_changed,
        help="This measure changes on a later day. Save your changes before you turn to another period.",
    )
    if periods[chosen] != opened:
        draft.turn_to(periods[chosen])
        st.rerun()


def _days(each: Measure) -> str:
    return ("lifted " * each.is_lifted + period(each.starts, each.ends)).capitalize()


def _choose_name(draft: Draft) -> None:
    if len(draft.measures) < 2:
        return
    names = [measure.name for measure in draft.measures]
    key = f"shown {[(measure.id, measure.name) for measure in draft.measures]}"
    shown = st.selectbox(f"Measure, of {len(names)}", range(len(names)), draft.shown, names.__getitem__, key)
    if shown != draft.shown:
        draft.shown, draft.viewpoint = shown, None


def edit_measure(context: Context, draft: Draft) -> None:
    def rename() -> None:
        measure.name = st.session_state[f"name {measure.id}"].strip() or measure.name

    measure = draft.measure
    is_issued = measure.name in draft.issued_names
    with st.container(key="measure", gap="xsmall"):
        at = list(ACTIONS).index(measure.action)
        measure.action = st.selectbox("Action", ACTIONS, at, ACTIONS.__getitem__, f"action {measure.id}")
        _edit_tiers(measure)
        measure.products = _typed_list(
            "Products", measure, measure.products, "All products; or name some, with commas"
        )
        _edit_codes_and_firms(context, measure)
        if not (from_table := bool(measure.period and measure.period.from_table)):
            _edit_days(measure)
        if from_table:
            hint("Each outbreak's zone has its own days, and ends by itself.")
        elif measure.ends and measure.ends < date.today():
            notice("note", "This measure has ended, so it puts no one on the list.")
        elif measure.period and measure.period.is_lifted and not (measure.zone or measure.firms):
            notice("note", "This measure is lifted. A region that you add is all that it will cover.")
        elif is_issued:
            hint("A change to this issued measure holds from today, unless you pick another day under From.")
        if len(draft.measures) > 1 and not measure.period:
            st.text_input("Name of this measure", measure.name, key=f"name {measure.id}", on_change=rename)
    with st.container(horizontal=True):
        meaning = "For another zone, product or action in the same incident"
        add = draft.add_measure
        st.button(
            "Add a measure", type="tertiary", icon=":material/add:", help=meaning, on_click=add, args=[False]
        )
        if measure.sketch.zone and not from_table:
            st.button("Copy", type="tertiary", icon=":material/content_copy:", on_click=add, args=[True])
        if len(draft.measures) > 1 and not is_issued:
            st.button("Delete", type="tertiary", icon=":material/delete:", on_click=draft.remove_measure)


def _edit_days(measure: MeasureDraft) -> None:
    with st.container(horizontal=True, wrap=False):
        span = FIRST_DAY, LAST_DAY
        starts = st.date_input("From", measure.starts, *span, f"starts {measure.id}", format="YYYY-MM-DD")
        ends = st.date_input(
            "Until", None, *span, _seeded(f"ends {measure.id}", measure.ends), format="YYYY-MM-DD"
        )
        measure.starts, measure.ends = starts, ends


def _edit_tiers(measure: MeasureDraft) -> None:
    milder = list(ACTIONS)[list(ACTIONS).index(measure.action) + 1 :]
    chosen = {tier: getattr(measure, f"if_{tier}") for tier in TIERS}
    with st.expander(
        "A milder action for doubtful sites", any(chosen.values()), key=f"tiers {measure.id}", type="compact"
    ):
        for tier, action in chosen.items():
            key = _seeded(f"if {tier} {measure.id}", action if action in milder else None)
            action = st.selectbox(
                f"If {tier}", milder, None, ACTIONS.__getitem__, key, placeholder=ACTIONS[measure.action]
            )
            if action or chosen[tier] != measure.action:
                setattr(measure, f"if_{tier}", action)


def _edit_codes_and_firms(context: Context, measure: MeasureDraft) -> None:
    is_used = bool(measure.hs or measure.except_hs or measure.firms)
    with st.expander("HS codes and named firms", is_used, key=f"codes {measure.id}", type="compact"):
        measure.hs = read_codes(_typed_list("HS codes", measure, measure.hs, "Such as 03, 1604.14"))
        measure.except_hs = read_codes(_typed_list("Except HS codes", measure, measure.except_hs, "None"))
        if not measure.hs and (codes := group_codes(measure.products)):
            hint(f"With no codes of its own, it covers those of its products: {', '.join(codes)}.")
        if measure.period and measure.period.from_table:
            return
        ids = _typed_list(
            "Named firms", measure, [firm.id for firm in measure.firms], "Their ids, with commas"
        )
        register = choose_register(context, "Register of the firms that you add", f"register {measure.id}")
        saved = measure.period.firms if measure.period else ()
        offered = [each for each in measure.firms if each.register and not register]
        measure.firms = tuple(
            dict.fromkeys(
                firm
                for each in ids
                for firm in [x for x in (*saved, *offered) if x.id == each] or [NamedFirm(each, register)]
            )
        )
        hint("A named firm is under the measure wherever its sites are. It needs no zone.")


def _typed_list(label: str, measure: MeasureDraft, items: Sequence[str], placeholder: str) -> tuple[str, ...]:
    """A plain box, since a list of choices drops what is typed without Enter."""
    shown = ", ".join(items)
    typed = st.text_input(label, key=_seeded(f"{label} {measure.id}", shown), placeholder=placeholder)
    if typed == shown:
        return tuple(items)
    return tuple(dict.fromkeys(filter(None, map(str.strip, re.split("[,;、，]", typed)))))


def _seeded(key: str, value: object) -> str:
    """Give a widget its value through the session, since one with a default cannot be emptied."""
    st.session_state.setdefault(key, value)
    return key
