"""Where one site may be. It is drawn as areas, never as a point that nobody has confirmed."""

from collections.abc import Sequence
from typing import Any, Literal

from geocordon.dashboards.context import Context
from geocordon.dashboards.map.component import Tool, Viewpoint, show_map
from geocordon.gis import gazetteer, zones
from geocordon.gis.database import Database
from geocordon.gis.gazetteer.local_names import local_chain
from geocordon.gis.language import N_, _
from geocordon.gis.resolver.result import Candidate

Area = dict[str, Any]

_REMARKS = {
    "unit": N_("Somewhere in this area"),
    "spot": N_("Very likely in this circle"),
    "pin": N_("A reviewer's pin"),
}


def site_areas(database: Database, site_key: int) -> list[Area]:
    features = zones.site_geojson(database, site_key)["features"]
    return [_area(feature["geometry"], **feature["properties"]) for feature in features]


def candidate_areas(database: Database, candidates: Sequence[Candidate]) -> list[Area]:
    """Return the areas of an address that is in no register."""
    areas = []
    for rank, candidate in enumerate(candidates, 1):
        parts: dict[str, zones.Zone] = {"unit": zones.region(database, candidate.unit_key)}
        if candidate.spot:
            parts["spot"] = zones.Circle(*candidate.spot)
        for kind, part in parts.items():
            shape = zones.zone_geojson(database, part)["geometry"]
            areas.append(_area(shape, kind, rank, candidate.unit_key, candidate.chain))
    return areas


def show_places(
    context: Context,
    key: str,
    areas: Sequence[Area],
    size: Literal["small", "medium"],
    zone: zones.Zone | None = None,
    tools: Sequence[Tool] = (),
    pin: tuple[float, float] | None = None,
) -> None:
    keys = tuple(area["unit_key"] for area in areas)
    viewpoint = Viewpoint(context.data.ask(common_parent, keys), "areas", keys)
    centres = [pin] if pin else []
    show_map(context, key, viewpoint, size=size, zone=zone, areas=areas, tools=tools, centres=centres)


def common_parent(database: Database, keys: Sequence[int]) -> str | None:
    """Return the region to open so that all these units are on the map, or None for the world."""
    paths = [unit.path[:-1] or unit.path for unit in gazetteer.get_units(database, keys)]
    shared = [level[0] for level in zip(*paths, strict=False) if len(set(level)) == 1]
    parents = [unit for unit in gazetteer.get_units(database, shared) if not unit.retired]
    return parents[-1].region if parents else None


def _area(
    geometry: object, kind: str, rank: int, unit_key: int, chain: str, borrowed: bool = False, **_rest: object
) -> Area:
    remark = _("It has no boundary of its own, so a wider one is drawn") if borrowed else _(_REMARKS[kind])
    return {
        "geometry": geometry,
        "kind": kind,
        "rank": rank,
        "unit_key": unit_key,
        "title": local_chain(chain),
        "remark": remark,
    }
