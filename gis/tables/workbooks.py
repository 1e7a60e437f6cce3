"""Reading XLSX, XLS and ODS."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import _
from geocordon.gis.tables import limits
from geocordon.gis.tables.sheet import Sheet, cell_text

_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="\w+:([A-Z]+)(\d+)"')
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,7})"[^>/]*><(?!/)')
_CHUNK = 1_000_000

Merges = dict[int, list[tuple[int, int]]]  # the column and last row of vertical merges, by first row


def read_workbook(data: bytes) -> Iterator[Sheet]:
    try:
        if data.startswith(b"PK"):
            _check_unpacked_size(zipfile.ZipFile(io.BytesIO(data)))
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in workbook.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet:
                rows = _rows(*_sheet_and_merges(workbook, about.name))
                yield Sheet(about.name, rows, hidden=about.visible != SheetVisibleEnum.Visible)
    except PasswordError as error:
        raise GeocordonError(_("it is protected by a password; save a copy without one")) from error
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        raise GeocordonError(_("it is damaged or is not a workbook ({error})", error=error)) from error


def _check_unpacked_size(archive: zipfile.ZipFile) -> None:
    members = archive.infolist()
    limits.check(sum(member.file_size for member in members), limits.MAX_UNPACKED_BYTES, _("bytes unpacked"))
    for member in members:
        if member.filename.startswith("xl/worksheets/"):
            with archive.open(member) as part:
                _check_extent(part)


def _check_extent(part: IO[bytes]) -> None:
    """A sheet is held as a full grid, so one stray cell in a far corner could take all the memory."""
    chunk = part.read(_CHUNK)
    stated = _DIMENSION.search(chunk)
    if stated and _column_number(stated[1]) * int(stated[2]) <= limits.MAX_CELLS:
        return
    # The stated extent also takes in cells that are merely formatted.
    column, row = b"A", 1
    while chunk:
        for letters, number in _FILLED_CELL.findall(chunk):
            column, row = max(column, letters, key=lambda name: (len(name), name)), max(row, int(number))
        limits.check(
            _column_number(column) * row,
            limits.MAX_CELLS,
            _("cells, up to {column}{row}", column=column.decode(), row=row),
        )
        more = part.read(_CHUNK)
        chunk = more and chunk[-200:] + more


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _sheet_and_merges(workbook: CalamineWorkbook, name: str) -> tuple[CalamineSheet, Merges]:
    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:  # in ODS
        return workbook.get_sheet_by_name(name, load_merged_cells=False), {}
    merges: Merges = {}
    for (top, left), (bottom, _right) in sheet.merged_cell_ranges:
        if bottom > top and sheet.start:
            merges.setdefault(top, []).append((left - sheet.start[1], bottom))
    return sheet, merges


def _rows(sheet: CalamineSheet, merges: Merges) -> Iterator[list[str]]:
    """Yield the rows from the sheet's first, repeating a cell that is merged down several."""
    if sheet.start is None:
        return
    repeated: list[tuple[int, int, str]] = []
    for number, values in enumerate(sheet.iter_rows()):
        row = [cell_text(value) for value in values]
        if repeated and any(row):
            repeated = [merge for merge in repeated if merge[1] >= number]
            for column, _bottom, text in repeated:
                row[column] = text
        for column, bottom in merges.get(number, ()):
            if 0 <= column < len(row):
                repeated.append((column, bottom, row[column]))
        yield row
