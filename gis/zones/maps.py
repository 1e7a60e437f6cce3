"""What a map shows: a zone's shape, where a site may be, and how many sites each unit has."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import text

from geocordon.gis.database import Database, run
from geocordon.gis.language import ENGLISH, speaking
from geocordon.gis.zones.expression import Zone, describe, to_json


def zone_geojson(database: Database, zone: Zone) -> dict[str, Any]:
    """Return the zone as a GeoJSON Feature, simplified for drawing and cut at the antimeridian."""
    with database.begin() as connection:
        geometry = run(connection, "zones/shape", zone=to_json(zone)).scalar()
    with speaking(ENGLISH):
        return {"type": "Feature", "properties": {"name": describe(zone)}, "geometry": geometry}


def site_geojson(database: Database, site_key: int) -> dict[str, Any]:
    """Return a FeatureCollection with the unit of each of a site's candidates, and its spot or pin."""
    with database.begin() as connection:
        features = run(connection, "zones/site_areas", site=site_key).scalars().all()
    return {"type": "FeatureCollection", "features": list(features)}


def sites_by_unit(database: Database, registers: Sequence[str] = ()) -> dict[int, int]:
    """Return, by unit key, the number of sites whose likeliest candidate is that unit or lies in it."""
    with database.begin() as connection:
        rows = run(connection, "zones/sites_by_unit", registers=list(registers))
        return dict(rows.all())


def zone_wkb(database: Database, zone: Zone) -> bytes:
    return zones_wkb(database, [zone])[0]


def zones_wkb(database: Database, zones: Sequence[Zone]) -> list[bytes]:
    """Return each zone's shape in full detail."""
    statement = text("SELECT ST_AsBinary(geocordon.zone_shape(unnest(CAST(:zones AS jsonb[]))))")
    with database.begin() as connection:
        return list(map(bytes, connection.scalars(statement, {"zones": list(map(to_json, zones))})))
