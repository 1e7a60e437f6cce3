"""Telling a file's format by its content, since names mislead: many an .xls is text."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from geocordon.gis.errors import GeocordonError
from geocordon.gis.tables import limits
from geocordon.gis.tables.delimited import read_delimited
from geocordon.gis.tables.records import read_json, read_parquet
from geocordon.gis.tables.sheet import Sheet

_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DOUBLE_BYTE = re.compile(rb"[\x81-\xfe].")
_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*[\[\]{])')
_MARKUP = re.compile(r"\s*<(!doctype|\?xml|html|head|meta|style|table)", re.IGNORECASE)


def read_sheets(
    path: Path, encoding: str | None, rate_header: Callable[[list[str]], int]
) -> tuple[Iterable[Sheet], str | None]:
    """Return the file's sheets, and its encoding if it is text."""
    limits.check(path.stat().st_size, limits.MAX_FILE_BYTES, "bytes")
    data = path.read_bytes()
    if data.startswith(_WORKBOOK_MARKS):
        from geocordon.gis.tables.workbooks import read_workbook

        return read_workbook(data), None
    if data.startswith(b"PAR1"):
        return [read_parquet(data)], None
    encoding = encoding or _detect_encoding(data)
    opening = data[:1000].decode(encoding, "ignore").lstrip("\ufeff")
    if _MARKUP.match(opening):
        raise GeocordonError("it is a web page or XML; open it in a spreadsheet and save it as XLSX")
    if _JSON.match(opening):
        return [read_json(data.decode(encoding).lstrip("\ufeff"))], encoding
    return [read_delimited(data, encoding, rate_header)], encoding


def _detect_encoding(data: bytes) -> str:
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(data, encoding_era=era, max_bytes=len(data) + 1, prefer_superset=True)
    if found["encoding"] is None:
        raise GeocordonError("it is not CSV, TSV, XLSX, XLS, ODS, JSON or Parquet")
    is_unicode = found["encoding"].lower().startswith("utf")
    return "CP949" if not is_unicode and _is_korean(data) else found["encoding"]


def _is_korean(data: bytes) -> bool:
    """chardet goes by language, so it takes English addresses saved by Korean Excel for Windows-1252."""
    try:
        opening = data.decode("cp949")[:2000]
    except UnicodeDecodeError:
        return False
    pairs = _DOUBLE_BYTE.findall(data, endpos=10_000_000)
    common = sum(b"\xa1" <= pair < b"\xc9" and pair[1] >= 0xA1 for pair in pairs)  # Hangul and punctuation
    return "주소" in opening or common > 0.9 * len(pairs)
