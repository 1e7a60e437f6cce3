"""A list as a workbook that can go up for approval: a cover, the list, and the likely offices."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import text

from geocordon.gis.database import Database
from geocordon.gis.exports.cover import BODY, GRADES, HEADING, cover_sheets
from geocordon.gis.exports.document import Document
from geocordon.gis.gazetteer.local_names import local_name
from geocordon.gis.language import ENGLISH, N_, _, current_language
from geocordon.gis.tables.xlsx import Block, Style, Worksheet, write_xlsx
from geocordon.gis.terms import term
from geocordon.gis.zones import Row, to_json
from geocordon.gis.zones.reasons import worded_reason
from geocordon.sql import query


class _Column(NamedTuple):
    heading: str
    width: int = 14


# A sheet leads with these, in this order, and prints no others.
_PRINTED = {
    "action": _Column(N_("Action"), 11),
    "verdict": _Column(N_("Verdict"), 13),
    "tier": _Column(N_("Tier"), 12),
    "name": _Column(N_("Firm"), 24),
    "address": _Column(N_("Address"), 34),
    "reason": _Column(N_("Reason"), 38),
    "id": _Column(N_("Id")),
    "measure_products": _Column(N_("Order covers")),
    "effective_from": _Column(N_("From"), 11),
    "effective_until": _Column(N_("Until"), 11),
}
# Then come these, and last any that has no heading here.
_FURTHER = {
    "products": _Column(N_("Firm's products"), 24),
    "product_match": _Column(N_("Products match"), 17),
    "exemption": _Column(N_("Exemption"), 24),
    "importer": _Column(N_("Importer"), 24),
    "email": _Column(N_("E-mail"), 24),
    "phone": _Column(N_("Phone")),
    "expiry": _Column(N_("Registered until"), 17),
    "share": _Column(N_("Chance in zone"), 17),
    "distance_km": _Column(N_("Distance (km)"), 16),
    "reached_by": _Column(N_("Reached by"), 24),
    "measures": _Column(N_("Measures"), 40),
    "schedule": _Column(N_("Later changes"), 24),
    "standard_address": _Column(N_("Address as read"), 40),
    "country_code": _Column(N_("Country")),
    "level1": _Column(N_("Level 1")),
    "level1_code": _Column(N_("Level 1 code")),
    "level1_native": _Column(N_("Level 1 local name"), 19),
    "level2": _Column(N_("Level 2")),
    "level2_code": _Column(N_("Level 2 code")),
    "level2_native": _Column(N_("Level 2 local name"), 19),
    "level3": _Column(N_("Level 3")),
    "level3_code": _Column(N_("Level 3 code")),
    "level3_native": _Column(N_("Level 3 local name"), 19),
    "postcode": _Column(N_("Postcode")),
    "status": _Column(N_("Address status"), 17),
    "confidence": _Column(N_("Confidence")),
    "quality_score": _Column(N_("Quality score"), 16),
    "lat": _Column(N_("Latitude")),
    "lon": _Column(N_("Longitude")),
    "radius_km": _Column(N_("Radius (km)")),
    "site_type": _Column(N_("Kind of site")),
    "presence": _Column(N_("Presence")),
    "other_columns": _Column(N_("Other columns"), 40),
    "register": _Column(N_("Register")),
    "site_key": _Column(N_("Site number")),
    "incident": _Column(N_("Incident")),
    "version": _Column(N_("Version")),
    "issued_at": _Column(N_("Issued"), 25),
    "approval": _Column(N_("Approval"), 40),
}
_COLUMNS = _PRINTED | _FURTHER
_TERM_FIELDS = (
    "action",
    "verdict",
    "tier",
    "measure_products",
    "product_match",
    "status",
    "site_type",
    "presence",
)
_OFFICE_COLUMNS = ("name", "address", "id", "site_type", "standard_address", "products", "register")


def write_workbook(database: Database, document: Document, path: Path) -> None:
    rows = sorted(document.rows, key=lambda row: list(GRADES).index(row.grade))
    listed = [row for row in rows if row.verdict != "outside"]
    offices = _offices(database, document, listed)
    cover, *annexes = cover_sheets(database, document, listed, len(offices))
    # The unlocated stay on the list's own sheet: a search in Excel looks at one sheet, and must find them.
    sheets = [cover, _sites(_("List"), document, listed)]
    if offices:
        columns = [_COLUMNS[name] for name in _OFFICE_COLUMNS]
        sheets.append(
            _table(_("Likely offices"), columns, len(columns), [Block(offices, [BODY] * len(columns))])
        )
    if outside := rows[len(listed) :]:
        sheets.append(_sites(_("Outside"), document, outside))
    margins = {"header": document.title, "footer": document.subtitle}
    write_xlsx(path, [sheet._replace(**margins) for sheet in (*sheets, *annexes)])  # type: ignore[arg-type]


def _sites(name: str, document: Document, rows: Sequence[Row]) -> Worksheet:
    fields = [field for field in dict.fromkeys([*_COLUMNS, *document.columns]) if field in document.columns]
    printed = sum(field in _PRINTED for field in fields)
    columns = [_COLUMNS.get(field, _Column(field)) for field in (*fields, *document.stamp)]
    return _table(name, columns, printed, list(_by_grade(rows, fields, document.stamp)))


def _worded(row: Row) -> Row:
    words: dict[str, Any] = {
        field: term(getattr(row, field)) for field in _TERM_FIELDS if hasattr(row, field)
    }
    for level in ("level1", "level2", "level3"):
        words[level] = local_name(row.country_code, getattr(row, f"{level}_code"), getattr(row, level))
    return replace(row, reason=worded_reason(row.reason, row.reason_data), **words)


def _by_grade(rows: Sequence[Row], fields: Sequence[str], stamp: Mapping[str, object]) -> Iterator[Block]:
    values, last = attrgetter(*fields), tuple(stamp.values())
    is_english = current_language() == ENGLISH
    for name, alike in groupby(rows, lambda row: row.grade):
        marked = BODY._replace(fill=GRADES[name].fill)
        styles = [
            marked if field in ("verdict", "tier") else BODY if field in _PRINTED else Style(size=BODY.size)
            for field in (*fields, *stamp)
        ]
        shown = [row if is_english else _worded(row) for row in alike]
        yield Block((values(row) + last for row in shown), styles, starts_page=name == "unlocated")


def _table(name: str, columns: Sequence[_Column], printed: int, blocks: Sequence[Block]) -> Worksheet:
    headings = Block([[_(column.heading) for column in columns]], [HEADING] * len(columns))
    return Worksheet(name, [column.width for column in columns], [headings, *blocks], printed_columns=printed)


def _offices(database: Database, document: Document, listed: Sequence[Row]) -> Sequence[Sequence[object]]:
    if document.zone is None:
        return []
    given = {"zone": to_json(document.zone), "registers": list(document.registers)}
    statement = text(query("exports/offices").format(columns=", ".join(_OFFICE_COLUMNS)))
    with database.begin() as connection:
        found = connection.execute(statement, given | {"listed": [row.site_key for row in listed]})
        return [[*(row._asdict() | {"site_type": term(row.site_type)}).values()] for row in found]
