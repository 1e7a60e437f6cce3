"""A list as a workbook that can go up for approval: a cover, the list, and the likely offices."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import text

from geocordon.gis.database import Database
from geocordon.gis.exports.cover import BODY, GRADES, HEADING, cover_sheets
from geocordon.gis.exports.document import Document
from geocordon.gis.tables.xlsx import Block, Style, Worksheet, write_xlsx
from geocordon.gis.zones import Row, to_json
from geocordon.sql import query


class _Column(NamedTuple):
    heading: str
    width: int = 14


# A sheet leads with these, in this order, and prints no others.
_PRINTED = {
    "action": _Column("Action", 9),
    "verdict": _Column("Verdict", 13),
    "tier": _Column("Tier", 10),
    "name": _Column("Firm", 24),
    "address": _Column("Address", 34),
    "reason": _Column("Reason", 38),
    "id": _Column("Id"),
    "measure_products": _Column("Order covers"),
    "effective_from": _Column("From", 11),
    "effective_until": _Column("Until", 11),
}
# Then come these, and last any that has no heading here.
_FURTHER = {
    "products": _Column("Firm's products", 24),
    "product_match": _Column("Products match", 17),
    "exemption": _Column("Exemption", 24),
    "importer": _Column("Importer", 24),
    "email": _Column("E-mail", 24),
    "phone": _Column("Phone"),
    "expiry": _Column("Registered until", 17),
    "share": _Column("Chance in zone", 17),
    "distance_km": _Column("Distance (km)", 16),
    "reached_by": _Column("Reached by", 24),
    "measures": _Column("Measures", 40),
    "schedule": _Column("Later changes", 24),
    "standard_address": _Column("Address as read", 40),
    "country_code": _Column("Country"),
    "level1": _Column("Level 1"),
    "level1_code": _Column("Level 1 code"),
    "level1_native": _Column("Level 1 local name", 19),
    "level2": _Column("Level 2"),
    "level2_code": _Column("Level 2 code"),
    "level2_native": _Column("Level 2 local name", 19),
    "level3": _Column("Level 3"),
    "level3_code": _Column("Level 3 code"),
    "level3_native": _Column("Level 3 local name", 19),
    "postcode": _Column("Postcode"),
    "status": _Column("Address status", 17),
    "confidence": _Column("Confidence"),
    "quality_score": _Column("Quality score", 16),
    "lat": _Column("Latitude"),
    "lon": _Column("Longitude"),
    "radius_km": _Column("Radius (km)"),
    "site_type": _Column("Kind of site"),
    "presence": _Column("Presence"),
    "other_columns": _Column("Other columns", 40),
    "register": _Column("Register"),
    "site_key": _Column("Site number"),
    "incident": _Column("Incident"),
    "version": _Column("Version"),
    "issued_at": _Column("Issued", 25),
    "approval": _Column("Approval", 40),
}
_COLUMNS = _PRINTED | _FURTHER
_OFFICE_COLUMNS = ("name", "address", "id", "site_type", "standard_address", "products", "register")


def write_workbook(database: Database, document: Document, path: Path) -> None:
    rows = sorted(document.rows, key=lambda row: list(GRADES).index(row.grade))
    listed = [row for row in rows if row.verdict != "outside"]
    offices = _offices(database, document, listed)
    cover, *annexes = cover_sheets(database, document, listed, len(offices))
    # The unlocated stay on the list's own sheet: a search in Excel looks at one sheet, and must find them.
    sheets = [cover, _sites("List", document, listed)]
    if offices:
        columns = [_COLUMNS[name] for name in _OFFICE_COLUMNS]
        sheets.append(
            _table("Likely offices", columns, len(columns), [Block(offices, [BODY] * len(columns))])
        )
    if outside := rows[len(listed) :]:
        sheets.append(_sites("Outside", document, outside))
    margins = {"header": document.title, "footer": document.subtitle}
    write_xlsx(path, [sheet._replace(**margins) for sheet in (*sheets, *annexes)])  # type: ignore[arg-type]


def _sites(name: str, document: Document, rows: Sequence[Row]) -> Worksheet:
    fields = [field for field in dict.fromkeys([*_COLUMNS, *document.columns]) if field in document.columns]
    printed = sum(field in _PRINTED for field in fields)
    columns = [_COLUMNS.get(field, _Column(field)) for field in (*fields, *document.stamp)]
    return _table(name, columns, printed, list(_by_grade(rows, fields, document.stamp)))


def _by_grade(rows: Sequence[Row], fields: Sequence[str], stamp: Mapping[str, object]) -> Iterator[Block]:
    values, last = attrgetter(*fields), tuple(stamp.values())
    for name, alike in groupby(rows, lambda row: row.grade):
        marked = BODY._replace(fill=GRADES[name].fill)
        styles = [
            marked if field in ("verdict", "tier") else BODY if field in _PRINTED else Style(size=BODY.size)
            for field in (*fields, *stamp)
        ]
        yield Block((values(row) + last for row in list(alike)), styles, starts_page=name == "unlocated")


def _table(name: str, columns: Sequence[_Column], printed: int, blocks: Sequence[Block]) -> Worksheet:
    headings = Block([[column.heading for column in columns]], [HEADING] * len(columns))
    return Worksheet(name, [column.width for column in columns], [headings, *blocks], printed_columns=printed)


def _offices(database: Database, document: Document, listed: Sequence[Row]) -> Sequence[Sequence[object]]:
    if document.zone is None:
        return []
    given = {"zone": to_json(document.zone), "registers": list(document.registers)}
    statement = text(query("exports/offices").format(columns=", ".join(_OFFICE_COLUMNS)))
    with database.begin() as connection:
        return connection.execute(statement, given | {"listed": [row.site_key for row in listed]}).all()
