"""A user's table, with what its columns mean."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from geocordon.data.countries import country_code
from geocordon.data.folding import fold
from geocordon.gis.tables.account import Account, where
from geocordon.gis.tables.roles import ADDRESS_PARTS, FACTS

Roles = dict[str, tuple[int, ...]]

_BLANKS = frozenset(FACTS["blanks"])
_NOT_STATES = frozenset(FACTS["not_states"])
_LINE_BREAK = re.compile(r"[ ,]*[\n\r\v\u2028][\s,]*")


@dataclass(eq=False)
class Layout:
    """Which cells of a row describe one site."""

    roles: Roles
    kind: str = ""  # plant or office, if the headings tell them apart
    translations: tuple[int, ...] = ()  # the address in other languages, read where its own cell is empty
    is_named: bool = False  # the user has said which columns make the address
    of_others: tuple[int, ...] = ()  # the columns of exporters, importers and agents
    sheet: str = ""

    def value(self, row: list[str], role: str) -> str:
        return "; ".join(self.cells(row, role))

    def cells(self, row: list[str], role: str) -> list[str]:
        return filled(row, self.roles.get(role, ()))

    def country(self, row: list[str]) -> str:
        cells = self.cells(row, "country")
        return cells[0] if len(cells) == 1 else max(cells, key=is_country, default="")

    def address(self, row: list[str]) -> str:
        whole = ", ".join(self.cells(row, "address") or filled(row, self.translations)[:1])
        if self._has_parts:
            whole = self._with_parts(whole, row)
        return whole if whole.isprintable() else _LINE_BREAK.sub(", ", whole)

    @cached_property
    def address_columns(self) -> tuple[int, ...]:
        own = (at for role in ("address", *ADDRESS_PARTS) for at in self.roles.get(role, ()))
        return (*own, *self.translations)

    @cached_property
    def _has_parts(self) -> bool:
        return any(part in self.roles for part in ADDRESS_PARTS)

    def _with_parts(self, whole: str, row: list[str]) -> str:
        """Join an address column and separate parts, writing once what both say."""
        street, district, city, state, postcode = (self.cells(row, part) for part in ADDRESS_PARTS)
        areas = [*district, *city, *(name for name in state if name.lower() not in _NOT_STATES)]
        if street and (areas or not whole):
            parts = ", ".join([*street, *areas, *postcode])
            return ", ".join([parts, *_not_in(parts, whole.split(","))])
        folded = fold(whole)
        street, postcode = (
            [cell for cell in cells if fold(cell) not in folded] for cells in (street, postcode)
        )
        return ", ".join(filter(None, [whole, *street, *_not_in(whole, areas), *postcode]))


@dataclass
class Table:
    """Every cell is text, and every row is as wide as `columns`.

    A row of the file that gives several addresses is here once for each of them, plants first.
    """

    columns: tuple[str, ...] = ()
    rows: list[list[str]] = field(default_factory=list)
    row_numbers: list[int] = field(default_factory=list)  # as a spreadsheet shows them
    layouts: list[Layout] = field(default_factory=list)  # of each row
    roles: Roles = field(default_factory=dict)  # of all layouts together
    account: Account = field(default_factory=Account)

    @property
    def remarks(self) -> list[str]:
        return self.account.remarks()

    def recognised(self) -> dict[str, tuple[str, ...]]:
        return self.account.recognised

    def where(self, index: int) -> str:
        """Say where in the file a row is."""
        return where(self.row_numbers[index], self.layouts[index].sheet if self.account.has_sheets else "")

    def column(self, heading: str) -> list[str]:
        """Return the cells under a heading, or empty ones if there is no such column."""
        for position, column in enumerate(self.columns):
            if fold(column) == fold(heading):
                return [row[position] for row in self.rows]
        return [""] * len(self.rows)

    def values(self, role: str) -> list[str]:
        return [layout.value(row, role) for layout, row in zip(self.layouts, self.rows, strict=True)]

    def addresses(self) -> list[tuple[str, str]]:
        """Return each row's address, put together from its columns, and its country as typed."""
        return [
            (layout.address(row), layout.country(row))
            for layout, row in zip(self.layouts, self.rows, strict=True)
        ]

    def extended(
        self, columns: Sequence[str], rows: Iterable[Sequence[object]]
    ) -> tuple[list[str], Iterator[list[object]]]:
        """Return these columns and rows with outputs after them, ready for `write_table`."""
        if self.account.has_several_sites:
            sources = (self.columns[layout.address_columns[0]] for layout in self.layouts)
            columns = ("address_column", *columns)
            rows = ([source, *row] for source, row in zip(sources, rows, strict=True))
        outputs = {column.lower() for column in columns}
        taken = outputs | {column.lower() for column in self.columns}
        headings = []
        for heading in self.columns:
            if heading.lower() in outputs:
                while heading.lower() in taken:
                    heading = f"input_{heading}"
            headings.append(heading)
        return [*headings, *columns], ([*row, *more] for row, more in zip(self.rows, rows, strict=True))


def filled(row: list[str], positions: Iterable[int]) -> list[str]:
    return [cell for at in positions if (cell := row[at]) and cell.lower() not in _BLANKS]


def _not_in(address: str, parts: list[str]) -> list[str]:
    """Compare whole parts: the state Shandong is not said by a Shandong Road."""
    said = {"", *map(fold, address.split(","))}
    return [part.strip() for part in parts if fold(part) not in said]


@lru_cache(maxsize=4096)
def is_country(text: str) -> bool:
    return country_code(text) is not None
