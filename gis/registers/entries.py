"""A register file's rows as entries: an id, a name, an address, and all else kept as it came."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from geocordon.data.countries import country_code
from geocordon.data.folding import fold
from geocordon.gis.registers.coordinates import read_point
from geocordon.gis.registers.storage import hashed
from geocordon.gis.tables import NamedColumns, Table, read_table

_LONGEST_ID = 200
_PREVIEWED = 5
_NO_ID = re.compile(r"[0\W_]*")
_ROUNDED_ID = re.compile(r"\d[.,]\d+E\+\d+")
_WORD = re.compile(r"\w+")


class Entry(NamedTuple):
    number: int
    id: str
    name: str
    address: str
    country: str
    coordinates: str
    products: str
    details: dict[str, str]
    address_key: int
    fingerprint: int


class Preview(NamedTuple):
    columns: tuple[str, ...]
    recognised: dict[str, tuple[str, ...]]
    rows: int
    first: tuple[Entry, ...]
    remarks: tuple[str, ...]


def preview(path: Path | str, columns: NamedColumns | None = None, encoding: str | None = None) -> Preview:
    """Show how a file would be read, storing nothing."""
    table = read_table(path, columns, encoding=encoding)
    first = tuple(islice(read_entries(table, Counter()), _PREVIEWED))
    return Preview(table.columns, table.recognised(), len(table.rows), first, tuple(table.remarks))


def read_entries(table: Table, tally: Counter[str]) -> Iterator[Entry]:
    """Yield an entry for every row, counting in `tally` the ids that had to be made."""
    stored = {at for role in ("id", "name", "address", "products") for at in table.roles.get(role, ())}
    stored.update(table.roles.get("country", ())[:1])
    others = [(at, heading) for at, heading in enumerate(table.columns) if at not in stored]
    not_content = {*table.roles.get("counter", ()), *table.roles.get("id", ())}
    has_point = any(role in table.roles for role in ("lat", "lon", "coordinates"))
    for number, row in enumerate(table.rows):
        name, address, country = _one_line(table.value(row, "name")), table.address(row), table.country(row)
        coordinates = _coordinates(table, row) if has_point else ""
        place = f"{_words(address)}|{_country_key(country)}"
        details = {heading: row[at] for at, heading in others if row[at]}
        id_ = table.value(row, "id")
        if fault := _fault_of_id(id_):
            tally[fault] += 1
            if fault != "missing":
                details["id as given"] = id_
            id_ = f"G-{hashed(f'{_words(name)}|{place}'):016X}"[:16]
        if coordinates and (point := read_point(coordinates)):
            place += f"|{point.lat:.4f} {point.lon:.4f}"
        content = [cell for at, cell in enumerate(row) if at not in not_content]
        fingerprint = hashed("\t".join(sorted(filter(None, content))))
        products = _one_line(table.value(row, "products"))
        yield Entry(
            number, id_, name, address, country, coordinates, products, details, hashed(place), fingerprint
        )


def _fault_of_id(id_: str) -> str | None:
    if _NO_ID.fullmatch(id_):
        return "missing"
    return "damaged" if len(id_) > _LONGEST_ID or _ROUNDED_ID.fullmatch(id_) else None


def _coordinates(table: Table, row: list[str]) -> str:
    lat, lon = table.value(row, "lat"), table.value(row, "lon")
    return f"{lat}; {lon}" if lat or lon else table.value(row, "coordinates")


def _words(text: str) -> str:
    """Ignore case and punctuation, but not the breaks between words: 1-23 is not 12-3."""
    return " ".join(_WORD.findall(unicodedata.normalize("NFKC", text).casefold()))


def _one_line(text: str) -> str:
    return " ".join(text.split())


@lru_cache(maxsize=4096)
def _country_key(country: str) -> str:
    return country_code(country) or fold(country)
