"""The parts of a measure's zone, beside the map: found by name, typed, uploaded, changed or removed."""

from collections.abc import Sequence

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.files import on_disk
from geocordon.dashboards.language import kept, worded
from geocordon.dashboards.map import Shade
from geocordon.dashboards.pages.incident.draft import Draft
from geocordon.dashboards.pages.incident.notice_files import offer_notice_file
from geocordon.dashboards.pages.incident.outbreak_panel import show_outbreaks
from geocordon.dashboards.pages.incident.sketch import Part, Sketch
from geocordon.dashboards.pages.incident.zone_box import show_zone_box
from geocordon.dashboards.pages.incident.zone_map import FIRST_RADIUS_KM
from geocordon.dashboards.terms import unit_name
from geocordon.dashboards.text import hint, literal, refusals
from geocordon.gis import gazetteer, zones
from geocordon.gis.incidents.outline import Effect
from geocordon.gis.language import N_, _
from geocordon.gis.zones import Circle, Region, Ring, Union
from geocordon.gis.zones.areas import MAX_FILE_MB, SUFFIXES

_EFFECTS: dict[Effect, str] = {
    "include": N_("In the zone"),
    "limit": N_("Only within"),
    "exclude": N_("Left out"),
}
_LONGEST_CHIP = 32


def edit_zone(context: Context, draft: Draft) -> list[Shade]:
    """Return what is about to be added, for the map."""
    sketch, period = draft.measure.sketch, draft.measure.period
    if period and period.from_table:
        show_outbreaks(context, draft)
        return offer_notice_file(context, draft)
    proposed = show_zone_box(context, draft)
    with st.container(key="parts", gap="xsmall"):
        if not sketch.zone:
            hint(_("Nothing is in the zone yet. Search above, or click on the map."))
        for effect in _EFFECTS:
            _show_parts(context, sketch, effect, [part for part in sketch.parts if part.effect == effect])
    with st.container(gap=None):
        with st.container(horizontal=True, gap="small"):
            _offer_circle(draft)
            _offer_upload(draft)
        return proposed + offer_notice_file(context, draft)


def _show_parts(context: Context, sketch: Sketch, effect: Effect, parts: Sequence[Part]) -> None:
    if parts and effect != "include":
        hint(_(_EFFECTS[effect]))
    if chips := [part for part in parts if not part.round]:
        with st.container(horizontal=True, gap="xsmall", key=f"parts-{effect}"):
            for part in chips:
                _show_chip(context, sketch, part)
    for part in parts:
        if part.round:
            _show_circle(sketch, part, part.round)


def _show_chip(context: Context, sketch: Sketch, part: Part) -> None:
    words = zones.describe(part.zone)
    name = part.zone.name.partition(",")[0] if isinstance(part.zone, Circle | Union) else ""
    if isinstance(part.zone, Region):
        units = context.data.geography.ask(gazetteer.get_units, (part.zone.key,))
        name = next(map(unit_name, units), words)
    name = name or words
    label = name if len(name) <= _LONGEST_CHIP else f"{name[:_LONGEST_CHIP]}…"
    with st.popover(literal(label), key=f"part {part.id}"):
        hint(words)
        _offer_effects(sketch, part)
        if isinstance(part.zone, Region) and st.button(
            _("Add the regions around it"), key=f"around {part.id}"
        ):
            with refusals():
                for neighbour in zones.bordering(context.database, [part.zone]).parts:
                    sketch.add(neighbour)
                st.rerun()


def _offer_effects(sketch: Sketch, part: Part) -> None:
    def change() -> None:
        part.effect = st.session_state[key]

    key = f"effect {part.id}"
    st.radio(
        _("This part is"),
        _EFFECTS,
        list(_EFFECTS).index(part.effect),
        worded(_EFFECTS),
        kept(key),
        on_change=change,
    )
    st.button(
        _("Remove"), key=f"remove {part.id}", icon=":material/delete:", on_click=sketch.remove, args=[part]
    )


def _show_circle(sketch: Sketch, part: Part, shape: Circle | Ring) -> None:
    inner, outer = (shape.inner_km, shape.outer_km) if isinstance(shape, Ring) else (0, shape.km)
    with st.container(border=True, gap="xsmall", key=f"circle-{part.id}"):
        title = st.container()
        with st.container(horizontal=True, wrap=False):
            inner = st.number_input(_("From (km)"), 0.0, None, float(inner), 1.0, "%g", f"inner {part.id}")
            outer = st.number_input(_("Radius (km)"), 0.0, None, float(outer), 1.0, "%g", f"outer {part.id}")
        centre = f"{shape.lat:.4f}, {shape.lon:.4f}"
        label = (
            _("Ring around {centre}", centre=centre) if inner else _("Circle around {centre}", centre=centre)
        )
        with title.popover(label, key=f"part {part.id}", type="tertiary"):
            lat = st.number_input(_("Latitude"), value=float(shape.lat), format="%.5f", key=f"lat {part.id}")
            lon = st.number_input(_("Longitude"), value=float(shape.lon), format="%.5f", key=f"lon {part.id}")
            _offer_effects(sketch, part)
        part.fault = True
        with refusals():
            part.zone = Ring(lat, lon, inner, outer) if inner else Circle(lat, lon, outer)
            part.fault = False


def _offer_circle(draft: Draft) -> None:
    # A new key for each part added closes the popover and empties it.
    key = f"{draft.measure.id} {len(draft.measure.sketch.parts)}"
    popover = st.popover(_("Type a centre"), type="tertiary", key=f"centre {key}")
    with popover, st.form(f"circle {key}", border=False):
        lat = st.number_input(
            _("Latitude"),
            value=None,
            format="%.5f",
            key=f"new lat {key}",
            placeholder=_("37.4214; south is negative"),
        )
        lon = st.number_input(
            _("Longitude"),
            value=None,
            format="%.5f",
            key=f"new lon {key}",
            placeholder=_("141.0325; west is negative"),
        )
        km = st.number_input(
            _("Kilometres around it"), value=FIRST_RADIUS_KM, step=1.0, format="%g", key=f"new km {key}"
        )
        if st.form_submit_button(_("Add the circle"), type="primary") and lat is not None and lon is not None:
            with refusals():
                _add(draft, Circle(lat, lon, km))


def _offer_upload(draft: Draft) -> None:
    key = f"{draft.measure.id} {len(draft.measure.sketch.parts)}"
    with st.popover(_("Upload an area"), type="tertiary", key=f"upload {key}"):
        label = _("GeoJSON, GeoPackage, KML, or a Shapefile in a ZIP")
        kinds = [suffix for suffix in SUFFIXES if suffix != ".shp"]
        if upload := st.file_uploader(label, kinds, key=f"area {key}", max_upload_size=MAX_FILE_MB):
            with refusals(), on_disk(upload) as path:
                _add(draft, zones.read_area(path))


def _add(draft: Draft, zone: zones.Zone) -> None:
    if draft.measure.sketch.add(zone):
        draft.viewpoint = None
        st.rerun()
    hint(_("That is in the zone already."))
