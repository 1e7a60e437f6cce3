"""Cutting a sheet into blocks: a header, and the rows under it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, zip_longest

from geocordon.data.folding import fold
from geocordon.gis.tables import limits
from geocordon.gis.tables.roles import (
    ADDRESS_ROLES,
    IGNORE,
    OF_SITES,
    SITE_KINDS,
    NamedColumns,
    listed,
    meaning_of,
    names_a_party,
    roles_for,
)
from geocordon.gis.tables.sheet import Sheet
from geocordon.gis.tables.table import is_country

Numbered = tuple[int, list[str]]

_HEADER_WITHIN_ROWS = 30
_LONGEST_PROBE = 40
_NUMBER = re.compile(r"[A-Z]{0,3}[-\d][-\d.,/ ]*")
_TWO_DIGITS = re.compile(r"\d\d")


@dataclass
class Block:
    number: int  # of the header's first row
    headings: list[str]  # none if no header was found
    above: list[Numbered] = field(default_factory=list)
    rows: list[Numbered] = field(default_factory=list)


def is_value(cell: str) -> bool:
    """Tell whether a cell is a number or a country, which no heading is. ID and No are not countries here."""
    return bool(_NUMBER.fullmatch(cell)) or (not meaning_of(cell) and is_country(cell))


class Headers:
    """Tells headers from data, by the headings that are known and those that the user has named."""

    def __init__(self, named: NamedColumns, required: str | None) -> None:
        self._required = required
        self._named = {
            fold(heading): "address" if role in SITE_KINDS else role
            for role, headings in named.items()
            for heading in listed(headings)
            if role != IGNORE
        }

    def rate(self, row: list[str]) -> int:
        """Return how much a row looks like the header; 0 if it cannot be."""
        roles = set(self._roles(row))
        if self._required and roles.isdisjoint(roles_for(self._required)):
            return 0
        return len(roles) + (sum(map(bool, row)) > 1) or 1

    def blocks(self, sheet: Sheet) -> Iterator[Block]:
        rows = (numbered for numbered in enumerate(sheet.rows, 1) if any(numbered[1]))
        opening = list(islice(rows, _HEADER_WITHIN_ROWS))
        if not opening:
            return
        at = self._first_header(opening)
        if at is None:
            block = Block(opening[0][0], [])
        else:
            block = Block(*opening[at], above=opening[:at])
            self._join_row_above(block, block.above)
        probes, most_rows = self._probes(block), limits.MAX_ROWS
        for number, row in chain(opening if at is None else opening[at + 1 :], rows):
            if not block.rows and block.headings and self._are_one_header(block.headings, row):
                block.headings = _joined(block.headings, row)
            elif row == block.headings or (self._may_be_header(row, probes) and self._is_header(row)):
                following = Block(number, row)
                self._join_row_above(following, block.rows)
                yield block
                block = following
            else:
                block.rows.append((number, row))
                if len(block.rows) > most_rows or len(block.rows) * len(row) > limits.MAX_CELLS:
                    limits.check_shape(len(block.rows), len(row))
                continue
            probes = self._probes(block)
        yield block

    def _first_header(self, opening: list[Numbered]) -> int | None:
        ratings = [self.rate(row) for _, row in opening]
        plain = (at for at, (_, row) in enumerate(opening) if self._required and self._is_header(row))
        best = [ratings.index(max(ratings))] if max(ratings) else []
        return min([*best, *islice(plain, 1)], default=None)

    def _role(self, cell: str) -> str | None:
        if self._named and (role := self._named.get(fold(cell))):
            return role
        return meaning.role if (meaning := meaning_of(cell)) else None

    def _roles(self, row: list[str]) -> list[str]:
        return [role for cell in row[: limits.MAX_COLUMNS] if cell and (role := self._role(cell))]

    def _is_header(self, row: list[str]) -> bool:
        """Be strict, since a firm that was taken for a header would be lost."""
        roles = self._roles(row)
        if len(set(roles)) > 2:
            return sum(map(is_value, row)) < 2
        return len(set(roles)) == 2 and 2 * len(roles) >= sum(map(bool, row)) and not any(map(is_value, row))

    def _probes(self, block: Block) -> list[int]:
        """Return the columns to look at first in each row; with no address there is no second header."""
        if self._required not in OF_SITES:
            return []
        roles = {self._role(cell): at for at, cell in reversed(list(enumerate(block.headings)))}
        known = [roles[role] for role in (*ADDRESS_ROLES, "name", "country", "id") if role in roles]
        return known[:4] or [0, 1]

    def _may_be_header(self, row: list[str], probes: list[int]) -> bool:
        """A quick test that nearly all rows of data fail."""
        if probes and probes[0] < len(row):
            first = row[probes[0]]
            if len(first) > _LONGEST_PROBE or _TWO_DIGITS.search(first):
                return False
        cells = [row[at] for at in probes if at < len(row) and row[at]]
        return bool(probes) and (not cells or any(map(self._role, cells)))

    def _join_row_above(self, block: Block, rows: list[Numbered]) -> None:
        if rows and rows[-1][0] == block.number - 1 and self._are_one_header(rows[-1][1], block.headings):
            block.number, upper = rows.pop()
            block.headings = _joined(upper, block.headings)

    def _are_one_header(self, upper: list[str], lower: list[str]) -> bool:
        """Tell whether `upper` groups the headings of `lower`, as "Factory" does "Address" and "Tel"."""
        pairs = list(zip_longest(upper, lower, fillvalue=""))
        places = [
            (above, below) for above, below in pairs if below != above and self._role(below) in ADDRESS_ROLES
        ]
        has_gaps = any(below and above in ("", below) for above, below in pairs)
        return (
            bool(places)
            and (has_gaps or any(names_a_party(above) and below.isalpha() for above, below in places))
            and any(self._role(cell) or names_a_party(cell) for cell in upper[1:])
            and not any(map(is_value, [*upper, *lower]))
        )


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    """A group's heading runs on over the empty cells to its right."""
    headings, group = [], ""
    for above, below in zip_longest(upper, lower, fillvalue=""):
        is_group = bool(below) and above != below
        group = (above or group) if is_group else ""
        headings.append(f"{group} / {below}" if group else above or below)
    return headings
