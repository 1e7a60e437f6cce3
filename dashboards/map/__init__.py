"""The map: Leaflet on our own boundaries, with no request to anyone else."""

from geocordon.dashboards.map.component import Shade, Tool, Viewpoint, read_events, show_map
from geocordon.dashboards.map.sites import candidate_areas, common_parent, show_places, site_areas

__all__ = [
    "Shade",
    "Tool",
    "Viewpoint",
    "candidate_areas",
    "common_parent",
    "read_events",
    "show_map",
    "show_places",
    "site_areas",
]
