"""Reads a plain table of units: Country, Level_1, Level_2, Level_3."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from geocordon.gis.gazetteer.formats.columns import recognise
from geocordon.gis.gazetteer.formats.features import feature, is_in
from geocordon.gis.gazetteer.imports.layer import DEEPEST, Layer, Options
from geocordon.gis.tables import read_table

_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")


def is_table(path: Path) -> bool:
    if path.suffix.lower() != ".parquet":
        return path.suffix.lower() in _SUFFIXES
    try:
        return b"geo" not in (pq.read_schema(path).metadata or {})
    except pa.ArrowException:
        return True  # the reader of tables says what is wrong


def table_layers(path: Path, country: str, options: Options) -> Iterator[Layer]:
    table = read_table(path, encoding=options.encoding, required=None)
    columns = recognise(table.columns, options, str(path))
    rows = (dict(zip(table.columns, cells, strict=True)) for cells in table.rows)
    own = [row for row in rows if is_in(country, row, columns)]
    for level in columns.levels.keys() & range(1, DEEPEST + 1):
        found = filter(None, (feature(row, columns, level) for row in own))
        if features := {(*unit.parents, unit.name, unit.code): unit for unit in found}:
            stated = level if columns.has_levels else options.level
            yield Layer(f"{path.name}, level {level}", "names", stated, list(features.values()))
