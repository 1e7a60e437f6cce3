"""A zone without the parts that its other parts settle. Screening does the same by itself."""

from sqlalchemy import text

from geocordon.gis.database import Database
from geocordon.gis.zones.expression import Zone, from_json, to_json


def simplify(database: Database, zone: Zone) -> Zone | None:
    """Return the same ground in fewer parts, or None if no ground is left."""
    statement = text("SELECT CAST(geocordon.simplify(CAST(:zone AS jsonb)) AS text)")
    with database.begin() as connection:
        simplified = connection.scalar(statement, {"zone": to_json(zone)})
    return from_json(simplified) if simplified else None
