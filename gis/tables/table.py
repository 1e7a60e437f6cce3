"""A user's table, with what its columns mean."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

from geocordon.data.countries import country_code
from geocordon.data.folding import fold
from geocordon.gis.tables.roles import ADDRESS_PARTS, BLANKS, NOT_STATES, Roles

_LINE_BREAK = re.compile(r"[ ,]*[\n\r\v\u2028][\s,]*")


@dataclass
class Table:
    """Every cell is text, and every row is as wide as `columns`."""

    columns: tuple[str, ...]
    roles: Roles
    rows: list[list[str]] = field(default_factory=list)
    row_numbers: list[int] = field(default_factory=list)  # as a spreadsheet shows them
    sheets: list[tuple[int, str]] = field(default_factory=list)  # each one's first row in `rows`, and name
    remarks: list[str] = field(default_factory=list)  # on all that the file held besides these rows

    def recognised(self) -> dict[str, tuple[str, ...]]:
        return {role: tuple(self.columns[at] for at in positions) for role, positions in self.roles.items()}

    def where(self, index: int) -> str:
        """Say where in the file a row is."""
        place = f"row {self.row_numbers[index]}"
        if len(self.sheets) == 1:
            return place
        _, name = self.sheets[bisect_right(self.sheets, index, key=lambda sheet: sheet[0]) - 1]
        return f"{place} of sheet {name}"

    def column(self, heading: str) -> list[str]:
        """Return the cells under a heading, or empty ones if there is no such column."""
        for position, column in enumerate(self.columns):
            if fold(column) == fold(heading):
                return [row[position] for row in self.rows]
        return [""] * len(self.rows)

    def values(self, role: str) -> list[str]:
        return [self.value(row, role) for row in self.rows]

    def addresses(self) -> list[tuple[str, str]]:
        """Return each row's address, put together from its columns, and its country as typed."""
        return [(self.address(row), self.country(row)) for row in self.rows]

    def value(self, row: list[str], role: str) -> str:
        return "; ".join(self._cells(row, role))

    def country(self, row: list[str]) -> str:
        cells = self._cells(row, "country")
        return cells[0] if len(cells) == 1 else max(cells, key=_is_country, default="")

    def address(self, row: list[str]) -> str:
        whole = ", ".join(self._cells(row, "address"))
        if self._has_parts:
            whole = self._with_parts(whole, row)
        return whole if whole.isprintable() else _LINE_BREAK.sub(", ", whole)

    def extended(
        self, columns: Sequence[str], rows: Iterable[Sequence[object]]
    ) -> tuple[list[str], Iterator[list[object]]]:
        """Return these columns and rows with outputs after them, ready for `write_table`."""
        outputs = {column.lower() for column in columns}
        taken = outputs | {column.lower() for column in self.columns}
        headings = []
        for heading in self.columns:
            if heading.lower() in outputs:
                while heading.lower() in taken:
                    heading = f"input_{heading}"
            headings.append(heading)
        return [*headings, *columns], ([*row, *more] for row, more in zip(self.rows, rows, strict=True))

    @cached_property
    def _has_parts(self) -> bool:
        return any(part in self.roles for part in ADDRESS_PARTS)

    def _cells(self, row: list[str], role: str) -> list[str]:
        return [cell for at in self.roles.get(role, ()) if (cell := row[at]) and cell.lower() not in BLANKS]

    def _with_parts(self, whole: str, row: list[str]) -> str:
        """Join an address column and separate parts, writing once what both say."""
        street, district, city, state, postcode = (self._cells(row, part) for part in ADDRESS_PARTS)
        areas = [*district, *city, *(name for name in state if name.lower() not in NOT_STATES)]
        if street and (areas or not whole):
            parts = ", ".join([*street, *areas, *postcode])
            return ", ".join([parts, *_not_in(parts, whole.split(","))])
        folded = fold(whole)
        street, postcode = (
            [cell for cell in cells if fold(cell) not in folded] for cells in (street, postcode)
        )
        return ", ".join(filter(None, [whole, *street, *_not_in(whole, areas), *postcode]))


def _not_in(address: str, parts: list[str]) -> list[str]:
    """Compare whole parts: the state Shandong is not said by a Shandong Road."""
    said = {"", *map(fold, address.split(","))}
    return [part.strip() for part in parts if fold(part) not in said]


@cache
def _is_country(text: str) -> bool:
    return country_code(text) is not None
