"""Polygon zones, from a GIS file or a drawing."""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import _
from geocordon.gis.zones.expression import MAX_VERTICES, Polygon

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

SUFFIXES = (".geojson", ".json", ".gpkg", ".shp", ".zip", ".kml", ".kmz")
MAX_FILE_MB = 200

_ROUNDING = 1e-5  # degrees by which an outline may stray from its own polygon


def polygon(geojson: Mapping[str, Any], name: str = "drawn area") -> Polygon:
    """Return the zone of all the polygons and closed lines in a GeoJSON geometry, feature or collection."""
    import shapely

    try:
        shape = shapely.from_geojson(json.dumps(geojson))
    except shapely.errors.ShapelyError as error:
        raise GeocordonError(_("{name} is not GeoJSON: {error}", name=name, error=error)) from None
    check_degrees([shape], name)
    return _enclosed([(name, shape)], name)


def read_area(path: Path | str) -> Polygon:
    """Return the zone of all the polygons and closed lines of a file, whatever its coordinate system."""
    path = Path(path)
    features = [
        (_("feature {number} of {place}", number=number, place=place), shape)
        for place, frame in zone_layers(path)
        for number, shape in enumerate(frame.geometry, 1)
    ]
    return _enclosed(features, path.name)


def zone_layers(path: Path, others: tuple[str, ...] = ()) -> Iterator[tuple[str, Any]]:
    """Yield each layer of a zone's file, and where it is. The caller reads the suffixes `others`."""
    from geocordon.gis.geodata import read_features

    if path.suffix.lower() not in SUFFIXES:
        raise GeocordonError(
            _(
                "cannot read {name}: the file must end in {suffixes}",
                name=path.name,
                suffixes=", ".join(SUFFIXES + others),
            )
        )
    check_file(path)
    for place, frame in read_features(path):
        if len(frame):
            check_degrees(list(frame.geometry), place, frame.attrs["projected"])
            yield place, frame


def check_file(path: Path) -> None:
    if not path.is_file():
        raise GeocordonError(_("there is no file {path}", path=path))
    if path.stat().st_size > MAX_FILE_MB * 1e6:
        raise GeocordonError(
            _(
                "cannot read {name}: a zone's file may have at most {max_file_mb} MB",
                name=path.name,
                max_file_mb=MAX_FILE_MB,
            )
        )


def check_degrees(shapes: list[BaseGeometry], name: str, was_projected: bool = False) -> None:
    """Refuse shapes that are not on the earth, or that could go either way round it."""
    import numpy as np
    import shapely

    parts = simple_parts(shapes)
    if not parts:
        return
    west, south, east, north = shapely.total_bounds(parts)
    if not (-360 <= west <= east <= 360 and -90 <= south <= north <= 90):
        raise GeocordonError(
            _(
                "{name} is not in longitude and latitude, in that order, and has no coordinate system"
                " that fits",
                name=name,
            )
        )
    for part in parts if east - west > 180 and not was_projected else ():
        is_polygon = isinstance(part, shapely.Polygon)
        for line in shapely.get_rings(part) if is_polygon else [part]:
            steps = abs(np.diff(shapely.get_coordinates(line)[:, 0]))
            # A ring that crosses itself when it is read the long way can only mean the short way.
            if ((steps > 180.000001) & (steps < 359.999999)).any() and (not is_polygon or line.is_simple):
                raise GeocordonError(
                    _(
                        "{name} has an edge that spans over 180° of longitude, so it could go"
                        " either way round"
                        " the earth; add vertices along it, or cut the shape at 180°",
                        name=name,
                    )
                )


def simple_parts(shapes: Iterable[BaseGeometry]) -> list[Any]:
    """Return the single points, lines and polygons that the shapes are made of."""
    import shapely

    parts = shapely.get_parts(list(shapes))
    while (shapely.get_type_id(parts) > shapely.GeometryType.POLYGON).any():
        parts = shapely.get_parts(parts)
    return list(parts[~shapely.is_empty(parts)])


def as_zone(polygons: Iterable[BaseGeometry], name: str) -> Polygon:
    import shapely

    whole: BaseGeometry = shapely.MultiPolygon(simple_parts(polygons))
    if whole.is_empty:
        raise GeocordonError(_("{name} holds no polygon", name=name))
    if shapely.get_num_coordinates(whole) > MAX_VERTICES:
        raise GeocordonError(
            _(
                "{name} has more than {max_vertices:,} vertices; simplify it",
                name=name,
                max_vertices=MAX_VERTICES,
            )
        )
    west, _south, east, _north = whole.bounds
    # The database mends a polygon at each screening, and alone knows how to cross the antimeridian.
    if east - west <= 180 and not whole.is_valid:
        whole = shapely.make_valid(whole, method="structure", keep_collapsed=False)
    if whole.is_empty:
        raise GeocordonError(_("{name} has no area", name=name))
    return Polygon(shapely.to_wkb(whole, hex=True, output_dimension=2, byte_order=1), name)


def _enclosed(features: list[tuple[str, BaseGeometry]], name: str) -> Polygon:
    """Labels and outlines add nothing to the polygons that hold them. Any other point or line is refused."""
    import shapely

    parts = [(place, part) for place, shape in features for part in simple_parts([shape])]
    polygons = [part for _, part in parts if isinstance(part, shapely.Polygon)]

    def beyond(others: list[tuple[str, Any]]) -> list[tuple[str, Any]]:
        if not others:
            return []
        ground = shapely.union_all(shapely.make_valid(polygons)).buffer(_ROUNDING, quad_segs=1)
        shapely.prepare(ground)
        return [(place, part) for place, part in others if not ground.covers(part)]

    others = beyond([(place, part) for place, part in parts if not isinstance(part, shapely.Polygon)])
    polygons += [
        shapely.Polygon(part.coords) for _, part in others if part.is_closed and len(part.coords) > 3
    ]
    for place, part in beyond(others):
        kind = _("a point") if isinstance(part, shapely.Point) else _("a line that is not closed")
        raise GeocordonError(
            _(
                "{place} is {kind}, and lies in no polygon; delete it, or make a zone of a distance"
                " around it",
                place=place,
                kind=kind,
            )
        )
    return as_zone(polygons, name)
