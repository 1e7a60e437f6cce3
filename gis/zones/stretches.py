"""The stretch of a river, or of any lines, between two points."""

from collections import defaultdict
from typing import Any

import numpy as np
import shapely
from pyproj import Geod

from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import _

_STEP = 0.001  # degrees between vertices, so that an end falls within about 50 m of where it is given
_FURTHEST_KM = 25

_Vertex = tuple[float, float]


def cut_stretch(lines: list[Any], ends: tuple[_Vertex, _Vertex], name: str) -> shapely.MultiLineString:
    """Return the lines between those of their points that are nearest the ends, with all side channels."""
    network = shapely.union_all(lines, grid_size=1e-6)
    links: dict[_Vertex, set[_Vertex]] = defaultdict(set)
    for line in shapely.get_parts(network.segmentize(max(_STEP, network.length / 500_000))):
        for start, end in zip(line.coords, line.coords[1:], strict=False):
            links[start].add(end)
            links[end].add(start)
    first, last = (_nearest(list(links), lat, lon, name) for lat, lon in ends)
    if first == last:
        raise GeocordonError(_("both ends of the stretch are at one point of {name}", name=name))
    # Tributaries and the river beyond each end are dead ends.
    loose = [vertex for vertex, others in links.items() if len(others) == 1]
    while loose:
        if (vertex := loose.pop()) not in (first, last) and len(links[vertex]) == 1:
            loose.append(other := links[vertex].pop())
            links[other].remove(vertex)
    reached, edges = [first], []
    for vertex in reached:
        for other in links.pop(vertex, ()):
            links[other].discard(vertex)
            reached.append(other)
            edges.append((vertex, other))
    if last not in reached:
        raise GeocordonError(
            _("the lines of {name} have a gap between the two ends of the stretch", name=name)
        )
    return shapely.MultiLineString(
        list(shapely.get_parts(shapely.line_merge(shapely.MultiLineString(edges))))
    )


def _nearest(vertices: list[_Vertex], lat: float, lon: float, name: str) -> _Vertex:
    lons, lats = np.array(vertices).T
    metres = Geod(ellps="WGS84").inv(np.full_like(lons, lon), np.full_like(lats, lat), lons, lats)[2]
    if not metres.min() <= _FURTHEST_KM * 1000:
        raise GeocordonError(
            _(
                "{lat:g}, {lon:g} is over {furthest_km} km from the lines of {name}; the latitude comes"
                " first",
                lat=lat,
                lon=lon,
                furthest_km=_FURTHEST_KM,
                name=name,
            )
        )
    return vertices[int(metres.argmin())]
