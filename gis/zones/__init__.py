"""Zones, and their verdicts on sites."""

from geocordon.gis.zones.areas import polygon, read_area
from geocordon.gis.zones.expression import (
    Circle,
    Exclusion,
    Intersection,
    Polygon,
    Region,
    Ring,
    Union,
    Zone,
    describe,
    from_json,
    parts_of,
    to_json,
    union,
)
from geocordon.gis.zones.maps import site_geojson, sites_by_unit, zone_geojson
from geocordon.gis.zones.outbreaks import Outbreak, read_outbreaks
from geocordon.gis.zones.plumes import above
from geocordon.gis.zones.regions import bordering, named_zone, region, regions
from geocordon.gis.zones.screening import (
    LISTED,
    TIERS,
    VERDICTS,
    Counts,
    Judgement,
    Page,
    Row,
    Tier,
    Verdict,
    count,
    judge,
    screen,
    snapshot,
    stream,
)
from geocordon.gis.zones.simplifying import simplify
from geocordon.gis.zones.surroundings import around
from geocordon.gis.zones.syntax import build_zone

__all__ = [
    "LISTED",
    "TIERS",
    "VERDICTS",
    "Circle",
    "Counts",
    "Exclusion",
    "Intersection",
    "Judgement",
    "Outbreak",
    "Page",
    "Polygon",
    "Region",
    "Ring",
    "Row",
    "Tier",
    "Union",
    "Verdict",
    "Zone",
    "above",
    "around",
    "bordering",
    "build_zone",
    "count",
    "describe",
    "from_json",
    "judge",
    "named_zone",
    "parts_of",
    "polygon",
    "read_area",
    "read_outbreaks",
    "region",
    "regions",
    "screen",
    "simplify",
    "site_geojson",
    "sites_by_unit",
    "snapshot",
    "stream",
    "to_json",
    "union",
    "zone_geojson",
]
