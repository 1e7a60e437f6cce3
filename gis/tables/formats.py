"""Telling a file's format by its content, since names mislead: many an .xls is text."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import _
from geocordon.gis.tables import limits
from geocordon.gis.tables.delimited import read_delimited
from geocordon.gis.tables.encodings import detect_encoding
from geocordon.gis.tables.records import read_json, read_parquet
from geocordon.gis.tables.sheet import Sheet

_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*[\[\]{])')
_MARKUP = re.compile(r"\s*<(!doctype|\?xml|html|head|meta|style|table)", re.IGNORECASE)


def read_sheets(
    path: Path, encoding: str | None, rate_header: Callable[[list[str]], int]
) -> tuple[Iterable[Sheet], str | None]:
    """Return the file's sheets, and its encoding if it is text."""
    limits.check(path.stat().st_size, limits.MAX_FILE_BYTES, _("bytes"))
    data = path.read_bytes()
    if data.startswith(_WORKBOOK_MARKS):
        from geocordon.gis.tables.workbooks import read_workbook

        return read_workbook(data), None
    if data.startswith(b"PAR1"):
        return [read_parquet(data)], None
    encoding = encoding or detect_encoding(data)
    opening = data[:1000].decode(encoding, "ignore").lstrip("\ufeff")
    if _MARKUP.match(opening):
        raise GeocordonError(_("it is a web page or XML; open it in a spreadsheet and save it as XLSX"))
    if _JSON.match(opening):
        return read_json(data.decode(encoding).lstrip("\ufeff")), encoding
    return [read_delimited(data, encoding, rate_header)], encoding
