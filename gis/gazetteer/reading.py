"""Reads a country's gazetteer back from the database."""

import pyarrow as pa
from sqlalchemy import Connection, text

from geocordon.data.pack import PLACES, POSTCODES, UNITS, Pack
from geocordon.gis.database import Database, run

_BATCH = 20_000


def read_country(database: Database, code: str) -> Pack:
    """Return a loaded country as the database now has it, without geometry."""
    with database.begin() as connection:
        # The row lock waits for a change to the country, so that the three tables are of one version.
        connection.execute(text("SELECT FROM geocordon.country WHERE code = :code FOR SHARE"), {"code": code})
        return Pack(
            code,
            read_units(connection, code),
            _table(connection, "gazetteer/places", code, PLACES),
            _table(connection, "gazetteer/postcodes", code, POSTCODES),
        )


def read_units(connection: Connection, code: str) -> pa.Table:
    return _table(connection, "gazetteer/units", code, UNITS)


def _table(connection: Connection, name: str, code: str, schema: pa.Schema) -> pa.Table:
    result = run(connection, name, country=code)
    batches = [
        pa.record_batch(list(zip(*rows, strict=True)), schema=schema) for rows in result.partitions(_BATCH)
    ]
    return pa.Table.from_batches(batches, schema).combine_chunks()
