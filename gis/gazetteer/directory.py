"""The names of every country's units, loaded or not, so that a name's meanings do not depend on what is."""

import hashlib
import secrets
import zlib
from collections.abc import Collection
from functools import cache, lru_cache
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import text

from geocordon.data import folding, spelling
from geocordon.data.folding import fold
from geocordon.data.pack import UNITS, read_pack
from geocordon.data.spelling import spelling_for
from geocordon.gis.database import Database
from geocordon.gis.gazetteer.catalogue import pack_digests
from geocordon.gis.gazetteer.loading import load_countries
from geocordon.gis.gazetteer.reading import read_units
from geocordon.gis.gazetteer.rows import Row, full_names, unit_rows
from geocordon.gis.progress import Progress

_KEYS, _TEXTS = pa.list_(pa.int64()), pa.list_(pa.string())
_COPIED = ("code", "level", "name", "kind", "native_name", "retired", "population", "lat", "lon", "radius_km")
_SCHEMA = pa.schema(
    [
        *map(UNITS.field, _COPIED),
        ("key", pa.int64()),
        ("country", pa.string()),
        ("chain", pa.string()),
        ("path", _KEYS),
        ("successors", _KEYS),
        ("names", _TEXTS),  # folded
        ("short_names", _TEXTS),  # folded abbreviations and codes
        ("sounds", _TEXTS),  # what the romanisations of a name share
    ]
)


class Directory:
    """One row for each unit of the world, from a file for each country that is mapped into memory."""

    def __init__(self, paths: dict[str, Path]) -> None:
        self.countries = list(paths)
        tables = (pa.ipc.open_file(pa.memory_map(str(path))).read_all() for path in paths.values())
        self._table = pa.concat_tables([_SCHEMA.empty_table(), *tables]).combine_chunks()

    def named(self, names: Collection[str], column: str = "names") -> list[Row]:
        found = self._having(column, pc.is_in(self.all(column), pa.array(list(names), pa.string())))
        return list(found.to_pylist())

    def starting(self, prefix: str, limit: int) -> list[Row]:
        """Return the highest and most populous units that have a name with this beginning."""
        found = self._having("names", pc.starts_with(self.all(), prefix))
        return list(found.sort_by([("level", "ascending"), ("population", "descending")])[:limit].to_pylist())

    def keyed(self, keys: Collection[int]) -> dict[int, Row]:
        found = self._table.filter(pc.is_in(self._table["key"], pa.array(list(keys), pa.int64())))
        return {row["key"]: row for row in found.to_pylist()}

    def all(self, column: str = "names") -> pa.ChunkedArray:
        return pc.list_flatten(self._table[column])

    def _having(self, column: str, mask: pa.ChunkedArray) -> pa.Table:
        return self._table.take(pc.unique(pc.list_parent_indices(self._table[column]).filter(mask)))


def open_directory(database: Database, progress: Progress) -> Directory:
    with database.begin() as connection:
        changed = set(
            connection.scalars(text("SELECT code FROM geocordon.country WHERE digest <> pack_digest"))
        )
    digests = pack_digests() | load_countries(database, changed, progress)
    folder = database.folder(f"cache/directory-{_recipe()}")
    paths = {code: folder / f"{code}-{digest}.arrow" for code, digest in digests.items()}
    missing = [code for code, path in paths.items() if not path.exists()]
    for done, code in enumerate(missing, 1):
        with database.begin() as connection:
            units = read_units(connection, code) if code in changed else read_pack(code).units
        _write(paths[code], code, units.drop_columns("geometry"))
        progress("Indexing the names of units", done, len(missing))
    return _opened(tuple(paths.items()))


def sounds(country: str, names: Collection[str]) -> list[str]:
    """Return the folded names' romanisation keys, marked with the rules that made them."""
    mark = _rules_mark(country)
    return [mark + key for key in spelling_for(country).key("\n".join(names)).split("\n")] if names else []


@cache
def _rules_mark(country: str) -> str:
    return f"{zlib.crc32(repr(spelling_for(country).rules).encode()) % 65536:04x}"


@lru_cache(maxsize=1)
def _opened(paths: tuple[tuple[str, Path], ...]) -> Directory:
    return Directory(dict(paths))


@cache
def _recipe() -> str:
    """Return a digest of the code and data that decide what the files hold."""
    here = Path(__file__)
    sources = [here, here.with_name("rows.py"), Path(folding.__file__), *sorted(spelling.FOLDER.glob("*.*"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:8]


def _write(path: Path, country: str, units: pa.Table) -> None:
    rows = list(unit_rows(country, units.to_pylist()).values())
    # The native name of 崂山区 is also written 崂山.
    endings = [word for word in spelling_for(country).types_after if not word.isascii()]
    for row in rows:
        full = {*map(fold, full_names(row))} - {""}
        short = {*map(fold, [*row["abbreviations"], row["code"], *row["other_codes"]])}
        native = fold(row["native_name"] or "")
        stems = {native.removesuffix(ending) for ending in endings if len(native) > len(ending) + 1}
        row["names"] = sorted({*row["folded_names"]} - short | full | stems)
        row["short_names"] = sorted(short)
    _add_sounds(country, rows)
    partial = path.with_suffix(f".{secrets.token_hex(4)}")
    with pa.ipc.new_file(str(partial), _SCHEMA) as file:
        file.write_table(pa.Table.from_pylist(rows, _SCHEMA))
    partial.replace(path)


def _add_sounds(country: str, rows: list[Row]) -> None:
    respellings = spelling_for(country).respellings
    names = [[*row["names"], *respellings(fold(row["name"]))] for row in rows]
    keys = iter(sounds(country, [name for own in names for name in own]))
    for row, own in zip(rows, names, strict=True):
        row["sounds"] = sorted({next(keys) for _ in own})
