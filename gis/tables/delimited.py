"""Reading text with separators."""

import csv
import io
from collections.abc import Callable, Iterator
from itertools import islice

from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import _
from geocordon.gis.tables import limits
from geocordon.gis.tables.blocks import is_value
from geocordon.gis.tables.sheet import Sheet
from geocordon.gis.tables.table import is_country

_SEPARATORS = ",\t;|"
_SAMPLE_CHARACTERS = 100_000
_SAMPLE_ROWS = 50

csv.field_size_limit(limits.MAX_CELL_CHARACTERS)


def read_delimited(data: bytes, encoding: str, rate_header: Callable[[list[str]], int]) -> Sheet:
    """Split by the separator that gives the most convincing header."""
    sample = _lines(data, encoding).read(_SAMPLE_CHARACTERS)

    def merit(separator: str) -> tuple[int, int]:
        rows = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
        best = max(islice(filter(any, rows), _SAMPLE_ROWS), key=rate_header, default=[])
        return rate_header(best), len(best)

    return Sheet("", _rows(_lines(data, encoding), max(_SEPARATORS, key=merit)))


def _lines(data: bytes, encoding: str) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BytesIO(data), encoding)


def _rows(lines: Iterator[str], separator: str) -> Iterator[list[str]]:
    of_this_row: list[str] = []

    def remembered() -> Iterator[str]:
        for line in lines:
            of_this_row.append(line.replace("\x00", "").strip("\ufeff\x1a"))
            yield of_this_row[-1]

    reader, width = csv.reader(remembered(), delimiter=separator, skipinitialspace=True), 0
    try:
        for row in reader:
            if len(of_this_row) > 1:
                # A stray quote would swallow the firms on the lines after it.
                next(csv.reader(of_this_row, delimiter=separator, skipinitialspace=True, strict=True))
                if _are_rows(of_this_row, separator, width):
                    raise csv.Error
            if 1 < len(row) < width > 2 and (other := _other_separator(of_this_row[0], separator, width)):
                raise GeocordonError(
                    _(
                        "line {line_num:,} is separated by {other!r}, but the lines above it by"
                        " {separator!r};"
                        " use one separator, or make two files",
                        line_num=reader.line_num,
                        other=other,
                        separator=separator,
                    )
                )
            width = max(width, len(row))
            if '="' in of_this_row[0]:
                row = [_unwrapped(cell) for cell in row]
            of_this_row.clear()
            yield [cell.strip() for cell in row]
    except csv.Error as error:
        line = reader.line_num - len(of_this_row) + 1
        limits.check(sum(map(len, of_this_row[-1:])), limits.MAX_CELL_CHARACTERS, _("characters in a cell"))
        raise GeocordonError(
            _(
                'line {line:,} opens a quote (") that is not closed properly, and so takes in the rows'
                " up to line {line_num:,}; remove the quote or close it",
                line=line,
                line_num=reader.line_num,
            )
        ) from error


def _other_separator(line: str, separator: str, width: int) -> str | None:
    """Commas do not count, since every address has them."""
    others = (other for other in _SEPARATORS[1:] if other != separator)
    return next((other for other in others if line.count(other) == width - 1), None)


def _are_rows(lines: list[str], separator: str, width: int) -> bool:
    """Tell whether the lines of a quoted cell are whole rows, caught between two stray quotes.

    The lines of an address may have the right number of commas by chance, but not its numbers and countries
    in the same places.
    """
    bare = ["".join(line.rsplit('"', 1)) if line.count('"') % 2 else line for line in lines]
    split = (next(csv.reader([line], delimiter=separator, skipinitialspace=True), []) for line in bare)
    rows = [row for row in split if len(row) == width > 1]
    if len(rows) != 2 or separator != ",":
        return len(rows) > 1
    first, last = ({(at, is_country(cell)) for at, cell in enumerate(row) if is_value(cell)} for row in rows)
    return not first.isdisjoint(last)


def _unwrapped(cell: str) -> str:
    """Exports write ="0042" so that Excel keeps the zeros."""
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell
