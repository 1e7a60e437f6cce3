"""Finding the table in a file: its header, below any titles, and its rows, on every sheet."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, filterfalse, islice
from pathlib import Path

from geocordon.data.folding import fold
from geocordon.gis.errors import GeocordonError
from geocordon.gis.tables import limits
from geocordon.gis.tables.formats import read_sheets
from geocordon.gis.tables.roles import (
    ADDRESS_PARTS,
    TOTALS,
    NamedColumns,
    Roles,
    has_role,
    headings_named,
    recognise,
)
from geocordon.gis.tables.sheet import Sheet
from geocordon.gis.tables.table import Table

_HEADER_WITHIN_ROWS = 30

Numbered = tuple[int, list[str]]


def read_table(
    path: Path | str,
    columns: NamedColumns | None = None,
    *,
    encoding: str | None = None,
    required: str | None = "address",
) -> Table:
    """Read CSV, TSV, XLSX, XLS, ODS, JSON or Parquet. Sheets without the `required` role are left out."""
    try:
        return _Reader(columns or {}, required).read(Path(path), encoding)
    except OSError as error:
        raise GeocordonError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeError as error:
        raise GeocordonError(f"cannot read {path}: {error}; name its encoding with --encoding") from error
    except GeocordonError as error:
        raise GeocordonError(f"cannot read {path}: {error}") from error


class _Reader:
    def __init__(self, named: NamedColumns, required: str | None) -> None:
        self.named, self.required = named, required
        self.table = Table((), {})
        self.passed_over: Counter[str] = Counter()
        self.refusal = ""

    def read(self, path: Path, encoding: str | None) -> Table:
        table = self.table
        sheets, encoding = read_sheets(path, encoding, self.rate_header)
        for sheet in sheets:
            self.add_sheet(sheet)
        if not table.sheets:
            raise GeocordonError(self.refusal or "it is empty")
        for row in table.rows:
            if missing := len(table.columns) - len(row):
                row += [""] * missing
        if encoding and not encoding.lower().startswith("utf"):
            cells = chain(chain.from_iterable(table.rows), table.columns)
            if example := next(filterfalse(str.isascii, cells), None):
                table.remarks.append(f"Read as {encoding}; if {example[:60]!r} looks wrong, use --encoding")
        if self.passed_over:
            counts = ", ".join(f"{count:,} {kind}" for kind, count in self.passed_over.items())
            table.remarks.append(f"Rows that are not data: {counts}")
        return table

    def rate_header(self, row: list[str]) -> int:
        """Return how much a row looks like the header; 0 if it cannot be."""
        roles = recognise(row[: limits.MAX_COLUMNS], self.named)
        if self.missing_headings(row) or (self.required and not has_role(roles, self.required)):
            return 0
        return len(roles) + (sum(map(bool, row)) > 1) or int(not self.required)

    def missing_headings(self, row: list[str]) -> list[str]:
        return [name for name in headings_named(self.named) if fold(name) not in map(fold, row)]

    def add_sheet(self, sheet: Sheet) -> None:
        rows = (numbered for numbered in enumerate(sheet.rows, 1) if any(numbered[1]))
        opening = list(islice(rows, _HEADER_WITHIN_ROWS))
        if not opening:
            return
        ratings = [self.rate_header(row) for _, row in opening]
        if sheet.hidden or not max(ratings):
            self.leave_out(sheet, opening, rows)
            return
        at = ratings.index(max(ratings))
        if at:
            self.passed_over["above the header"] += at
        self.table.sheets.append((len(self.table.rows), sheet.name))
        self.add_rows(opening[at], chain(opening[at + 1 :], rows))

    def leave_out(self, sheet: Sheet, opening: list[Numbered], rest: Iterator[Numbered]) -> None:
        widest = max((row for _, row in opening), key=lambda row: sum(map(bool, row)))
        found = ", ".join(repr(cell[:30]) for cell in widest[:20] if cell)
        if sheet.hidden:
            cause = "it is hidden"
        elif missing := self.missing_headings(widest):
            cause = f"it has no column {missing[0]!r} among {found}"
        else:
            role = self.required
            cause = f"it has no {role} column among {found}; name one with --column {role}=HEADING"
        self.refusal = self.refusal or cause
        if sheet.name:
            count = len(opening) + sum(1 for _ in rest)
            self.table.remarks.append(f"Sheet {sheet.name} ({count:,} rows) was left out: {cause}")

    def add_rows(self, header: Numbered, rows: Iterator[Numbered]) -> None:
        table, (previous, headings) = self.table, header
        roles, width = recognise(headings, self.named), len(headings)
        positions = self.place_columns(headings, roles)
        in_order = positions == list(range(width))
        address_columns = [at for role in ("address", *ADDRESS_PARTS) for at in roles.get(role, ())]
        most_rows = min(limits.MAX_ROWS, limits.MAX_CELLS // len(table.columns))
        for number, row in rows:
            if len(row) != width:
                row = _fitted(row, width, number)
            kind = "repeating the header" if row == headings else None
            if address_columns and not any(map(row.__getitem__, address_columns)):
                kind = _not_data(row, roles, after_gap=number > previous + 1)
            if kind:
                self.passed_over[kind] += 1
                continue
            if not in_order:
                cells = dict(zip(positions, row, strict=True))
                row = [cells.get(position, "") for position in range(len(table.columns))]
            previous = number
            table.rows.append(row)
            table.row_numbers.append(number)
            if len(table.rows) > most_rows:
                limits.check_shape(len(table.rows), len(table.columns))

    def place_columns(self, headings: list[str], roles: Roles) -> list[int]:
        """Return where each of a sheet's columns goes in the table: by role, by heading, or at the end."""
        limits.check(len(headings), limits.MAX_COLUMNS, "columns")
        table, unique = self.table, _unique(headings)
        placed = {
            here: there
            for role in roles.keys() & table.roles.keys()
            for here, there in zip(roles[role], table.roles[role], strict=False)
        }
        free = {heading.lower(): at for at, heading in enumerate(table.columns) if at not in placed.values()}
        for here, heading in enumerate(unique):
            if here not in placed:
                placed[here] = free.pop(heading.lower(), len(table.columns))
                if placed[here] == len(table.columns):
                    table.columns += (heading,)
        table.columns = tuple(_unique(list(table.columns)))
        for role, positions in roles.items():
            table.roles[role] = tuple(
                dict.fromkeys([*table.roles.get(role, ()), *map(placed.__getitem__, positions)])
            )
        return [placed[here] for here in range(len(headings))]


def _unique(headings: list[str]) -> list[str]:
    unique: dict[str, None] = {}
    for number, heading in enumerate(headings, 1):
        heading = " ".join(heading.split()) or f"column {number}"
        while heading in unique:
            heading += f" {number}"
        unique[heading] = None
    return list(unique)


def _fitted(row: list[str], width: int, number: int) -> list[str]:
    if width == 1:  # a plain list of addresses, whose commas are its own
        return [", ".join(filter(None, row))]
    if any(row[width:]):
        raise GeocordonError(
            f"row {number} has {len(row)} cells but the header has {width}; "
            "put quotes around the cell that holds a separator"
        )
    return row[:width] + [""] * (width - len(row))


def _not_data(row: list[str], roles: Roles, after_gap: bool) -> str | None:
    """Name the kind of a row that has nothing in its address columns, unless it could be a firm."""
    filled = [at for at, cell in enumerate(row) if cell]
    first = row[filled[0]]
    if first.lower().rstrip(": ") in TOTALS:
        return "of totals"
    is_sentence = len(filled) == 1 and " " in first
    if is_sentence and (after_gap or filled[0] not in roles.get("name", ()) or first[0] in "#*※"):
        return "of notes"
    return None
