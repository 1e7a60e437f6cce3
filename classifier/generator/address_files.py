"""Real addresses to train on, from a user's own G-NAF (Australia) or BAN (France) files."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

from geocordon.classifier.generator.areas import PLACE, Area
from geocordon.classifier.generator.sites import Site
from geocordon.classifier.training.recipe import TrainingError

Row = dict[str, str]

_MOST_ROWS = 100_000  # drawn from each file
_MARKUP = re.compile(r"[<>;]")
# G-NAF Core's ADDRESS_LABEL, up to its last comma: UNIT 3A LEVEL 2 45-47 JINDABYNE RD N
_LABEL = re.compile(
    r"(?:(?P<BUILDING_NAME>.+?),? )??"
    r"(?:(?P<FLAT_TYPE_CODE>(?!LEVEL|FLOOR|LOT)[A-Z]+) (?P<FLAT_NUMBER>\w*\d\w*|[A-Z]),? )?"
    r"(?:(?P<LEVEL_TYPE_CODE>LEVEL|FLOOR|L|FL) (?P<LEVEL_NUMBER>\w+),? )?"
    r"(?:LOT (?P<LOT_NUMBER>\w+)|(?P<NUMBER_FIRST>[A-Z]?\d\w*)(?:-(?P<NUMBER_LAST>\w+))?) "
    r"(?P<STREET_NAME>\D+?)(?: (?P<STREET_TYPE_CODE>[A-Z]+))?(?: (?P<STREET_SUFFIX_CODE>[NSEW]|[NS][EW]))?"
)
# The tables that ADDRESS_DETAIL refers to, in the order of their references.
_GNAF_TABLES = ("STREET_LOCALITY", "LOCALITY", "STATE")
_GNAF_WANTED = (
    "STREET_NAME",
    "STREET_TYPE_CODE",
    "STREET_SUFFIX_CODE",
    "LOCALITY_NAME",
    "STATE_PID",
    "STATE_ABBREVIATION",
)


def read_sites(paths: Iterable[Path], rng: Random) -> dict[str, list[Site]]:
    """Return a sample of each file's addresses, by country."""
    sites: dict[str, list[Site]] = defaultdict(list)
    for path in paths:
        try:
            found = list(_sites(path, _sample(path, rng)))
        except (pa.ArrowException, UnicodeError) as error:
            raise TrainingError(f"cannot read {path}: {error}") from error
        except KeyError as error:
            raise TrainingError(f"{path} is no G-NAF or BAN address file: it lacks {error}") from error
        if not found:
            raise TrainingError(f"{path} holds no addresses")
        sites[found[0].country] += found
    return dict(sites)


def _sites(path: Path, rows: list[Row]) -> Iterator[Site]:
    if not rows or "nom_voie" in rows[0]:
        return map(_ban_site, rows)
    if "ADDRESS_DETAIL_PID" in rows[0] and "ADDRESS_LABEL" not in rows[0]:
        return map(_gnaf_site, _joined(path, rows))
    labels = ((row, _LABEL.fullmatch(row["ADDRESS_LABEL"].rpartition(",")[0])) for row in rows)
    return (_gnaf_site(row | found.groupdict("")) for row, found in labels if found)


def _ban_site(row: Row) -> Site:
    kind, _, name = row["nom_voie"].partition(" ")
    street = f"<street_type>{kind} <street_name>{name}" if name else f"<street_name>{kind}"
    premises = f"<house_number>{row['numero']} {row['rep']} {street}; <locality>{row.get('nom_ld', '')}"
    return Site("FR", (), Area("", PLACE, row["nom_commune"]), row["code_postal"], "", premises)


def _gnaf_site(row: Row) -> Site:
    def number(name: str) -> str:
        return "".join(row.get(name + part, "") for part in ("_PREFIX", "", "_SUFFIX"))

    house = "-".join(filter(None, (number("NUMBER_FIRST"), number("NUMBER_LAST"))))
    premises = (
        f"<building>{row['BUILDING_NAME']}; <flat_type>{row['FLAT_TYPE_CODE']} "
        f"<flat_number>{number('FLAT_NUMBER')}; "
        f"<floor_type>{row['LEVEL_TYPE_CODE']} <floor_number>{number('LEVEL_NUMBER')}; "
        + (f"<house_number>{house} " if house else f"<lot>LOT {number('LOT_NUMBER')} ")
        + f"<street_name>{row['STREET_NAME']} <street_type>{row['STREET_TYPE_CODE']} "
        f"<street_direction>{row['STREET_SUFFIX_CODE']}"
    )
    state = Area("", 1, row.get("STATE_ABBREVIATION") or row["STATE"])
    postcode = row["POSTCODE"] and row["POSTCODE"].zfill(4)
    return Site("AU", (state,), Area("", PLACE, row["LOCALITY_NAME"]), postcode, "", premises)


def _joined(path: Path, rows: list[Row]) -> list[Row]:
    """Add the street, locality and state from the tables beside an ADDRESS_DETAIL file."""
    for table in _GNAF_TABLES:
        beside, key = path.with_name(path.name.replace("ADDRESS_DETAIL", table)), f"{table}_PID"
        if beside == path or not beside.exists():
            raise TrainingError(f"{path} needs G-NAF's {table} table beside it, under its original name")
        known = {
            row[key]: {name: row[name] for name in _GNAF_WANTED if name in row}
            for batch in _batches(beside)
            for row in _rows(batch)
        }
        rows = [row | known[row[key]] for row in rows if row[key] in known]
    return rows


def _sample(path: Path, rng: Random) -> list[Row]:
    """Keep the rows that draw the lowest lots, so that a national file is never in memory."""
    draw, kept, lots = np.random.default_rng(rng.getrandbits(32)), [], np.empty(0)
    for batch in _batches(path):
        lots = np.concatenate([lots, draw.random(len(batch))])
        kept.append(batch)
        if len(lots) > 2 * _MOST_ROWS:
            lowest = np.argsort(lots)[:_MOST_ROWS]
            kept, lots = pa.Table.from_batches(kept).take(lowest).to_batches(), lots[lowest]
    return _rows(pa.Table.from_batches(kept).take(np.argsort(lots)[:_MOST_ROWS])) if kept else []


def _batches(path: Path) -> Iterator[pa.RecordBatch]:
    if path.suffix == ".parquet":
        yield from pyarrow.parquet.ParquetFile(path).iter_batches()
        return
    with pa.input_stream(path) as stream:
        header = stream.read(8192).partition(b"\n")[0].decode("utf-8-sig").strip()
    delimiter = max("|;,", key=header.count)
    as_text = pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(header.split(delimiter), pa.string()))
    yield from pyarrow.csv.open_csv(path, None, pyarrow.csv.ParseOptions(delimiter=delimiter), as_text)


def _rows(table: pa.Table | pa.RecordBatch) -> list[Row]:
    return [
        {name: _MARKUP.sub(" ", str(cell or "")) for name, cell in row.items()} for row in table.to_pylist()
    ]
