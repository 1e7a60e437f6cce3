"""Units on a map: a unit's children as a simplified layer, and the units at a point."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Select, column, func, select, table

from geocordon.data.countries import TWINS
from geocordon.data.pack import unit_key
from geocordon.gis.database import Database
from geocordon.gis.gazetteer.catalogue import catalogue
from geocordon.gis.gazetteer.finding import find_unit
from geocordon.gis.gazetteer.loading import load_countries
from geocordon.gis.gazetteer.units import Unit, as_unit, get_units

_PIXELS = 4000  # across the layer, which is zoomed into; finer detail is dropped
_OUTLINE_ERROR = 0.5  # degrees by which a country's coarse outline may miss its coast


def child_units(database: Database, region: str | None) -> list[Unit]:
    """Return the units in force just below a region, by name; with no region, the world's countries."""
    if region is None:
        return sorted((_country(code) for code in catalogue()), key=lambda unit: unit.name)
    statement = _children(_units(), _opened(database, region))
    with database.begin() as connection:
        return [as_unit(row) for row in connection.execute(statement).mappings()]


def map_layer(database: Database, region: str | None) -> dict[str, Any]:
    """Return `child_units` as a GeoJSON FeatureCollection. A unit without a polygon has no geometry."""
    features = _world() if region is None else _layer(database, _opened(database, region))
    return {"type": "FeatureCollection", "features": features}


def units_at(database: Database, lat: float, lon: float) -> list[Unit]:
    """Return the chain of the deepest unit whose own boundary holds the point, from the top down."""
    import shapely

    outlines = shapely.from_wkb([entry["geometry"] for entry in catalogue().values()])
    near = shapely.dwithin(outlines, shapely.Point(lon, lat), _OUTLINE_ERROR)
    load_countries(database, [code for code, is_near in zip(catalogue(), near, strict=True) if is_near])
    unit = _units()
    statement = (
        select(unit.c.path)
        .where(unit.c.boundary.ST_Intersects(func.ST_SetSRID(func.ST_Point(lon, lat), 4326)))
        .where(unit.c.retired.is_(None), unit.c.boundary_origin.in_(["own", "children"]))
        .order_by(unit.c.level.desc(), unit.c.boundary.ST_Area())
    )
    with database.begin() as connection:
        path = connection.scalar(statement.limit(1))
    return get_units(database, path or [])


def country_under(shape: Any) -> str | None:
    """Return the code of the country that has the most land in a shapely shape, by coarse outlines."""
    import shapely

    outlines = shapely.make_valid(shapely.from_wkb([entry["geometry"] for entry in catalogue().values()]))
    land = shapely.area(shapely.intersection(outlines, shapely.make_valid(shape))).tolist()
    return max(
        ((area, code) for area, code in zip(land, catalogue(), strict=True) if area > 0), default=(0, None)
    )[1]


def _units() -> Any:
    from geoalchemy2 import Geometry

    plain: list[Any] = [column(name) for name in (*Unit._fields, "parent_key", "boundary_origin")]
    return table("unit", *plain, column("boundary", Geometry("MULTIPOLYGON", 4326)), schema="geocordon")


def _opened(database: Database, region: str) -> Unit:
    """Return the region's unit, with the territories that it takes in loaded."""
    parent = find_unit(database, region)
    load_countries(database, [code for code, twin in TWINS.items() if twin.parent == parent.region])
    return parent


def _children(unit: Any, parent: Unit) -> Select[Any]:
    columns = select(*(unit.c[name] for name in Unit._fields))
    return columns.where(unit.c.parent_key == parent.key, unit.c.retired.is_(None)).order_by(unit.c.name)


def _layer(database: Database, parent: Unit) -> list[dict[str, Any]]:
    unit, child = _units(), _units().alias("child")
    # A far island widens the parent's circle, so the unit's own size bounds the loss too.
    tolerance = func.least(
        2 * (parent.radius_km or 0) / 111 / _PIXELS, func.sqrt(unit.c.boundary.ST_Area()) / 30
    )
    statement = _children(unit, parent).add_columns(
        func.ST_AsGeoJSON(unit.c.boundary.ST_Simplify(tolerance, True), 4).label("shape"),
        select(child.c.key)
        .where(child.c.parent_key == unit.c.key, child.c.retired.is_(None))
        .exists()
        .label("deeper"),
        unit.c.boundary_origin.in_(["parent", "predecessors"]).label("borrowed"),
    )
    with database.begin() as connection:
        rows = connection.execute(statement).mappings().all()
    # Districts that the source draws as one have the same polygon, which must not bear one's name alone.
    names = defaultdict(list)
    for row in rows:
        names[row["shape"] or row["key"]].append(row["name"])
    return [
        _feature(
            as_unit(row), row["shape"], row["deeper"], row["borrowed"], names[row["shape"] or row["key"]]
        )
        for row in rows
    ]


def _world() -> list[dict[str, Any]]:
    import shapely

    return [
        _feature(
            _country(code),
            shapely.to_geojson(shapely.from_wkb(entry["geometry"])),
            any(entry["unit_counts"]),
            False,
        )
        for code, entry in catalogue().items()
    ]


def _country(code: str) -> Unit:
    key, name = unit_key(code, code), catalogue()[code]["name"]
    parent = TWINS[code].parent if code in TWINS else None
    path = (unit_key(parent, parent), key) if parent else (key,)
    return Unit(key, code, code, 0, name, "country", "", name, path, None, None, None, None)


def _feature(
    unit: Unit, shape: str | None, has_children: bool, borrowed: bool, names: Sequence[str] = ()
) -> dict[str, Any]:
    properties = {name: getattr(unit, name) for name in ("key", "region", "name", "native_name", "level")}
    properties |= {"has_children": has_children, "borrowed": borrowed or len(names) > 1}
    properties["label"] = " / ".join(names) or unit.name
    return {"type": "Feature", "properties": properties, "geometry": json.loads(shape or "null")}
