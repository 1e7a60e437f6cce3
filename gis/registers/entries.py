"""A register file's rows as entries: an id, a name, an address, and all else kept as it came."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from geocordon.data.countries import country_code
from geocordon.data.folding import fold
from geocordon.gis.database import Database
from geocordon.gis.progress import Progress
from geocordon.gis.registers.coordinates import read_point
from geocordon.gis.registers.storage import hashed
from geocordon.gis.resolver.result import Verification
from geocordon.gis.tables import NamedColumns, Table, read_date, read_table
from geocordon.gis.tables.table import Layout

_LONGEST_ID = 200
_NEVER = 9000  # registers write 9999-12-31
_CONTACTS = ("importer", "email", "phone")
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
    importer: str
    email: str
    phone: str
    expiry: str
    expires: date | None
    words: str  # folded, for search
    type_in_heading: str
    id_is_made: bool
    details: dict[str, str]
    address_key: int
    fingerprint: int


def read_register(
    database: Database,
    path: Path | str,
    columns: NamedColumns | None,
    encoding: str | None,
    progress: Progress,
) -> Table:
    from geocordon.gis.resolver import Verifier

    def verify(addresses: list[tuple[str, str]]) -> Iterator[Verification]:
        return Verifier(database).verify_many(addresses, progress=progress)

    return read_table(path, columns, encoding=encoding, verify=verify)


def read_entries(table: Table, tally: Counter[str]) -> Iterator[Entry]:
    """Yield an entry for every site, counting in `tally` the ids that had to be made."""
    others = {layout: _other_columns(table, layout) for layout in set(table.layouts)}
    not_content = {*table.roles.get("counter", ()), *table.roles.get("id", ())}
    made: dict[str, str] = {}  # ids by name, so that the sites of one row share theirs
    for number, (row, layout) in enumerate(zip(table.rows, table.layouts, strict=True)):
        if made and row is not table.rows[number - 1]:
            made = {}
        name, address, country = (
            _one_line(layout.value(row, "name")),
            layout.address(row),
            layout.country(row),
        )
        coordinates = _coordinates(layout, row)
        place = f"{_words(address)}|{_country_key(country)}"
        details = {heading: row[at] for at, heading in others[layout] if row[at]}
        id_ = layout.value(row, "id")
        if fault := _fault_of_id(id_):
            tally[fault] += 1
            if fault != "missing":
                details["id as given"] = id_
            id_ = made.setdefault(name, f"G-{hashed(f'{_words(name)}|{place}'):016X}"[:16])
        if coordinates and (point := read_point(coordinates)):
            place += f"|{point.lat:.4f} {point.lon:.4f}"
        content = [cell for at, cell in enumerate(row) if at not in not_content]
        fingerprint = hashed("\t".join(sorted(filter(None, content))))
        products = _one_line(layout.value(row, "products"))
        importer, email, phone = (
            _one_line(layout.value(row, role)) if role in layout.roles else "" for role in _CONTACTS
        )
        expiry = layout.value(row, "expiry")
        cells = (("" if fault else id_), name, address + country, products + "".join(details.values()))
        yield Entry(
            *(number, id_, name, address, country, coordinates, products, importer, email, phone),
            *(expiry, _expires(expiry), " ".join(map(fold, cells)), layout.kind, bool(fault)),
            *(details, hashed(place), fingerprint),
        )


@lru_cache(maxsize=4096)
def _expires(expiry: str) -> date | None:
    """Of a period, as in 2025-03-04 ~ 2027-03-03, take the end."""
    day = read_date(expiry.rpartition("~")[2])
    return day if day and day.year < _NEVER else None


def _other_columns(table: Table, layout: Layout) -> list[tuple[int, str]]:
    stored = {at for role in ("id", "name", "address", "products") for at in table.roles.get(role, ())}
    stored.update(layout.roles.get("country", ())[:1])
    return [(at, heading) for at, heading in enumerate(table.columns) if at not in stored]


def _fault_of_id(id_: str) -> str | None:
    if _NO_ID.fullmatch(id_):
        return "missing"
    return "damaged" if len(id_) > _LONGEST_ID or _ROUNDED_ID.fullmatch(id_) else None


def _coordinates(layout: Layout, row: list[str]) -> str:
    if "lat" in layout.roles or "lon" in layout.roles:
        lat, lon = layout.value(row, "lat"), layout.value(row, "lon")
        if lat or lon:
            return f"{lat}; {lon}"
    return layout.value(row, "coordinates")


def _words(text: str) -> str:
    """Ignore case and punctuation, but not the breaks between words: 1-23 is not 12-3."""
    return " ".join(_WORD.findall(unicodedata.normalize("NFKC", text).casefold()))


def _one_line(text: str) -> str:
    return " ".join(text.split())


@lru_cache(maxsize=4096)
def _country_key(country: str) -> str:
    return country_code(country) or fold(country)
