"""Lists as GIS layers. A site's point is the centre of its circle of `radius_km`, not its door."""

import json
from pathlib import Path

from geocordon.gis.exports.document import Area, Document

_NUMBERS = ("confidence", "quality_score", "lat", "lon", "radius_km", "share", "distance_km")


def write_geojson(document: Document, path: Path) -> None:
    encode = json.JSONEncoder(ensure_ascii=False, default=str).encode
    headings = document.headings
    with path.open("w", encoding="utf-8") as file:
        file.write('{"type": "FeatureCollection", "features": [')
        for number, cells in enumerate(document.cells()):
            site = dict(zip(headings, cells, strict=True))
            point = (
                None if site["lat"] is None else {"type": "Point", "coordinates": [site["lon"], site["lat"]]}
            )
            feature = {"type": "Feature", "id": site["site_key"], "geometry": point, "properties": site}
            file.write((",\n" if number else "\n") + encode(feature))
        file.write("\n]}\n")


def write_geopackage(document: Document, path: Path) -> None:
    """Write the layers `sites` and `zones`."""
    import geopandas
    import pandas

    table = pandas.DataFrame(document.cells(), columns=document.headings)
    table = table.astype(dict.fromkeys(_NUMBERS, float) | {"site_key": "int64"})
    points = geopandas.points_from_xy(table["lon"], table["lat"], crs=4326)
    points[table["lat"].isna().to_numpy()] = None
    sites = geopandas.GeoDataFrame(table, geometry=points)
    sites.to_file(path, layer="sites", geometry_type="Point", metadata=dict(document.about))

    areas = pandas.DataFrame(document.areas, columns=Area._fields)
    zones = geopandas.GeoDataFrame(areas, geometry=geopandas.GeoSeries.from_wkb(areas.pop("wkb"), crs=4326))
    zones["credit"] = "\n".join(document.sources)  # a column, which stays with an outline that is copied out
    zones.to_file(path, layer="zones", geometry_type="MultiPolygon")
