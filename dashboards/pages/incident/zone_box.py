"""The Zone box: one name as it is typed, or a whole notice pasted into it."""

from collections.abc import Sequence

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.jobs import remembered_last
from geocordon.dashboards.language import kept
from geocordon.dashboards.map import Shade
from geocordon.dashboards.pages.incident.draft import Draft
from geocordon.dashboards.region_search import SHOWN
from geocordon.dashboards.terms import region_label
from geocordon.dashboards.text import each as for_each
from geocordon.dashboards.text import hint, html, literal, refusals
from geocordon.gis import gazetteer, zones
from geocordon.gis.gazetteer import NamedRegion, Reading
from geocordon.gis.gazetteer.regions import as_region
from geocordon.gis.language import N_, _

_KEY = "regions"
_KEEP_LINES = '<script>import("/assets/paste.js")</script>'
_LEAVE_OUT = -1
_QUESTIONS = {
    "unknown": N_('"{name}" is no region that is known.'),
    "elsewhere": N_('"{name}" is not known where the list puts it.'),
    "ambiguous": N_('"{name}" has several meanings.'),
    "smaller": N_('"{name}" is known only as a place, which may be smaller than the unit that is meant.'),
    "holds others": N_('"{name}" may be in the zone, or may only say where the others are.'),
}


def show_zone_box(context: Context, draft: Draft) -> list[Shade]:
    """Return what the box would add, for the map."""
    text = st.text_input(
        _("Zone"), key=_KEY, type="search", live="300ms", placeholder=_("Type a region, or paste a notice")
    )
    st.container(key="script-paste").html(_KEEP_LINES, unsafe_allow_javascript=True)
    with refusals():
        if chosen := st.session_state.pop("regions chosen", None):
            draft.viewpoint = None
            draft.measure.sketch.include_all(context.database, zones.named_zone(context.database, chosen))
    if not (text := text.replace("¶", "\n").strip()):
        return []
    with refusals():
        readings = remembered_last(
            "notice",
            (context.data.geography, text),
            lambda progress: gazetteer.read_notice(context.database, text, progress=progress),
        )
        names = [each for each in readings if not each.is_parent]
        if len(names) > 1:
            return _show_notice(context, text, readings)
        _offer_regions(context, text, names)
    return []


def _take(regions: Sequence[NamedRegion]) -> None:
    st.session_state["regions chosen"], st.session_state[_KEY] = regions, ""


def _offer_regions(context: Context, text: str, names: Sequence[Reading]) -> None:
    meant = [region for each in names for region in ([each.region] if each.region else each.choices)]
    units = context.data.ask(gazetteer.search_units, text, SHOWN)
    native = {unit.region: unit.native_name for unit in units}
    # The choices for a name that is unknown are guesses, which the search ranks better.
    meant = [] if any(each.problem == "unknown" for each in names) else meant[:SHOWN]
    found = {each.text: each for each in [*meant, *(as_region(unit._asdict()) for unit in units)]}
    with st.container(key=f"found-{_KEY}", gap=None):
        for code, region in found.items():
            label = literal(f"{region_label(region)}  {native.get(code, '')}")
            st.button(label, f"{_KEY} {code}", on_click=_take, args=[[region]], width="stretch", wrap=True)
    if not found:
        hint(
            _("No region has this name. Try another spelling, add its country, or give a code such as JP-07.")
        )


def _show_notice(context: Context, text: str, readings: Sequence[Reading]) -> list[Shade]:
    regions = [each.region for each in readings if each.region and not each.is_parent]
    is_open = False
    with st.container(border=True, gap="xsmall"):
        sure = [(each.text, _taken_for(each, each.region)) for each in readings if each.region]
        html('<ul class="readings">{}</ul>', for_each("<li><b>{}</b><span>{}</span></li>", sure))
        for at, reading in enumerate(readings):
            if not reading.region:
                choice = _ask(reading, f"name {hash(text)} {at}")
                regions += [] if choice in (None, _LEAVE_OUT) else [reading.choices[choice]]
                is_open |= choice is None
        with st.container(key=f"found-{_KEY}"):
            st.button(
                _("Settle each name first") if is_open else _("Add all {count}", count=len(regions)),
                key="add notice",
                type="primary",
                width="stretch",
                disabled=is_open or not regions,
                on_click=_take,
                args=[regions],
            )
    if not regions:
        return []
    zone = remembered_last(
        "notice's zone", regions, lambda progress: zones.named_zone(context.database, regions, progress)
    )
    return [Shade(zone, "proposed", _("The notice's regions, not added yet"))]


def _taken_for(reading: Reading, region: NamedRegion) -> str:
    label = region_label(region)
    if reading.is_parent:
        return _("Not added: {label} only says where the others are", label=label)
    return _("The wider unit that holds {label}", label=label) if region.is_wider else label


def _ask(reading: Reading, key: str) -> int | None:
    labels = dict(enumerate(map(region_label, reading.choices))) | {_LEAVE_OUT: _("Leave this name out")}
    question = literal(_(_QUESTIONS[reading.problem], name=reading.text))
    return st.selectbox(
        question, labels, None, labels.__getitem__, kept(key), placeholder=_("Choose what it means")
    )
