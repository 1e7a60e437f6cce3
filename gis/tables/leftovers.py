"""Looking for addresses in what a reading has left unused. It verifies a sample of the likeliest cells."""

import heapq
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from geocordon.data.folding import fold
from geocordon.gis.language import N_
from geocordon.gis.tables.account import PassedRow, quoted, where
from geocordon.gis.tables.blocks import Numbered
from geocordon.gis.tables.table import Layout, Table, filled, is_country

if TYPE_CHECKING:
    from geocordon.gis.resolver.result import Verification

Verify = Callable[[list[tuple[str, str]]], Iterable["Verification"]]

_LOOKED_AT = 400
_VERIFIED = 16
_MOST_ROWS = 200
_LONGEST = 400
_SHORTEST_ADDRESS = 7
_NOT_A_PLACE = re.compile(r"[\W\d_]*|\S+@\S+|https?:\S+|[-.:/A-Z\d]*[-:\d][-.:/A-Z\d]*|.{1,2}(?a:(?<=\w))")
_HOUSE_NUMBER = re.compile(r"(?<![\d.])(?!(?:19|20)\d\d\b)\d+(?![\d%]|\.\d)")
_PARTS = re.compile(r"[,\d省市区县県]")

FINDINGS = {
    "column": N_("the column {name!r} is not used but holds addresses ({example})"),
    "joined": N_("the column {name!r} is read as the rest of an address but holds whole ones ({example})"),
    "sheet": N_("{name!r} has no heading that is known as an address but holds addresses ({example})"),
    "hidden": N_(
        "a hidden sheet has a column of addresses, and is read only if you make it visible ({example})"
    ),
    "row": N_("a row that was passed over holds an address ({example})"),
    "heading": N_("a heading is an address ({example}), so the firms may be in columns instead of rows"),
    "shifted": N_("a table ends with its address in another column ({example}), so a header may be missing"),
}


class Cell(NamedTuple):
    text: str
    country: str
    row: str
    beside: str = ""  # the address that was read from the same row


class Leftover(NamedTuple):
    kind: str  # a key of FINDINGS
    name: str
    cells: list[Cell]


class Finding(NamedTuple):
    kind: str
    name: str
    example: str


def unused_columns(table: Table, unused: dict[int, list[int]]) -> Iterator[Leftover]:
    """`unused` gives, by column, the rows whose cell there was not used."""
    for at, indexes in unused.items():
        cells = []
        for index in _looked_at(table, at, indexes):
            row, layout = table.rows[index], table.layouts[index]
            cells.append(Cell(row[at], layout.country(row), table.where(index), layout.address(row)))
        yield Leftover("column", table.columns[at], _sample(cells))


def unused_headings(headings: Iterable[str]) -> Iterator[Leftover]:
    for heading in filter(_HOUSE_NUMBER.search, headings):
        yield Leftover("heading", heading, _sample([Cell(heading, "", "header")]))


def joined_columns(table: Table, layouts: Iterable[Layout]) -> Iterator[Leftover]:
    """Columns such as "Address 1" and "Address 2" are joined as lines, but may each be a whole address."""
    for layout in layouts:
        lines = [*layout.roles.get("address", ()), *layout.roles.get("street", ())]
        for at in [] if layout.is_named else lines[1:]:
            own = [
                index for index, row in enumerate(table.rows) if row[at] and table.layouts[index] is layout
            ]
            rows = [(table.rows[index], table.where(index)) for index in _looked_at(table, at, own)]
            cells = [Cell(row[at], layout.country(row), place, row[lines[0]]) for row, place in rows]
            yield Leftover("joined", table.columns[at], _sample(cells))


def last_rows(table: Table, indexes: list[int]) -> Iterator[Leftover]:
    """If the columns change their order under no known header, the last row has its address elsewhere."""
    for index in _spread(indexes, _MOST_ROWS):
        row, layout = table.rows[index], table.layouts[index]
        used = {at for positions in layout.roles.values() for at in positions}
        cells = filled(row, sorted(used.difference(layout.address_columns, layout.roles.get("origin", ()))))
        cell = Cell(", ".join(cells), _country_in(row), table.where(index), layout.address(row))
        yield Leftover("shifted", cell.row, _sample([cell]))


def unused_table(name: str, rows: list[Numbered]) -> Iterator[Leftover]:
    looked_at = [(where(number, ""), row, _country_in(row)) for number, row in _spread(rows, _LOOKED_AT)]
    for at in range(max((len(row) for _, row, _ in looked_at), default=0)):
        cells = [Cell(row[at], country, place) for place, row, country in looked_at if at < len(row)]
        yield Leftover("sheet", name, _sample(cells))


def passed_rows(rows: list[tuple[str, PassedRow]]) -> Iterator[Leftover]:
    for name, row in _spread(rows, _MOST_ROWS):
        cell = Cell(", ".join(filter(None, row.cells)), _country_in(row.cells), name)
        yield Leftover("row", name, _sample([cell]))


def find_addresses(leftovers: list[Leftover], verify: Verify, usual_country: str) -> list[Finding]:
    """Return the leftovers that name places which the reading does not have."""
    asked = {
        (text, country): None
        for leftover in leftovers
        for cell in leftover.cells
        for text, country in _questions(cell, leftover.kind, usual_country)
    }
    answers = dict(zip(asked, verify(list(asked)), strict=True)) if asked else {}
    findings: dict[tuple[str, str], Finding] = {}
    for kind, name, cells in leftovers:
        graded = []
        for cell in cells:
            own, *readings = (answers[question] for question in _questions(cell, kind, usual_country))
            graded.append((max(_grade(cell, kind, found, own) for found in readings), cell))
        if not graded:
            continue
        grade, cell = max(graded, key=lambda pair: pair[0])
        # A firm's name may hold a place, so names of places count only if most cells are such.
        if grade > 1 or 2 * sum(grade for grade, _ in graded) > len(cells):
            findings.setdefault((kind, name), Finding(kind, name, f"{cell.row}: {quoted([cell.text])}"))
    return list(findings.values())


def _questions(cell: Cell, kind: str, usual_country: str) -> list[tuple[str, str]]:
    """Return the address beside the cell, then the cell itself in each country where it may be."""
    home = cell.country or (usual_country if kind == "sheet" else "")
    countries = [home, ""] if home and _HOUSE_NUMBER.search(cell.text) else [home]
    return [(cell.beside, cell.country), *((cell.text, country) for country in countries)]


def _grade(cell: Cell, kind: str, found: Verification, own: Verification) -> int:
    """Return 2 for a full address, 1 for the name of a place, and 0 for neither or for nothing new."""
    strength = _strength(cell.text, found)
    pairs = zip(_chain(found), _chain(own), strict=True)
    is_elsewhere = any(one and other and one != other for one, other in pairs)
    if kind == "joined":
        return 2 * (is_elsewhere and strength == _strength(cell.beside, own) == 2)
    if kind == "shifted":
        return 2 * (strength == 2 and (is_elsewhere or not own.level1_code))
    if kind in ("row", "heading"):
        return 2 * (strength == 2 or (strength == 1 and bool(cell.country)))
    numbers = set(_HOUSE_NUMBER.findall(cell.text)).difference(_HOUSE_NUMBER.findall(cell.beside))
    is_another_door = bool(numbers) and cell.text.isascii() == cell.beside.isascii() and strength > 1
    return strength if is_elsewhere or is_another_door or not own.level1_code else 0


def _strength(text: str, found: Verification) -> int:
    places = {fold(part.text) for part in found.components if part.level}
    if not places or found.status == "unresolved":
        return 0
    has_number = bool(_HOUSE_NUMBER.search(text))
    if has_number and (len(places) > 1 or bool(found.postcode and found.postcode in text)):
        return 2
    return int(has_number or len(places) > 1 or 2 * len("".join(places)) >= len(fold(text)))


def _chain(found: Verification) -> tuple[str, ...]:
    return found.country_code, found.level1_code, found.level2_code, found.level3_code


def _sample(cells: list[Cell]) -> list[Cell]:
    """Take the cells that look most like addresses, and others from all over."""
    distinct = {
        cell.text: cell
        for cell in cells
        if filled([cell.text], [0])
        and len(cell.text) <= _LONGEST
        and not _NOT_A_PLACE.fullmatch(cell.text)
        and fold(cell.text) not in fold(cell.beside)
        and not is_country(cell.text)
    }
    likeliest = sorted(distinct.values(), key=lambda cell: -len(_PARTS.findall(cell.text)))
    return [*likeliest[: _VERIFIED // 4], *_spread(likeliest[_VERIFIED // 4 :], _VERIFIED)]


def _looked_at(table: Table, at: int, indexes: list[int]) -> list[int]:
    """Take rows from all over, and those whose cell has most parts, since one row in thousands may matter."""

    def parts(index: int) -> tuple[int, int]:
        row = table.rows[index]
        text = row[at]
        if len(text) < _SHORTEST_ADDRESS or any(
            text in row[other] for other in table.layouts[index].address_columns if other != at
        ):
            return 0, 0
        return text.count(","), len(text)

    return sorted({*_spread(indexes, _LOOKED_AT), *heapq.nlargest(_VERIFIED, indexes, key=parts)})


def _country_in(row: list[str]) -> str:
    return next((cell for cell in reversed(row) if not cell.isdigit() and is_country(cell)), "")


def _spread[Item](items: Sequence[Item], most: int) -> Sequence[Item]:
    return items[:: -(-len(items) // most) or 1]
