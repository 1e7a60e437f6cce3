"""Imported layers in the database."""

import hashlib
from dataclasses import fields
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
import shapely
from sqlalchemy import Connection, text

from geocordon.gis.gazetteer.imports.layer import Feature, Layer, Parent

_PARENT = pa.struct([("level", pa.int8()), ("name", pa.string()), ("code", pa.string())])
_FEATURES = pa.schema(
    [
        *((name, pa.string()) for name in ("name", "code", "kind")),
        ("aliases", pa.list_(pa.string())),
        ("parents", pa.list_(_PARENT)),
        ("geometry", pa.binary()),
        ("lat", pa.float64()),
        ("lon", pa.float64()),
        ("population", pa.int64()),
    ]
)
_SETTINGS = [field.name for field in fields(Layer) if field.name not in ("features", "number")]


def keep(connection: Connection, country: str, layer: Layer) -> int:
    """Store the layer, in place of an earlier import of the same features, and return its number."""
    features = _packed(layer.features)
    values = {name: getattr(layer, name) for name in _SETTINGS}
    values |= {"country": country, "digest": hashlib.sha256(features).hexdigest(), "features": features}
    same = "DELETE FROM geocordon.imported_layer WHERE country = :country AND digest = :digest"
    connection.execute(text(same), values)
    insert = (
        f"INSERT INTO geocordon.imported_layer ({', '.join(values)})"
        f" VALUES ({', '.join(f':{name}' for name in values)}) RETURNING number"
    )
    number: int = connection.execute(text(insert), values).scalar_one()
    return number


def kept_layers(connection: Connection, country: str) -> list[Layer]:
    statement = f"SELECT {', '.join(_SETTINGS)}, number, features FROM geocordon.imported_layer"
    rows = connection.execute(text(f"{statement} WHERE country = :country"), {"country": country})
    return [Layer(**{**row._asdict(), "features": _unpacked(row.features)}) for row in rows]


def _packed(features: list[Feature]) -> bytes:
    columns: dict[str, Any] = {name: [getattr(one, name) for one in features] for name in _FEATURES.names}
    columns["geometry"] = [shape and shape.wkb for shape in columns["geometry"]]
    sink = pa.BufferOutputStream()
    pq.write_table(pa.Table.from_pydict(columns, _FEATURES), sink, compression="zstd")
    return bytes(sink.getvalue())


def _unpacked(content: bytes) -> list[Feature]:
    rows = pq.ParquetFile(pa.BufferReader(content)).read().to_pylist()
    for row in rows:
        row["parents"] = [Parent(**parent) for parent in row["parents"]]
        row["geometry"] = row["geometry"] and shapely.from_wkb(row["geometry"])
    return [Feature(**row) for row in rows]
