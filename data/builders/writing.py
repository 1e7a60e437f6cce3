"""Writes a pack and its row of the catalogue. The same draft always gives the same bytes."""

import hashlib
import json
import tempfile
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
import shapely
from filelock import FileLock

from geocordon.data.builders.checks import check
from geocordon.data.builders.completion import complete
from geocordon.data.builders.records import Draft
from geocordon.data.geometry import tidy
from geocordon.data.pack import CATALOGUE, PACKS, PLACES, POSTCODES, UNITS
from geocordon.data.records import Unit, pack_rows

# With no "crs", GeoParquet means longitude and latitude in WGS 84.
_GEOPARQUET = {
    "version": "1.1.0",
    "primary_column": "geometry",
    "columns": {"geometry": {"encoding": "WKB", "geometry_types": ["MultiPolygon"]}},
}
LOCK = Path(tempfile.gettempdir()) / "geocordon-catalogue.lock"


def write_pack(draft: Draft, packs: Path = PACKS) -> None:
    """Complete and check the draft, then write it. A draft that fails a check changes nothing."""
    complete(draft)
    check(draft)
    places = sorted(draft.places, key=lambda place: (place.unit_code, place.name, place.native_name))
    postcodes = sorted({row[:2]: row for row in draft.postcodes}.values(), key=lambda row: row[:2])
    files = {
        "units": _parquet(pack_rows(draft.units, UNITS), UNITS),
        "places": _parquet(pack_rows(places, PLACES), PLACES) if places else b"",
        "postcodes": _parquet(pack_rows(postcodes, POSTCODES), POSTCODES) if postcodes else b"",
    }
    digest = hashlib.sha256(b"".join(files.values()) + repr(draft.sources).encode()).hexdigest()[:16]
    with FileLock(LOCK):
        for name, content in files.items():
            _replace(packs / draft.country / f"{name}.parquet", content)
        _update_catalogue(packs / "catalogue.parquet", _catalogue_row(draft, digest))


def write_table(name: str, rows: list[dict[str, Any]], schema: pa.Schema) -> None:
    """Write a table that stands beside the packs."""
    with FileLock(LOCK):
        _replace(PACKS / f"{name}.parquet", _parquet(rows, schema))


def _parquet(rows: list[dict[str, Any]], schema: pa.Schema) -> bytes:
    if "geometry" in schema.names:
        schema = schema.with_metadata({"geo": json.dumps(_GEOPARQUET)})
    sink = pa.BufferOutputStream()
    pq.write_table(
        pa.Table.from_pylist(rows, schema),
        sink,
        compression="zstd",
        compression_level=15,
        use_dictionary=["kind", "radius_km", "share"],
        use_byte_stream_split=["lat", "lon"],
        write_statistics=False,
    )
    return bytes(sink.getvalue())


def _replace(path: Path, content: bytes) -> None:
    if not content:
        path.unlink(missing_ok=True)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    partial.write_bytes(content)
    partial.replace(path)


def _catalogue_row(draft: Draft, digest: str) -> dict[str, Any]:
    country = draft.units[0]
    levels = [[u for u in draft.units if u.level == level and not u.retired] for level in (1, 2, 3)]
    return {
        "country": draft.country,
        "name": country.name,
        "digest": digest,
        "unit_counts": [len(units) for units in levels],
        "bounded_counts": [sum(unit.geometry is not None for unit in units) for units in levels],
        "complete": draft.complete,
        "sources": [source._asdict() for source in draft.sources],
        "geometry": _outline(country).wkb,
    }


def _outline(country: Unit) -> shapely.MultiPolygon:
    parts = shapely.get_parts(country.geometry)
    largest = shapely.area(parts).max()
    kept = [shapely.Polygon(part.exterior) for part in parts if part.area >= min(0.05, largest)]
    return tidy(shapely.MultiPolygon(kept).simplify(min(0.08, largest**0.5 / 20)))


def _update_catalogue(path: Path, row: dict[str, Any]) -> None:
    rows = pq.ParquetFile(path).read().to_pylist() if path.exists() else []
    by_country = {entry["country"]: entry for entry in [*rows, row]}
    _replace(path, _parquet([by_country[country] for country in sorted(by_country)], CATALOGUE))
