"""Reading JSON and Parquet, whose rows are records with named fields."""

import io
import json
from collections.abc import Iterator
from itertools import chain
from typing import Any

from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import _
from geocordon.gis.tables import limits
from geocordon.gis.tables.roles import role_of
from geocordon.gis.tables.sheet import Sheet, cell_text

Record = dict[str, Any]


def read_json(text: str) -> list[Sheet]:
    """Read every list of records, however an API has wrapped it, or one record to a line."""
    try:
        documents = list(_documents(text))
        lists = _lists(documents if len(documents) > 1 else documents[0], "")
        return [_sheet(name, items) for name, items in lists]
    except json.JSONDecodeError as error:
        raise GeocordonError(
            _("it is not valid JSON: line {lineno:,}: {msg}", lineno=error.lineno, msg=error.msg)
        ) from error
    except RecursionError as error:
        raise GeocordonError(_("its JSON is nested too deeply")) from error


def _documents(text: str) -> Iterator[Any]:
    decoder, position = json.JSONDecoder(parse_int=str, parse_float=str, object_pairs_hook=_record), 0
    while position < len(text):
        if text[position].isspace():
            position += 1
        else:
            document, position = decoder.raw_decode(text, position)
            yield document


def _record(pairs: list[tuple[str, Any]]) -> Record:
    """Keep the values of a repeated key, of which the library would keep the last."""
    record: Record = {}
    for number, (field, value) in enumerate(pairs):
        record[f"{field} ({number:02})" if field in record else field] = value
    return record


def _lists(value: object, name: str) -> Iterator[tuple[str, list[Any]]]:
    """Yield each list with the keys that lead to it. The fields that stand beside lists are a record too."""
    if isinstance(value, list):
        yield name, [item for item in value if item is not None]
    elif isinstance(value, dict) and (rows := _by_column(value)):
        yield name, rows
    elif isinstance(value, dict):
        inner = {field: each for field, each in value.items() if _holds_records(each)}
        rest = {field: each for field, each in value.items() if field not in inner}
        for field, each in inner.items():
            yield from _lists(each, f"{name}.{field}".lstrip("."))
        if _is_keyed(rest):
            yield name, [{"key": key} | each for key, each in rest.items()]
        elif rest:
            yield name or "top level" * bool(inner), [rest]


def _by_column(value: Record) -> list[Record]:
    """Return the records of a table that is written as its columns, as pandas does."""
    if not all(isinstance(each, dict | list) for each in value.values()):
        return []
    columns = {
        field: each if isinstance(each, dict) else dict(enumerate(each)) for field, each in value.items()
    }
    is_flat = not any(isinstance(cell, dict | list) for cells in columns.values() for cell in cells.values())
    if not is_flat or len({tuple(cells) for cells in columns.values()}) != 1 or not any(map(role_of, value)):
        return []
    keys = list(next(iter(columns.values())))
    if any(isinstance(key, str) and role_of(key) for key in keys):
        return []
    return [{field: cells[key] for field, cells in columns.items()} for key in keys]


def _holds_records(value: object) -> bool:
    if isinstance(value, dict):
        return bool(_by_column(value)) or _is_keyed(value) or any(map(_holds_records, value.values()))
    return isinstance(value, list) and any(isinstance(item, dict | list) for item in value)


def _is_keyed(value: Record) -> bool:
    """Tell whether this is a set of like records, each under a key of its own."""
    records = list(value.values())
    if len(records) < 2 or not all(isinstance(each, dict) for each in records):
        return False
    return not records[0].keys().isdisjoint(records[1])


def _sheet(name: str, items: list[Any]) -> Sheet:
    if all(isinstance(item, list) for item in items):
        return Sheet(name, ([cell_text(value) for value in item] for item in items))
    if not all(isinstance(item, dict) for item in items):
        raise GeocordonError(_("its JSON is not a list of objects"))
    records: list[dict[str, str]] = []
    fields: dict[str, str] = {}
    for record in chain.from_iterable(map(_flattened, items)):
        records.append(record)
        fields |= record
        limits.check_shape(len(records), len(fields))
    rows = ([record.get(field, "") for field in fields] for record in records)
    return Sheet(name, chain([[cell_text(field) for field in fields]], rows))


def _flattened(record: Record, prefix: str = "") -> Iterator[dict[str, str]]:
    """Yield the record's fields, once with each record of any list within it, such as its plants."""
    flat: dict[str, str] = {}
    children: list[tuple[str, Record]] = []
    _gather(record, prefix, flat, children)
    for field, child in children:
        yield from (flat | inner for inner in _flattened(child, field))
    if not children:
        yield flat


def _gather(record: Record, prefix: str, flat: dict[str, str], children: list[tuple[str, Record]]) -> None:
    for field, value in record.items():
        if isinstance(value, dict):
            _gather(value, f"{prefix}{field}.", flat, children)
        elif isinstance(value, list) and any(isinstance(item, dict) for item in value):
            children += [
                (f"{prefix}{field}.", item if isinstance(item, dict) else {"": item}) for item in value
            ]
        else:
            flat[prefix + field] = cell_text(value)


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
        limits.check(size, limits.MAX_UNPACKED_BYTES, _("bytes unpacked"))
        yield list(file.schema_arrow.names)
        size = 0
        for batch in file.iter_batches(batch_size=1000):
            size += batch.nbytes  # a repeated value is stored once, so the stated size may be far less
            limits.check(size, limits.MAX_UNPACKED_BYTES, _("bytes unpacked"))
            for values in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                yield [cell_text(value) for value in values]
    except (pa.ArrowException, OSError) as error:
        raise GeocordonError(_("it is damaged or is not Parquet ({error})", error=error)) from error
