"""Zones of all that is within a distance of points, lines or polygons: outbreaks, or a river."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sqlalchemy import text

from geocordon.data.folding import fold
from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import _
from geocordon.gis.zones.areas import as_zone, check_file, simple_parts, zone_layers
from geocordon.gis.zones.expression import MAX_VERTICES, Circle, Union, Zone, check_circle, union
from geocordon.gis.zones.telling import Tell, untold

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".parquet")
MAX_POINTS = 20_000

Stretch = tuple[tuple[float, float], tuple[float, float]]  # the latitude and longitude of each end

# Folded headings of a point's id, the best first. An event of WAHIS holds many outbreaks.
_IDS = (
    "(national)?outbreak(id|ref|reference|code|number|no)?|reference|발생번호",
    "(global|event)?id|code|ref",
    "name|title|label|(farm|site|locality|location)(name)?|이름|명칭",
)


class Point(NamedTuple):
    name: str
    lat: float
    lon: float
    place: str  # where it is in its file
    cells: Mapping[str, str]

    def circle(self, km: float) -> Circle:
        return Circle(self.lat, self.lon, km, self.name)


def around(
    database: Database, path: Path | str, km: float, stretch: Stretch | None = None, tell: Tell = untold
) -> Zone:
    """Return the zone within `km` of each row of a table or feature of a layer, or of a line's stretch."""
    import shapely

    path = Path(path)
    check_circle(0, 0, km)
    points, shapes = read_sources(path, tell)
    name = f"{km:g} km around {path.name}"
    if stretch:
        from geocordon.gis.zones.stretches import cut_stretch

        if points or any(isinstance(shape, shapely.Polygon) for shape in shapes):
            raise GeocordonError(
                _("only lines can be cut to a stretch, and {name} has other shapes", name=path.name)
            )
        shapes = [cut_stretch(shapes, stretch, path.name)]
        name += " from {:g}, {:g} to {:g}, {:g}".format(*stretch[0], *stretch[1])
    parts: list[Zone] = [point.circle(km) for point in points]
    if shapes:
        statement = text("SELECT ST_AsBinary(geocordon.buffered(ST_GeomFromWKB(:shapes, 4326), :km))")
        with database.begin() as connection:
            given = {"shapes": shapely.GeometryCollection(shapes).wkb, "km": km}
            parts.append(as_zone([shapely.from_wkb(connection.scalar(statement, given))], name))
    whole = union(*parts)
    return replace(whole, name=path.name) if isinstance(whole, Union) else whole


def read_sources(
    path: Path, tell: Tell = untold, id_column: str = ""
) -> tuple[list[Point], list[BaseGeometry]]:
    """Return a file's points, and its lines and polygons. Every row and feature is one of them."""
    if path.suffix.lower() in TABLE_SUFFIXES:
        points, shapes = _table_points(path, tell), list["BaseGeometry"]()
    else:
        points, shapes = _layer_sources(path)
    if not points and not shapes:
        raise GeocordonError(_("{name} holds no point, line or polygon", name=path.name))
    if len(points) > MAX_POINTS:
        raise GeocordonError(
            _(
                "{name} has {count:,} points; the limit is {max_points:,}",
                name=path.name,
                count=len(points),
                max_points=MAX_POINTS,
            )
        )
    headings = list(dict.fromkeys(heading for point in points for heading in point.cells))
    heading = find_heading(headings, _IDS, id_column)
    if points:
        tell(
            _(
                "Points in {name}: {count:,}, named by {heading}.",
                name=path.name,
                count=len(points),
                heading=heading or "their coordinates",
            )
        )
    return [
        point._replace(
            name=" ".join(point.cells.get(heading, "").replace(";", ",").split())[:100] or point.name
        )
        for point in points
    ], shapes


def find_heading(headings: Sequence[str], patterns: Sequence[str], chosen: str = "") -> str:
    """Return the heading that the user chose, or else the first that fits the earliest pattern."""
    patterns = [re.escape(fold(chosen))] if chosen else patterns
    fitting = (
        heading for pattern in patterns for heading in headings if re.fullmatch(pattern, fold(heading))
    )
    if not (found := next(fitting, "")) and chosen:
        raise GeocordonError(
            _(
                "there is no column {chosen}; the columns are {headings}",
                chosen=chosen,
                headings=", ".join(headings),
            )
        )
    return found


def _table_points(path: Path, tell: Tell) -> list[Point]:
    from geocordon.gis.registers.coordinates import is_on_earth, read_point
    from geocordon.gis.tables import read_table

    check_file(path)
    table = read_table(path, required=None)
    if not ({"lat", "lon"} <= table.roles.keys() or "coordinates" in table.roles):
        raise GeocordonError(
            _(
                "{name} has no columns named latitude and longitude; it has {columns}",
                name=path.name,
                columns=", ".join(table.columns),
            )
        )
    for remark in table.remarks:
        tell(f"{path.name}: {remark}")
    points = []
    for index, (lat, lon, both) in enumerate(
        zip(*map(table.values, ("lat", "lon", "coordinates")), strict=True)
    ):
        place, written = (
            _("{index} of {name}", index=table.where(index), name=path.name),
            f"{lat}; {lon}" if lat or lon else both,
        )
        spot = read_point(written)
        # A blank often becomes 0, 0 on its way through a database.
        if not spot or not is_on_earth(spot.lat, spot.lon) or spot.lat == spot.lon == 0:
            raise GeocordonError(
                _(
                    '{place} has no latitude and longitude on the earth: "{written}"',
                    place=place,
                    written=written[:60],
                )
            )
        cells = dict(zip(table.columns, table.rows[index], strict=True))
        points.append(_point(spot.lat, spot.lon, place, cells))
    return points


def _layer_sources(path: Path) -> tuple[list[Point], list[BaseGeometry]]:
    import shapely

    from geocordon.gis.tables.sheet import cell_text

    points, shapes = [], []
    for place, frame in zone_layers(path, TABLE_SUFFIXES):
        cells = frame.drop(columns=frame.geometry.name)
        rows = cells.astype(object).where(cells.notna(), None).to_numpy()
        for number, (shape, row) in enumerate(zip(frame.geometry, rows, strict=True), 1):
            for part in simple_parts([shape]):
                if isinstance(part, shapely.Point):
                    texts = dict(zip(cells.columns, map(cell_text, row), strict=True))
                    lon = part.x - 360 * round(part.x / 360)
                    points.append(
                        _point(
                            part.y, lon, _("feature {number} of {place}", number=number, place=place), texts
                        )
                    )
                else:
                    shapes.append(part)
    if shapely.get_num_coordinates(shapes).sum() > MAX_VERTICES:
        raise GeocordonError(
            _(
                "{name} has more than {max_vertices:,} vertices; simplify it",
                name=path.name,
                max_vertices=MAX_VERTICES,
            )
        )
    return points, shapes


def _point(lat: float, lon: float, place: str, cells: Mapping[str, str]) -> Point:
    return Point(f"{lat:.4f}, {lon:.4f}", round(lat, 7), round(lon, 7), place, cells)
