"""Polygon zones, from a GIS file or a drawing."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from geocordon.gis.errors import GeocordonError
from geocordon.gis.zones.expression import MAX_VERTICES, Polygon

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

SUFFIXES = (".geojson", ".json", ".gpkg", ".shp", ".zip", ".kml", ".kmz")
MAX_FILE_MB = 200


def polygon(geojson: Mapping[str, Any], name: str = "drawn area") -> Polygon:
    """Return the zone of all the polygons in a GeoJSON geometry, feature or collection."""
    import shapely

    try:
        shape = shapely.from_geojson(json.dumps(geojson))
    except shapely.errors.ShapelyError as error:
        raise GeocordonError(f"{name} is not GeoJSON: {error}") from None
    return _as_zone([shape], name)


def read_area(path: Path | str) -> Polygon:
    """Return the zone of all the polygons in all the layers of a file, whatever its coordinate system."""
    from geocordon.gis.geodata import read_layers

    path = Path(path)
    if path.suffix.lower() not in SUFFIXES:
        raise GeocordonError(f"cannot read {path}: an area's file must end in {', '.join(SUFFIXES)}")
    if not path.is_file():
        raise GeocordonError(f"there is no file {path}")
    if path.stat().st_size > MAX_FILE_MB * 1e6:
        raise GeocordonError(f"cannot read {path}: an area's file may have at most {MAX_FILE_MB} MB")
    return _as_zone([shape for _, layer in read_layers(path) for shape in layer.geometry], path.name)


def _as_zone(shapes: Iterable["BaseGeometry"], name: str) -> Polygon:
    import shapely

    parts = shapely.get_parts(list(shapes))
    while (shapely.get_type_id(parts) > shapely.GeometryType.POLYGON).any():
        parts = shapely.get_parts(parts)
    whole: BaseGeometry = shapely.MultiPolygon([part for part in parts if isinstance(part, shapely.Polygon)])
    if whole.is_empty:
        raise GeocordonError(f"{name} holds no polygon")
    if shapely.get_num_coordinates(whole) > MAX_VERTICES:
        raise GeocordonError(f"{name} has more than {MAX_VERTICES:,} vertices; simplify it")
    west, south, east, north = whole.bounds
    if not (-360 <= west <= east <= 360 and -90 <= south <= north <= 90):
        raise GeocordonError(
            f"{name} is not in longitude and latitude, in that order, and has no coordinate system that fits"
        )
    # The database mends a polygon at each screening, and alone knows how to cross the antimeridian.
    if east - west <= 180 and not whole.is_valid:
        whole = shapely.make_valid(whole, method="structure", keep_collapsed=False)
    if whole.is_empty:
        raise GeocordonError(f"{name} has no area")
    return Polygon(shapely.to_wkb(whole, hex=True, output_dimension=2, byte_order=1), name)
