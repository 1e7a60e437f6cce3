"""The names of every country's units and places, so that a name means the same whichever are loaded."""

import hashlib
import secrets
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import text

from geocordon.data import folding, naming, pack, spelling
from geocordon.data.folding import fold, unify
from geocordon.data.naming import Naming, names_of
from geocordon.data.pack import UNITS, Pack, read_groups, read_pack, read_translations, unit_key
from geocordon.data.spelling import spelling_for
from geocordon.gis.database import Database
from geocordon.gis.gazetteer.catalogue import pack_digests
from geocordon.gis.gazetteer.loading import load_countries
from geocordon.gis.gazetteer.reading import read_country
from geocordon.gis.gazetteer.rows import Row, full_names, unit_rows
from geocordon.gis.gazetteer.words import plain
from geocordon.gis.gc_pause import collector_paused
from geocordon.gis.language import _
from geocordon.gis.progress import Progress

# Units and towns are searched in the whole world. Hamlets and postcodes are searched in a known country.
Part = Literal["units", "towns", "hamlets"]
PLACE = 4  # the level of all that is not a unit
SMALLEST_TOWN = 1000

_ESTATES = ["zone", "estate", "port"]
_KEYS, _TEXTS = pa.list_(pa.int64()), pa.list_(pa.string())
_COPIED = ("code", "level", "name", "kind", "native_name", "retired", "population", "lat", "lon", "radius_km")
_SCHEMA = pa.schema(
    [
        *map(UNITS.field, _COPIED),  # a place has the code of the unit that holds it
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
    """One row for each unit or place, from a file for each country that is mapped into memory."""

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


def open_directory(
    database: Database, progress: Progress, part: Part = "units", countries: Iterable[str] | None = None
) -> Directory:
    with database.begin() as connection:
        changed = set(
            connection.scalars(text("SELECT code FROM geocordon.country WHERE digest <> pack_digest"))
        )
    digests = pack_digests() | load_countries(database, changed, progress)
    folder = database.folder(f"cache/directory-{_recipe(pack.PACKS)}")
    wanted = digests if countries is None else sorted(digests.keys() & set(countries))
    paths = {code: folder / f"{code}-{digests[code]}.{part}" for code in wanted}
    missing = [code for code, path in paths.items() if not path.exists()]
    for done, code in enumerate(missing, 1):
        _write(paths[code], read_country(database, code) if code in changed else read_pack(code), part)
        progress(_("Indexing names"), done, len(missing))
    return _opened(tuple(paths.items()))


def groups() -> list[Row]:
    """Return the groups of units, and the codes that no unit has, as rows that also have `members`."""
    return _groups(pack.PACKS)


def sounds(country: str, names: Collection[str]) -> list[str]:
    """Return the folded names' romanisation keys, marked with the rules that made them."""
    mark = _rules_mark(country)
    return [mark + key for key in spelling_for(country).key("\n".join(names)).split("\n")] if names else []


@cache
def _rules_mark(country: str) -> str:
    return f"{zlib.crc32(repr(spelling_for(country).rules).encode()) % 65536:04x}"


@lru_cache(maxsize=4)
def _opened(paths: tuple[tuple[str, Path], ...]) -> Directory:
    return Directory(dict(paths))


@cache
def _recipe(packs: Path) -> str:
    """Return a digest of the code and data that decide what the files hold."""
    here = Path(__file__)
    sources = [here, here.with_name("rows.py"), Path(folding.__file__), Path(naming.__file__)]
    sources += [packs / "translations.parquet", *sorted(spelling.FOLDER.glob("*.*"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:8]


@cache
def _translations(packs: Path) -> pa.Table:
    return read_translations()


@cache
def _groups(packs: Path) -> list[Row]:
    rows = []
    for group in read_groups().to_pylist():
        country, name = group["country"] or "", group["name"]
        key = unit_key(country, f"group {name} {group['codes']}")
        members = [member.split(":", 1) for member in group["members"]]
        rows.append(
            dict.fromkeys(_SCHEMA.names)
            | group
            | {"key": key, "country": country, "level": int(bool(country)), "kind": "group", "chain": name}
            | {"path": [unit_key(country, country), key] if country else [key], "successors": []}
            | {"names": sorted(map(plain, [name, *group["aliases"]])) if group["aliases"] else []}
            | {"short_names": [], "members": {unit_key(*member): member[0] for member in members}}
        )
    return rows


@collector_paused()
def _write(path: Path, source: Pack, part: Part) -> None:
    units = unit_rows(source.country, source.units.drop_columns("geometry").to_pylist())
    rows = _unit_rows(source.country, units) if part == "units" else list(_place_rows(source, units, part))
    partial = path.with_suffix(f".{secrets.token_hex(4)}")
    with pa.ipc.new_file(str(partial), _SCHEMA) as file:
        file.write_table(pa.Table.from_pylist(rows, _SCHEMA))
    partial.replace(path)


def _unit_rows(country: str, units: dict[str, Row]) -> list[Row]:
    rules, translated = spelling_for(country), defaultdict[str, list[str]](list)
    for row in _translations(pack.PACKS).filter(pc.field("country") == country).to_pylist():
        translated[row["code"]] += filter(None, [row["name"], row["short"]])
    spoken = []
    for row in units.values():
        forms = names_of(row, rules, is_unit=True)
        weak = (Naming.ABBREVIATION, Naming.RESPELLING, Naming.SHORTENED)
        names = {name for name, how in forms.items() if how not in weak}
        names |= set(map(fold, [*full_names(row), *translated[row["code"]]]))
        row["names"] = sorted(set(map(unify, names)) - {""})
        row["short_names"] = sorted(
            set(map(plain, [*row["abbreviations"], row["code"], *row["other_codes"]]))
        )
        spoken.append(
            [name for name in {*names, *forms} if name.isascii() and name not in row["short_names"]]
        )
    keys = iter(sounds(country, [name for own in spoken for name in own]))
    for row, own in zip(units.values(), spoken, strict=True):
        row["sounds"] = sorted({next(keys) for _ in own})
    return list(units.values())


def _place_rows(source: Pack, units: dict[str, Row], part: Part) -> Iterator[Row]:
    is_town = (pc.coalesce(pc.field("population"), 0) >= SMALLEST_TOWN) | pc.field("kind").isin(_ESTATES)
    places = source.places.filter(pc.field("kind") != "road").filter(is_town if part == "towns" else ~is_town)
    rules = spelling_for(source.country)
    rows = [
        place | {"names": sorted(set(map(unify, names_of(place, rules, is_unit=False))))}
        for place in places.to_pylist()
    ]
    for row in source.postcodes.to_pylist() if part == "hamlets" else ():
        rows.append(row | {"name": row["postcode"], "kind": "postcode", "names": [fold(row["postcode"])]})
    for row in rows:
        if unit := units.get(row["unit_code"]):
            key = unit_key(source.country, f"{unit['code']} {row['name']} {row['kind']} {row['lat']}")
            row |= {"key": key, "path": [*unit["path"], key], "chain": f"{row['name']}, {unit['chain']}"}
            row |= {"country": source.country, "code": unit["code"], "level": PLACE}
            yield row | {"successors": [], "short_names": []}
