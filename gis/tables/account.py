"""The account of a reading: which columns were used for what, and what was passed over and why."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from geocordon.gis.errors import GeocordonError

_QUOTED_ROWS = 5
_QUOTED_CHARACTERS = 80
_ROWS = {
    "title": "above the header",
    "header": "that are another header",
    "total": "of totals",
    "note": "of notes",
}
_SHEETS = {"hidden": "it is hidden", "unknown": "it has no {} column", "waived": "you said so"}


class Use(NamedTuple):
    """Columns that were read together. `kind` is plant or office, for an address that is typed so."""

    role: str
    headings: tuple[str, ...]
    kind: str = ""


class PassedRow(NamedTuple):
    reason: str  # a key of _ROWS
    sheet: str
    number: int
    cells: list[str]


class PassedTable(NamedTuple):
    """A sheet, or the part of one under a header of its own."""

    reason: str  # a key of _SHEETS
    name: str
    first: int
    last: int
    opening: list[str]


@dataclass
class Account:
    required: str | None = None
    encoding: str = ""  # unless it is Unicode
    example: str = ""  # a cell that depends on the encoding
    has_sheets: bool = False  # more than one
    has_several_sites: bool = False  # in a row
    headings: list[str] = field(default_factory=list)  # all that were seen, on any sheet
    uses: list[Use] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    rows: list[PassedRow] = field(default_factory=list)
    tables: list[PassedTable] = field(default_factory=list)

    @property
    def recognised(self) -> dict[str, tuple[str, ...]]:
        roles: dict[str, tuple[str, ...]] = {}
        for role, headings, _ in self.uses:
            roles[role] = tuple(dict.fromkeys([*roles.get(role, ()), *headings]))
        return roles

    def lines(self) -> list[str]:
        used = [f"{kind or role} = {' + '.join(headings)}" for role, headings, kind in self.uses]
        if missing := [role for role in ("id", "name", "country") if role not in self.recognised]:
            used.append(f"none found for {', '.join(missing)}")
        return [f"Columns: {'; '.join(used)}", *self.unused_lines(), *self.remarks()]

    def unused_lines(self) -> list[str]:
        return [f"Columns that are kept but not used: {'; '.join(self.unused)}"] if self.unused else []

    def remarks(self) -> list[str]:
        """Tell of all but the columns."""
        lines = [f"Read as {self.encoding}, which gives {self.example[:60]!r}"] if self.example else []
        by_reason: dict[str, list[PassedRow]] = defaultdict(list)
        for row in self.rows:
            by_reason[row.reason].append(row)
        for reason, rows in by_reason.items():
            shown = [f"{self.where(row)} {quoted(row.cells)}" for row in rows[:_QUOTED_ROWS]]
            more = [f"and {len(rows) - len(shown):,} more"] if len(rows) > len(shown) else []
            lines.append(f"Passed over, as rows {_ROWS[reason]}: {'; '.join([*shown, *more])}")
        return lines + [f"Left out, since {self.cause(table)}: {describe(table)}" for table in self.tables]

    def where(self, row: PassedRow) -> str:
        return where(row.number, row.sheet if self.has_sheets else "")

    def cause(self, table: PassedTable) -> str:
        return _SHEETS[table.reason].format(self.required)


class UnreadError(GeocordonError):
    """The file cannot be used as it is read. `names` are the columns, sheets and rows to map or waive."""

    def __init__(self, message: str, account: Account, names: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.account, self.names = account, names


def where(number: int, sheet: str) -> str:
    return f"row {number} of sheet {sheet}" if sheet else f"row {number}"


def describe(table: PassedTable) -> str:
    rows = f"row {table.first}" if table.first == table.last else f"rows {table.first} to {table.last}"
    return f"{table.name!r}, {rows}, which starts {quoted(table.opening)}"


def quoted(cells: list[str]) -> str:
    text = " | ".join(filter(None, cells))
    return repr(text if len(text) <= _QUOTED_CHARACTERS else text[: _QUOTED_CHARACTERS - 1] + "…")
