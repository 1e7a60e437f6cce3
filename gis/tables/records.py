"""Reading JSON and Parquet, whose rows are records with named fields."""

import io
import json
from collections.abc import Iterator
from itertools import chain
from typing import Any

from geocordon.gis.errors import GeocordonError
from geocordon.gis.tables import limits
from geocordon.gis.tables.sheet import Sheet, cell_text

Record = dict[str, Any]


def read_json(text: str) -> Sheet:
    """Read a list of records, however an API has wrapped it, or one record to a line."""
    try:
        records = [_flattened(record) for record in _records(list(_documents(text)))]
    except json.JSONDecodeError as error:
        raise GeocordonError(f"it is not valid JSON: line {error.lineno:,}: {error.msg}") from error
    except RecursionError as error:
        raise GeocordonError("its JSON is nested too deeply") from error
    fields = list(dict.fromkeys(chain.from_iterable(records)))
    limits.check_shape(len(records), len(fields))
    rows = ([record.get(field, "") for field in fields] for record in records)
    return Sheet("", chain([[cell_text(field) for field in fields]], rows))


def _documents(text: str) -> Iterator[Any]:
    decoder, position = json.JSONDecoder(parse_int=str, parse_float=str), 0
    while position < len(text):
        if text[position].isspace():
            position += 1
        else:
            document, position = decoder.raw_decode(text, position)
            yield document


def _records(documents: list[Any]) -> list[Record]:
    candidates = [documents] if len(documents) > 1 else list(_lists_of_records(documents[0]))
    records = max(candidates, key=len, default=documents)
    if not all(isinstance(record, dict) for record in records):
        raise GeocordonError("its JSON is not a list of objects")
    return records


def _lists_of_records(value: object) -> Iterator[list[Any]]:
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        yield [item for item in value if item is not None]
    elif isinstance(value, dict):
        for inner in value.values():
            yield from _lists_of_records(inner)


def _flattened(record: Record, prefix: str = "") -> dict[str, str]:
    flat: dict[str, str] = {}
    for field, value in record.items():
        if isinstance(value, dict):
            flat |= _flattened(value, f"{prefix}{field}.")
        else:
            flat[prefix + field] = cell_text(value)
    return flat


def read_parquet(data: bytes) -> Sheet:
    return Sheet("", _parquet_rows(data))


def _parquet_rows(data: bytes) -> Iterator[list[str]]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(io.BytesIO(data))
        about = file.metadata
        limits.check_shape(about.num_rows, about.num_columns)
        size = sum(about.row_group(group).total_byte_size for group in range(about.num_row_groups))
        limits.check(size, limits.MAX_UNPACKED_BYTES, "bytes unpacked")
        yield list(file.schema_arrow.names)
        size = 0
        for batch in file.iter_batches(batch_size=1000):
            size += batch.nbytes  # a repeated value is stored once, so the stated size may be far less
            limits.check(size, limits.MAX_UNPACKED_BYTES, "bytes unpacked")
            for values in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                yield [cell_text(value) for value in values]
    except (pa.ArrowException, OSError) as error:
        raise GeocordonError(f"it is damaged or is not Parquet ({error})") from error
