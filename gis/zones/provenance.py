"""What a screening rests on: its registers, and the sources of the gazetteer."""

from collections.abc import Sequence

from sqlalchemy import text

from geocordon.gis.database import Database, run


def register_versions(database: Database, registers: Sequence[str]) -> dict[str, int]:
    """Return the version of each register that is screened, by name."""
    statement = text(
        "SELECT name, version FROM geocordon.register"
        " WHERE key = ANY (geocordon.register_keys(CAST(:names AS text[]))) ORDER BY name"
    )
    with database.begin() as connection:
        return dict(connection.execute(statement, {"names": list(registers)}).all())


def sources(database: Database, shapes: Sequence[bytes]) -> list[str]:
    """Return the credits of the gazetteers of the countries that these shapes, in WKB, touch."""
    with database.begin() as connection:
        return list(run(connection, "zones/sources", shapes=list(shapes)).scalars())
