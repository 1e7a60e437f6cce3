"""Reading XLSX, XLS and ODS."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress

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
from geocordon.gis.tables import limits
from geocordon.gis.tables.sheet import Sheet, cell_text

_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="\w+:([A-Z]+)(\d+)"')


def read_workbook(data: bytes) -> Iterator[Sheet]:
    try:
        if data.startswith(b"PK"):
            _check_unpacked_size(zipfile.ZipFile(io.BytesIO(data)))
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in workbook.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet:
                rows = _rows(workbook.get_sheet_by_name(about.name, load_merged_cells=True))
                yield Sheet(about.name, rows, hidden=about.visible != SheetVisibleEnum.Visible)
    except PasswordError as error:
        raise GeocordonError("it is protected by a password; save a copy without one") from error
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        raise GeocordonError(f"it is damaged or is not a workbook ({error})") from error


def _check_unpacked_size(archive: zipfile.ZipFile) -> None:
    members = archive.infolist()
    limits.check(sum(member.file_size for member in members), limits.MAX_UNPACKED_BYTES, "bytes unpacked")
    for member in members:
        if member.filename.startswith("xl/worksheets/"):
            # A sheet is held as a full grid, so one stray cell in a far corner could take all the memory.
            with archive.open(member) as part:
                if found := _DIMENSION.search(part.read(4096)):
                    cells = _column_number(found[1]) * int(found[2])
                    limits.check(cells, limits.MAX_CELLS, f"cells, up to {(found[1] + found[2]).decode()}")


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    """Yield the rows from the sheet's first, repeating a cell that is merged down several."""
    if sheet.start is None:
        return
    opening = _vertical_merges(sheet, first_column=sheet.start[1])
    repeated: list[tuple[int, int, str]] = []
    for number, values in enumerate(sheet.iter_rows()):
        row = [cell_text(value) for value in values]
        if repeated and any(row):
            repeated = [merge for merge in repeated if merge[1] >= number]
            for column, _, text in repeated:
                row[column] = text
        for column, bottom in opening.get(number, ()):
            if 0 <= column < len(row):
                repeated.append((column, bottom, row[column]))
        yield row


def _vertical_merges(sheet: CalamineSheet, first_column: int) -> dict[int, list[tuple[int, int]]]:
    """Return the column and last row of each, by first row."""
    merges: dict[int, list[tuple[int, int]]] = {}
    with suppress(MergedCellsNotSupported):
        for (top, left), (bottom, _) in sheet.merged_cell_ranges:
            if bottom > top:
                merges.setdefault(top, []).append((left - first_column, bottom))
    return merges
