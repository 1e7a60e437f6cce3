"""The large map: what it shows of a draft, and what its clicks do to it."""

from collections.abc import Sequence
from datetime import date
from itertools import count
from typing import Any

import shapely

from geocordon.dashboards.context import Context
from geocordon.dashboards.map import Shade, Viewpoint, common_parent, read_events, show_map
from geocordon.dashboards.pages.incident.draft import Draft
from geocordon.dashboards.pages.incident.outbreak_panel import outbreak_shades
from geocordon.dashboards.pages.incident.sketch import Sketch, new_id
from geocordon.dashboards.text import refusals
from geocordon.gis import gazetteer, zones
from geocordon.gis.database import Database
from geocordon.gis.exports.tallies import by_unit
from geocordon.gis.language import _
from geocordon.gis.zones.expression import walk

FIRST_RADIUS_KM = 10.0
_KEY = "zone-map"


def apply_clicks(context: Context, draft: Draft) -> None:
    for event in read_events(_KEY):
        with refusals():
            _apply(context.database, draft, event)


def _apply(database: Database, draft: Draft, event: dict[str, Any]) -> None:
    sketch = draft.measure.sketch
    match event["type"]:
        case "open":
            draft.viewpoint = Viewpoint(event.get("region"), "units", new_id())
        case "toggle":
            sketch.toggle(database, gazetteer.find_unit(database, event["region"]))
        case "add":
            sketch.include(database, gazetteer.find_unit(database, event["region"]))
        case "circle":
            sketch.add(zones.Circle(event["lat"], event["lon"], FIRST_RADIUS_KM))
        case "polygon":
            taken = {zones.describe(part.zone) for part in sketch.parts}
            name = next(name for n in count(1) if (name := f"Drawn area {n}") not in taken)
            sketch.add(zones.polygon(event["geometry"], name))


def show_zone_map(
    context: Context, draft: Draft, proposed: Sequence[Shade], rows: Sequence[zones.Row]
) -> None:
    """While something is proposed, the map shows that and takes no clicks."""
    drawn = [each for each in draft.measures if not (each.period and each.period.from_table)]
    sketch = draft.measure.sketch if draft.measure in drawn else Sketch()
    others = [each.zone for each in drawn if each is not draft.measure and each.zone]
    kept = {each.name for each in draft.measures}
    shades = outbreak_shades([each for each in draft.rest.current(date.today()) if each.name in kept])
    if draft.viewpoint is None:
        draft.viewpoint = _viewpoint(
            context, sketch.zone or (shades[0].zone if shades else draft.zone), new_id()
        )
    show_map(
        context,
        _KEY,
        _viewpoint(context, proposed[0].zone, str(hash(tuple(proposed)))) if proposed else draft.viewpoint,
        size="large",
        tools=["select", "open", "circle", "draw"] if draft.measure in drawn and not proposed else [],
        zone=sketch.zone,
        other_zones=others,
        shades=[*shades, *no_data_shades([sketch.zone]), *proposed],
        centres=[(part.round.lat, part.round.lon) for part in sketch.parts if part.round],
        listed=by_unit(rows),
        marks={key: part.effect for key, part in sketch.regions.items()},
        sites=context.data.ask(zones.sites_by_unit, draft.rest.registers) if context.registers else None,
    )


def no_data_shades(wholes: Sequence[zones.Zone | None]) -> list[Shade]:
    parts = (part for whole in wholes if whole for part, _depth in walk(whole))
    unknown = [part for part in parts if isinstance(part, zones.Polygon) and part.no_data]
    return [Shade(zones.union(*unknown), "unknown", _("The file cannot tell, so listed"))] if unknown else []


def _viewpoint(context: Context, zone: zones.Zone | None, occasion: object) -> Viewpoint:
    return Viewpoint(context.data.ask(region_around, zone) if zone else None, "zone", occasion)


def region_around(database: Database, zone: zones.Zone) -> str | None:
    """Return the region to open behind a zone: its units' parent, or a country that its shapes touch."""
    if keys := [part.key for part, _ in walk(zone) if isinstance(part, zones.Region)]:
        return common_parent(database, keys)
    geometry = zones.zone_geojson(database, zone)["geometry"]
    if not geometry or (shape := shapely.geometry.shape(geometry)).is_empty:
        return None
    # The middle of all the pieces may be far from each, as when the antimeridian cuts a circle in two.
    largest = max(shapely.get_parts(shape), key=shapely.area)
    if chain := gazetteer.units_at(database, largest.centroid.y, largest.centroid.x):
        is_small = shape.length < 8  # degrees: about a province
        return chain[1 if is_small and len(chain) > 2 else 0].region
    return gazetteer.country_under(shape)
