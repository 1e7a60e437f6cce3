"""Writes a country's gazetteer over what the database has. Units are updated in place, never deleted."""

from collections.abc import Iterable, Mapping
from typing import Any

import pyarrow as pa
from sqlalchemy import Connection, text

from geocordon.data.pack import SOURCE, Pack
from geocordon.gis.database import copy_rows, run
from geocordon.gis.gazetteer.catalogue import catalogue
from geocordon.gis.gazetteer.rows import Row, unit_rows

_UNIT_COLUMNS = (
    *("key", "country", "code", "level", "parent_key", "path", "name", "kind", "native_name", "chain"),
    *("aliases", "abbreviations", "former_names", "other_codes", "folded_names", "retired", "successors"),
    *("former_code", "population", "lat", "lon", "radius_km"),
    *("boundary_origin", "boundary_set", "tolerance_m", "boundary", "boundary_key"),
)


def store(
    connection: Connection,
    pack: Pack,
    sources: Iterable[Mapping[str, Any]],
    aliases: Mapping[str, list[str]],
) -> bool:
    """Return whether the database has units that `pack` lacks."""
    _list_countries(connection)
    connection.execute(
        text("SELECT FROM geocordon.country WHERE code = :code FOR UPDATE"), {"code": pack.country}
    )
    _store_sources(connection, pack.country, sources)
    units = pack.units.to_pylist()
    for unit in units:
        if unit["code"] in aliases:
            unit["aliases"] = list(dict.fromkeys([*(unit["aliases"] or ()), *aliases[unit["code"]]]))
    rows = unit_rows(pack.country, units)
    left_over = _store_units(connection, pack.country, rows.values())
    keys = {code: row["key"] for code, row in rows.items()}
    _replace(connection, "geocordon.place", pack.country, pack.places, keys)
    _replace(connection, "geocordon.postcode", pack.country, pack.postcodes, keys)
    return left_over


def _list_countries(connection: Connection) -> None:
    known = set(connection.scalars(text("SELECT code FROM geocordon.country")))
    rows = [(code, entry["name"], entry["geometry"].hex()) for code, entry in catalogue().items()]
    new = (row for row in rows if row[0] not in known)
    copy_rows(connection, "geocordon.country", ("code", "name", "outline"), new)


def _store_sources(connection: Connection, country: str, sources: Iterable[Mapping[str, Any]]) -> None:
    connection.execute(text("DELETE FROM geocordon.source WHERE country = :country"), {"country": country})
    rows = ((country, *(source[name] for name in SOURCE.names)) for source in sources)
    copy_rows(connection, "geocordon.source", ("country", *SOURCE.names), rows)


def _store_units(connection: Connection, country: str, rows: Iterable[Row]) -> bool:
    values = []
    for row in rows:
        row["boundary"] = row["geometry"] and row["geometry"].hex()
        values.append([row[name] for name in _UNIT_COLUMNS])
    present = text("SELECT EXISTS (SELECT FROM geocordon.unit WHERE country = :country)")
    if not connection.scalar(present, {"country": country}):
        copy_rows(connection, "geocordon.unit", _UNIT_COLUMNS, values)
        return False
    connection.execute(text("CREATE TEMPORARY TABLE new_unit (LIKE geocordon.unit)"))
    copy_rows(connection, "pg_temp.new_unit", _UNIT_COLUMNS, values)
    changes = ", ".join(f"{name} = excluded.{name}" for name in _UNIT_COLUMNS[3:])
    upsert = f"INSERT INTO geocordon.unit TABLE pg_temp.new_unit ON CONFLICT (key) DO UPDATE SET {changes}"
    connection.execute(text(upsert))
    connection.execute(text("ANALYZE pg_temp.new_unit"))
    retired = run(connection, "gazetteer/retire_left_over", country=country).rowcount
    connection.execute(text("DROP TABLE pg_temp.new_unit"))
    return retired > 0


def _replace(
    connection: Connection, table: str, country: str, records: pa.Table, keys: Mapping[str, int]
) -> None:
    connection.execute(text(f"DELETE FROM {table} WHERE country = :country"), {"country": country})
    for batch in records.to_batches(max_chunksize=50_000):
        columns = batch.to_pydict()
        columns["unit_key"] = [keys[code] for code in columns.pop("unit_code")]
        columns["country"] = [country] * batch.num_rows
        if "aliases" in columns:
            columns["aliases"] = [aliases or "{}" for aliases in columns["aliases"]]
        copy_rows(connection, table, list(columns), zip(*columns.values(), strict=True))
