"""Zones from an outbreak table, a river or a plume. Each is drawn on the map before it is added."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from pathlib import Path

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from geocordon.dashboards.context import Context
from geocordon.dashboards.files import on_disk
from geocordon.dashboards.jobs import remembered_last
from geocordon.dashboards.language import kept, worded
from geocordon.dashboards.map import Shade
from geocordon.dashboards.pages.incident.draft import Draft, MeasureDraft
from geocordon.dashboards.pages.incident.outbreak_panel import outbreak_shades, save_plan
from geocordon.dashboards.pages.incident.sketch import Sketch, new_id
from geocordon.dashboards.pages.incident.zone_map import no_data_shades
from geocordon.dashboards.text import hint, lines, notice, refusals
from geocordon.dashboards.wording import ACTIONS
from geocordon.gis import incidents, zones
from geocordon.gis.access import Role
from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents import Action, Cordon, Plan
from geocordon.gis.incidents.outbreaks import cordons_of
from geocordon.gis.language import N_, _, current_language
from geocordon.gis.zones.areas import MAX_FILE_MB, SUFFIXES
from geocordon.gis.zones.expression import walk
from geocordon.gis.zones.outbreaks import DateOrder
from geocordon.gis.zones.plumes import GRID_SUFFIXES
from geocordon.gis.zones.surroundings import TABLE_SUFFIXES
from geocordon.gis.zones.syntax import parse_stretch
from geocordon.gis.zones.telling import Tell

_LAYERS = tuple(suffix for suffix in SUFFIXES if suffix != ".shp")
_USUAL_CORDONS: dict[Action, tuple[float, int]] = {"ban": (3.0, 21), "test": (10.0, 30)}
_DATE_ORDERS: dict[DateOrder, str] = {"dmy": N_("Day, month, year"), "mdy": N_("Month, day, year")}


def offer_notice_file(context: Context, draft: Draft) -> list[Shade]:
    """Return what the file would add, for the map."""
    if st.session_state.get("notice file") != draft.id:
        st.button(
            _("Outbreaks, a river or a plume"),
            type="tertiary",
            icon=":material/upload_file:",
            on_click=_open,
            args=[draft.id],
        )
        return []
    kinds = {
        N_("Outbreaks, with their dates"): (_offer_outbreaks, TABLE_SUFFIXES),
        N_("A distance around points or a river"): (_offer_distance, TABLE_SUFFIXES),
        N_("A plume"): (_offer_plume, GRID_SUFFIXES),
    }
    shades = []
    with st.container(border=True, gap="xsmall", key="notice-file"):
        kind = st.radio(_("The file has"), kinds, format_func=_, key=kept("file kind"))
        offer, suffixes = kinds[kind]
        upload = st.file_uploader(_("File"), [*suffixes, *_LAYERS], key=kind, max_upload_size=MAX_FILE_MB)
        if upload:
            with refusals():
                shades = offer(context, draft, upload)
        st.button(_("Cancel"), type="tertiary", on_click=_open, args=[None])
    return shades


def _open(draft_id: str | None) -> None:
    st.session_state["notice file"] = draft_id


def _close(draft: Draft) -> None:
    _open(None)
    draft.viewpoint = None
    st.rerun()


def _read[Found](upload: UploadedFile, settings: object, read: Callable[[Path, Tell], Found]) -> Found:
    """Read the file once for these settings, and show what its columns were taken for."""

    def work(_progress: object) -> tuple[Found, list[str]]:
        told: list[str] = []
        with on_disk(upload) as path:
            return read(path, told.append), told

    found, told = remembered_last(
        "notice file's content", (upload.file_id, settings, current_language()), work
    )
    if told:
        lines(told)
    return found


def _offer_outbreaks(context: Context, draft: Draft, upload: UploadedFile) -> list[Shade]:
    plan, blank = draft.plan_so_far, _blank_measures(draft)
    plan = replace(plan, measures=tuple(each for each in plan.measures if each.name not in blank))
    cordons = _ask_cordons(plan, draft.measure.products if draft.measure.name in blank else ())
    with st.expander(_("Columns and dates"), type="compact"):
        id_column = st.text_input(_("Column of ids"), key="id column", placeholder=_("Found by its heading"))
        date_column = st.text_input(
            _("Column of first days"), key="date column", placeholder=_("Found by its heading")
        )
        order = st.selectbox(
            _("Date order"),
            _DATE_ORDERS,
            None,
            worded(_DATE_ORDERS),
            kept("date order"),
            placeholder=_("Found from the dates"),
        )
    settings = id_column, date_column, order
    outbreaks = _read(upload, settings, lambda path, tell: zones.read_outbreaks(path, *settings, tell))
    told: list[str] = []
    whole = incidents.with_outbreaks(plan, outbreaks, cordons, told.append)
    lines(told)
    added = whole.measures[len(plan.measures) :]
    if context.may(Role.ANALYST) and st.button(
        _("Add and save the draft"), type="primary", disabled=not added
    ):
        with refusals():
            save_plan(context, draft, whole, _("The outbreaks are in the draft"))
    return outbreak_shades([each for each in added if not each.ended_before(date.today())], is_added=False)


def _blank_measures(draft: Draft) -> set[str]:
    """Return the names of the new measures that cover nothing yet, which a file's measures replace."""
    return {each.name for each in draft.plan_so_far.measures if each.is_lifted} - set(draft.rest.names)


def _ask_cordons(plan: Plan, products: tuple[str, ...]) -> list[Cordon]:
    if own := cordons_of(plan):
        names = "; ".join(each.measure_name for each in own)
        hint(_("New outbreaks get the zones that this incident has: {names}.", names=names))
        return []
    cordons = []
    for action, words in ACTIONS.items():
        keys = f"{action} km", f"{action} days"
        for key, usual in zip(keys, _USUAL_CORDONS.get(action, (None, None)), strict=True):
            st.session_state.setdefault(key, usual)
        with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
            km = st.number_input(
                f"{_(words)}: km", 0.0, None, None, 1.0, "%g", keys[0], placeholder=_("Not used")
            )
            days = st.number_input(_("Days"), 1, None, None, key=keys[1], placeholder=_("No end"), width=100)
        cordons += [Cordon(km, days, {"action": action, "products": products})] if km else []
    return cordons


def _offer_distance(context: Context, draft: Draft, upload: UploadedFile) -> list[Shade]:
    if draft.measure.period and draft.measure.period.from_table:
        raise GeocordonError(
            _("this measure's zones come from outbreaks; add or choose another measure first")
        )
    km = st.number_input(_("Kilometres around it"), value=3.0, step=1.0, format="%g", key="around km")
    with st.expander(_("Only a stretch of the river"), type="compact"):
        ends = [
            st.text_input(_(end), key=end, placeholder=_("Latitude, longitude"))
            for end in (N_("One end"), N_("The other end"))
        ]
    stretch = parse_stretch(*ends) if any(ends) else None
    zone = _read(
        upload, (km, stretch), lambda path, tell: zones.around(context.database, path, km, stretch, tell)
    )
    if st.button(_("Add to the zone"), type="primary"):
        draft.measure.sketch.add(zone)
        _close(draft)
    return [Shade(zone, "proposed", _("{km:g} km around {name}, not added yet", km=km, name=upload.name))]


def _offer_plume(context: Context, draft: Draft, upload: UploadedFile) -> list[Shade]:
    typed = {
        action: st.number_input(
            _("{action} from this value", action=_(words)),
            value=None,
            key=f"{action} threshold",
            format="%g",
            placeholder=_("Not used"),
        )
        for action, words in ACTIONS.items()
    }
    with st.expander(_("If the file has several values"), type="compact"):
        field = st.text_input(_("Variable or column"), key="plume field")
    if not (thresholds := {action: value for action, value in typed.items() if value is not None}):
        hint(_("Give a threshold for one action or more, in the file's own unit."))
        return []
    bands = _read(
        upload, (thresholds, field), lambda path, _tell: incidents.plume_bands(path, thresholds, field)
    )
    shades = []
    for band in reversed(bands):
        assert band.zone
        for part, _depth in walk(band.zone):
            if isinstance(part, zones.Polygon) and part.cut_edges:
                notice(
                    "warning",
                    _(
                        "The band of {name} runs off the grid. Sites beyond it are not listed.",
                        name=band.name,
                    ),
                )
            if isinstance(part, zones.Polygon) and not part.no_data:
                shades.append(
                    Shade(
                        part,
                        band.action,
                        _("{action}: {name}, not added yet", action=_(ACTIONS[band.action]), name=band.name),
                    )
                )
    if st.button(_("Add a measure for each band"), type="primary"):
        _add_bands(draft, bands)
        _close(draft)
    return shades + no_data_shades([band.zone for band in bands])


def _add_bands(draft: Draft, bands: tuple[incidents.Measure, ...]) -> None:
    """A band that the incident has takes the new zone. New ones take the terms typed for an empty measure."""
    blank = draft.measure if draft.measure.name in _blank_measures(draft) else None
    terms = {term: getattr(blank, term) for term in ("products", "starts", "ends")} if blank else {}
    measures = {each.name: each for each in draft.measures if each is not blank}
    for band in bands:
        own = measures.get(band.name) or MeasureDraft(band.name, **terms)
        measures[band.name] = replace(own, sketch=Sketch.of(band.zone), action=band.action, id=new_id())
    draft.measures, draft.shown = list(measures.values()), list(measures).index(bands[0].name)
