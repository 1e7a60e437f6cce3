"""Writing XLSX. XlsxWriter takes over five seconds for a list of 30,000 firms, and a list is only text."""

import math
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from itertools import chain, islice
from pathlib import Path

from geocordon.gis.errors import GeocordonError

Rows = Iterable[Sequence[object]]

_MAX_ROWS = 1_048_575
_MAX_CHARACTERS = 32_767
_OPEN_XML = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_OPEN_XML}/spreadsheetml/2006/main"'
_RELATIONS = f"{_OPEN_XML}/officeDocument/2006/relationships"
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_NEEDS_CODE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")

# Style 1 is the Text format, under which editing a cell keeps its zeros; style 2 is the header's.
_STYLES = (
    f'<styleSheet {_MAIN}><fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>'
    '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>'
    '<fills count="2"><fill><patternFill patternType="none"/></fill>'
    '<fill><patternFill patternType="gray125"/></fill></fills>'
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>'
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>'
    '<cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>'
    '<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>'
    '<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>'
    '</cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>'
    "</styleSheet>"
)


def write_xlsx(path: Path, sheets: Mapping[str, tuple[Sequence[str], Rows]]) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        parts: dict[str, Iterable[str]] = {name: [xml] for name, xml in _package(list(sheets)).items()}
        for number, (columns, rows) in enumerate(sheets.values(), 1):
            parts[f"xl/worksheets/sheet{number}.xml"] = _worksheet(columns, iter(rows))
        for name, pieces in parts.items():
            with archive.open(name, "w") as part:
                for piece in chain([_DECLARATION], pieces):
                    part.write(piece.encode())


def _package(names: list[str]) -> dict[str, str]:
    numbers = range(1, len(names) + 1)
    inner = [
        *(("worksheet", f"worksheets/sheet{number}.xml") for number in numbers),
        ("styles", "styles.xml"),
    ]
    overrides = "".join(
        f'<Override PartName="/xl/{part}" '
        f'ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{kind}+xml"/>'
        for kind, part in [("sheet.main", "workbook.xml"), *inner]
    )
    sheets = "".join(f'<sheet name="{escape(names[n - 1])}" sheetId="{n}" r:id="rId{n}"/>' for n in numbers)
    return {
        "[Content_Types].xml": f'<Types xmlns="{_OPEN_XML}/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{overrides}</Types>',
        "_rels/.rels": _relationships([("officeDocument", "xl/workbook.xml")]),
        "xl/_rels/workbook.xml.rels": _relationships(inner),
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_RELATIONS}"><bookViews><workbookView/></bookViews>'
        f"<sheets>{sheets}</sheets></workbook>",
        "xl/styles.xml": _STYLES,
    }


def _relationships(targets: list[tuple[str, str]]) -> str:
    each = "".join(
        f'<Relationship Id="rId{number}" Type="{_RELATIONS}/{kind}" Target="{target}"/>'
        for number, (kind, target) in enumerate(targets, 1)
    )
    return f'<Relationships xmlns="{_OPEN_XML}/package/2006/relationships">{each}</Relationships>'


def _worksheet(columns: Sequence[str], rows: Iterator[Sequence[object]]) -> Iterator[str]:
    letters = [_letters(number) for number in range(1, len(columns) + 1)]
    first = list(islice(rows, 200))
    widths = [max(len(str(row[at] or "")) for row in [columns, *first]) for at in range(len(columns))]
    yield (
        f'<worksheet {_MAIN}><sheetViews><sheetView workbookViewId="0">'
        '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>'
        "<cols>"
    )
    for number, width in enumerate(widths, 1):
        yield f'<col min="{number}" max="{number}" width="{min(width + 4, 60)}" style="1" customWidth="1"/>'
    yield "</cols><sheetData>" + _row(1, letters, columns, style=2)
    number = 1
    for number, row in enumerate(chain(first, rows), 2):
        if number > _MAX_ROWS + 1:
            raise GeocordonError(f"a worksheet holds at most {_MAX_ROWS:,} rows; write CSV instead")
        yield _row(number, letters, row, style=1)
    yield f'</sheetData><autoFilter ref="A1:{letters[-1]}{number}"/></worksheet>'


def _row(number: int, letters: list[str], values: Sequence[object], style: int) -> str:
    cells = []
    text_cell = f'{number}" s="{style}" t="inlineStr"><is><t xml:space="preserve">'
    for letter, value in zip(letters, values, strict=True):
        if value is None or value == "":
            continue
        if type(value) is int or (isinstance(value, float) and math.isfinite(value)):
            cells.append(f'<c r="{letter}{number}"><v>{value}</v></c>')
        else:
            cells.append(f'<c r="{letter}{text_cell}{_escaped(str(value))}</t></is></c>')
    return f'<row r="{number}">{"".join(cells)}</row>'


def _escaped(text: str) -> str:
    text = escape(text[:_MAX_CHARACTERS], quote=False)
    if text.isprintable() and "_x" not in text:
        return text
    return _NEEDS_CODE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def _letters(number: int) -> str:
    before, last = divmod(number - 1, 26)
    return (_letters(before) if before else "") + chr(ord("A") + last)
