"""The Python side of assets/map.js."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, Literal, NamedTuple
from uuid import uuid4

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.language import script_words
from geocordon.dashboards.map.layers import read_layer
from geocordon.dashboards.text import ASSETS
from geocordon.gis import gazetteer, zones
from geocordon.gis.database import Database
from geocordon.gis.exports.tallies import Tally
from geocordon.gis.incidents import Action
from geocordon.gis.language import _, current_language
from geocordon.gis.zones import Zone

Tool = Literal["select", "open", "circle", "draw", "pin"]

_LOADER = """
const { default: render } = await import(`${location.origin}/assets/map.js`);
export default render;
"""


class Viewpoint(NamedTuple):
    """The map moves when this changes, and otherwise stays where its user left it."""

    region: str | None = None  # whose units are shown; None is the world
    on: Literal["units", "zone", "areas"] = "units"
    occasion: object = 0  # changed to move to the same place again


class Shade(NamedTuple):
    """A zone that has a line of its own in the legend."""

    zone: Zone
    kind: Action | Literal["proposed", "unknown"]
    label: str


def read_events(key: str) -> Iterator[dict[str, Any]]:
    """Yield once each click that the map has reported, oldest first.

    Their types are open, toggle and add (with a region), circle and pin (lat, lon) and polygon (geometry).
    """
    read = st.session_state.setdefault("events read", {})
    for event in st.session_state.get(key, {}).get("events") or ():
        if event["session"] == _session() and event["number"] > read.get(key, 0):
            read[key] = event["number"]
            yield event


def show_map(
    context: Context,
    key: str,
    viewpoint: Viewpoint,
    *,
    size: Literal["small", "medium", "large"],
    tools: Sequence[Tool] = (),
    zone: Zone | None = None,
    other_zones: Sequence[Zone] = (),
    shades: Sequence[Shade] = (),
    centres: Sequence[tuple[float, float]] = (),
    marks: Mapping[int, str] | None = None,
    sites: Mapping[int, int] | None = None,
    areas: Sequence[Mapping[str, Any]] = (),
    listed: Sequence[Tally] = (),
) -> None:
    """Draw units shaded by `sites`, zones, counts of the `listed`, and the `areas` where one site may be."""
    geography = context.data.geography
    chain = geography.ask(_chain, viewpoint.region) if viewpoint.region else []
    layers = [geography.ask(read_layer, unit) for unit in [None, *chain]]
    drawn = [(other, "other", _("Other measures")) for other in other_zones]
    drawn += [*([(zone, "chosen", _("Zone"))] if zone else []), *shades]
    base_map = context.settings.base_map
    credits = geography.ask(gazetteer.credits, chain[-1].country if chain else None)
    data = {
        "size": size,
        "language": current_language(),
        "words": script_words(),
        "view": viewpoint._asdict(),
        "middle": round(chain[0].lon or 0) if chain else 11,
        "layers": [layer.about for layer in layers],
        "sites": sites and {unit: sites[unit] for layer in layers for unit in layer.keys if unit in sites},
        "zones": [
            {"geometry": geography.ask(zones.zone_geojson, part)["geometry"], "kind": kind, "label": label}
            for part, kind, label in drawn
        ],
        "centres": centres,
        "marks": marks or {},
        "areas": areas,
        "listed": [{"lon": x.centre[0], "lat": x.centre[1], "sites": x.sites} for x in listed if x.centre],
        "tools": tools,
        "base_map": base_map and base_map.model_dump(),
        "credits": " · ".join(filter(None, [base_map.attribution if base_map else "", *credits, "Leaflet"])),
        "session": _session(),
        "read": st.session_state.get("events read", {}).get(key, 0),
    }
    _component()(key=key, data=data, on_events_change=lambda: None)


def _session() -> str:
    """After a restart the browser sends its last clicks again, and the new session must not act on them."""
    return str(st.session_state.setdefault("map session", uuid4()))


@cache
def _component() -> Any:
    # Registered on first use, since Streamlit forgets what is registered before its server runs.
    style = (ASSETS / "leaflet" / "leaflet.css").read_text() + (ASSETS / "map.css").read_text()
    return st.components.v2.component("map", js=_LOADER, css=style)


def _chain(database: Database, region: str) -> list[gazetteer.Unit]:
    return gazetteer.get_units(database, gazetteer.find_unit(database, region).path)
