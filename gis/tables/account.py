"""The account of a reading: which columns were used for what, and what was passed over and why."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import N_, _

_QUOTED_ROWS = 5
_QUOTED_CHARACTERS = 80
_ROWS = {
    "title": N_("above the header"),
    "header": N_("that are another header"),
    "total": N_("of totals"),
    "note": N_("of notes"),
}
_SHEETS = {
    "hidden": N_("it is hidden"),
    "unknown": N_("it has no {role} column"),
    "waived": N_("you said so"),
}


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
        for role, headings, _kind in self.uses:
            roles[role] = tuple(dict.fromkeys([*roles.get(role, ()), *headings]))
        return roles

    def lines(self) -> list[str]:
        used = [f"{kind or role} = {' + '.join(headings)}" for role, headings, kind in self.uses]
        if missing := [role for role in ("id", "name", "country") if role not in self.recognised]:
            used.append(_("none found for {missing}", missing=", ".join(missing)))
        return [_("Columns: {used}", used="; ".join(used)), *self.unused_lines(), *self.remarks()]

    def unused_lines(self) -> list[str]:
        return (
            [_("Columns that are kept but not used: {unused}", unused="; ".join(self.unused))]
            if self.unused
            else []
        )

    def remarks(self) -> list[str]:
        """Tell of all but the columns."""
        lines = (
            [
                _(
                    "Read as {encoding}, which gives {example!r}",
                    encoding=self.encoding,
                    example=self.example[:60],
                )
            ]
            if self.example
            else []
        )
        by_reason: dict[str, list[PassedRow]] = defaultdict(list)
        for row in self.rows:
            by_reason[row.reason].append(row)
        for reason, rows in by_reason.items():
            shown = [f"{self.where(row)} {quoted(row.cells)}" for row in rows[:_QUOTED_ROWS]]
            more = [_("and {count:,} more", count=len(rows) - len(shown))] if len(rows) > len(shown) else []
            lines.append(
                _(
                    "Passed over, as rows {kind}: {rows}",
                    kind=_(_ROWS[reason]),
                    rows="; ".join([*shown, *more]),
                )
            )
        return lines + [
            _("Left out, since {table}: {other_table}", table=self.cause(table), other_table=describe(table))
            for table in self.tables
        ]

    def where(self, row: PassedRow) -> str:
        return where(row.number, row.sheet if self.has_sheets else "")

    def cause(self, table: PassedTable) -> str:
        return _(_SHEETS[table.reason], role=self.required)


class UnreadError(GeocordonError):
    """The file cannot be used as it is read. `names` are the columns, sheets and rows to map or waive."""

    def __init__(self, message: str, account: Account, names: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.account, self.names = account, names


def where(number: int, sheet: str) -> str:
    """English in every language, since a row is waived by this name, and checks are recorded under it."""
    return f"row {number} of sheet {sheet}" if sheet else f"row {number}"


def describe(table: PassedTable) -> str:
    rows = (
        _("row {first}", first=table.first)
        if table.first == table.last
        else _("rows {first} to {last}", first=table.first, last=table.last)
    )
    return _(
        "{name!r}, {rows}, which starts {opening}", name=table.name, rows=rows, opening=quoted(table.opening)
    )


def quoted(cells: list[str]) -> str:
    text = " | ".join(filter(None, cells))
    return repr(text if len(text) <= _QUOTED_CHARACTERS else text[: _QUOTED_CHARACTERS - 1] + "…")
