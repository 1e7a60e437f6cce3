"""One sheet: its rows, and how it is shown and printed."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import accumulate, chain, islice
from typing import NamedTuple

from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import _
from geocordon.gis.tables.xlsx.styles import Style, Styles

type Rows = Iterable[Sequence[object]]

_MAX_ROWS = 1_048_575
_MAX_CHARACTERS = 32_767
_MAX_MARGIN_CHARACTERS = 100  # Excel refuses a header of over 255, and an ampersand counts twice
_NEEDS_CODE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_MAX_ROW_POINTS = 409
_A4 = 9


class Picture(NamedTuple):
    png: bytes
    width: float  # in points
    height: float
    description: str


class Block(NamedTuple):
    """Rows that look alike."""

    rows: Rows
    styles: Sequence[Style]  # one for each value of a row
    spans: Sequence[int] = ()  # the columns that each value takes, if not one
    height: float = 0  # in points; by default the row fits its text
    starts_page: bool = False
    picture: Picture | None = None  # lies over its first row


class Worksheet(NamedTuple):
    name: str
    widths: Sequence[float]  # in characters
    blocks: Iterable[Block]
    is_table: bool = True  # its first row is headings, which filter, stay in view and head each page
    printed_columns: int = 0  # by default all, over as many pages as they need
    header: str = ""
    footer: str = ""


def plain_table(name: str, columns: Sequence[str], rows: Rows) -> Worksheet:
    rest = iter(rows)
    first = list(islice(rest, 200))
    widths = [max(text_width(str(row[at] or "")) for row in [columns, *first]) for at in range(len(columns))]
    blocks = [
        Block([columns], [Style(bold=True)] * len(columns)),
        Block(chain(first, rest), [Style()] * len(columns)),
    ]
    return Worksheet(name, [min(width + 4, 60) for width in widths], blocks)


def text_width(text: str) -> int:
    """Return the width in characters, of which a Chinese, Japanese or Korean one takes two."""
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def letters(number: int) -> str:
    before, last = divmod(number - 1, 26)
    return (letters(before) if before else "") + chr(ord("A") + last)


class SheetWriter:
    """Yields a sheet's XML without holding its rows. Afterwards it knows their number and its pictures."""

    def __init__(self, sheet: Worksheet, styles: Styles) -> None:
        self.sheet, self._styles = sheet, styles
        self.rows = 0
        self.pictures: list[tuple[int, Picture]] = []  # each with the number of rows above it
        self._merges: list[str] = []
        self._breaks: list[int] = []

    def __iter__(self) -> Iterator[str]:
        yield self._opening()
        for block in self.sheet.blocks:
            yield from self._block(block)
        yield self._closing()

    def _opening(self) -> str:
        sheet, style = self.sheet, self._styles.of_text(Style())
        frozen = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
        columns = "".join(
            f'<col min="{number}" max="{number}" width="{width}" style="{style}" customWidth="1"/>'
            for number, width in enumerate(sheet.widths, 1)
        )
        return (
            f'<sheetPr><pageSetUpPr fitToPage="{bool(sheet.printed_columns):d}"/></sheetPr>'
            f'<sheetViews><sheetView showGridLines="{sheet.is_table:d}" workbookViewId="0">'
            f"{frozen * sheet.is_table}</sheetView></sheetViews>"
            f"<cols>{columns}</cols><sheetData>"
        )

    def _block(self, block: Block) -> Iterator[str]:
        spans, above = block.spans or [1] * len(block.styles), self.rows
        columns = [
            self._column(range(end - span + 1, end + 1), style)
            for end, span, style in zip(accumulate(spans), spans, block.styles, strict=True)
        ]
        wrapping = [
            (at, sum(self.sheet.widths[end - span : end]), style.size)
            for at, (end, span, style) in enumerate(zip(accumulate(spans), spans, block.styles, strict=True))
            if style.wraps
        ]
        for row in block.rows:
            self.rows += 1
            if self.rows > _MAX_ROWS + 1:
                raise GeocordonError(
                    _("a worksheet holds at most {max_rows:,} rows; write CSV instead", max_rows=_MAX_ROWS)
                )
            points = block.height or max((_height(row[at], *room) for at, *room in wrapping), default=0)
            height = f' ht="{points:g}" customHeight="{bool(block.spans or block.height):d}"' * bool(points)
            yield f'<row r="{self.rows}"{height}>{self._cells(str(self.rows), columns, row)}</row>'
        if block.starts_page and 1 < above < self.rows:
            self._breaks.append(above)
        if block.picture:
            self.pictures.append((above, block.picture))

    def _column(self, numbers: range, style: Style) -> _Column:
        first, *rest = map(letters, numbers)
        shows = bool(style.fill or style.boxed)
        return _Column(first, rest, self._styles.of_text(style), self._styles.of_number(style), shows)

    def _cells(self, row: str, columns: Sequence[_Column], values: Sequence[object]) -> str:
        cells = []
        for (first, rest, as_text, as_number, shows_empty), value in zip(columns, values, strict=True):
            if value is None or value == "":
                if shows_empty:
                    cells.append(f'<c r="{first}{row}" s="{as_text}"/>')
            elif type(value) is int or (isinstance(value, float) and math.isfinite(value)):
                cells.append(f'<c r="{first}{row}" s="{as_number}"><v>{value}</v></c>')
            else:
                cells.append(
                    f'<c r="{first}{row}" s="{as_text}" t="inlineStr">'
                    f'<is><t xml:space="preserve">{_escaped(str(value))}</t></is></c>'
                )
            if rest:
                cells += (f'<c r="{letter}{row}" s="{as_text}"/>' for letter in rest)  # for their borders
                self._merges.append(f'<mergeCell ref="{first}{row}:{rest[-1]}{row}"/>')
        return "".join(cells)

    def _closing(self) -> str:
        """The schema fixes the order of these elements."""
        sheet, whole = self.sheet, f"A1:{letters(len(self.sheet.widths))}{self.rows}"
        breaks = [f'<brk id="{row}" max="16383" man="1"/>' for row in self._breaks]
        counted = f'count="{len(breaks)}" manualBreakCount="{len(breaks)}"'
        parts = (
            "</sheetData>",
            sheet.is_table and f'<autoFilter ref="{whole}"/>',
            self._merges and f"<mergeCells>{''.join(self._merges)}</mergeCells>",
            '<pageMargins left="0.5" right="0.5" top="0.7" bottom="0.7" header="0.35" footer="0.35"/>',
            f'<pageSetup paperSize="{_A4}" fitToHeight="0"',
            f' orientation="{"landscape" if sheet.is_table else "portrait"}"/>',
            f"<headerFooter><oddHeader>&amp;L{_in_margin(sheet.header)}&amp;R&amp;A</oddHeader>",
            f"<oddFooter>&amp;L{_in_margin(sheet.footer)}&amp;R&amp;P / &amp;N</oddFooter></headerFooter>",
            breaks and f"<rowBreaks {counted}>{''.join(breaks)}</rowBreaks>",
            f'<ignoredErrors><ignoredError sqref="{whole}" numberStoredAsText="1"/></ignoredErrors>',
            self.pictures and '<drawing r:id="rId1"/>',
        )
        return "".join(part for part in parts if part)


class _Column(NamedTuple):
    first: str
    rest: list[str]  # the letters of the columns that it is merged with
    as_text: int
    as_number: int
    shows_empty: bool


def _height(value: object, width: float, size: float) -> float:
    """Estimate a wrapped cell's height. No program fits merged cells, and LibreOffice not always others."""
    text = str(value)
    room = width * (8.5 if text.isupper() else 10.5) / size  # with some to spare for breaking at words
    lines = sum(math.ceil(text_width(line) / room) or 1 for line in text.split("\n"))
    return min(round(lines * size * 1.25 + 3), _MAX_ROW_POINTS)


def _escaped(text: str) -> str:
    text = escape(text[:_MAX_CHARACTERS], quote=False)
    if text.isprintable() and "_x" not in text:
        return text
    return _NEEDS_CODE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def _in_margin(text: str) -> str:
    """In a header an ampersand starts a code, such as that of the page's number."""
    return _escaped(" ".join(text.split())[:_MAX_MARGIN_CHARACTERS].replace("&", "&&"))
