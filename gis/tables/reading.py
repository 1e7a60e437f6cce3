"""Reading a user's table, so that every row, column and sheet is either used or accounted for."""

import re
import shlex
from dataclasses import replace
from itertools import chain, filterfalse
from pathlib import Path

from geocordon.data.folding import fold
from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import _
from geocordon.gis.tables import leftovers, limits
from geocordon.gis.tables.account import PassedRow, PassedTable, UnreadError, Use, describe, quoted, where
from geocordon.gis.tables.blocks import Block, Headers, is_value
from geocordon.gis.tables.formats import read_sheets
from geocordon.gis.tables.layouts import lay_out
from geocordon.gis.tables.leftovers import FINDINGS, Finding, Leftover, Verify
from geocordon.gis.tables.roles import FACTS, IGNORE, OF_SITES, ROLES, NamedColumns, listed, roles_for
from geocordon.gis.tables.sheet import Sheet
from geocordon.gis.tables.table import Layout, Table, filled, is_country

_TOTALS, _DITTOS, _NOTE = frozenset(FACTS["totals"]), frozenset(FACTS["dittos"]), re.compile(FACTS["note"])


def read_table(
    path: Path | str,
    columns: NamedColumns | None = None,
    *,
    encoding: str | None = None,
    required: str | None = "address",
    verify: Verify | None = None,
    offices: bool = True,
) -> Table:
    """Read CSV, TSV, XLSX, XLS, ODS, JSON or Parquet. Sheets without the `required` role are left out.

    FIRM requires a name, an id or an address.
    With `verify`, which is a Verifier's `verify_many`, addresses among what is left out stop the reading.
    Without `offices`, a row's office is read only if it has no plant.
    """
    try:
        reader = _Reader(columns or {}, required, offices)
        table = reader.read(Path(path), encoding)
    except OSError as error:
        raise GeocordonError(
            _("cannot read {path}: {strerror}", path=path, strerror=error.strerror)
        ) from error
    except UnicodeError as error:
        raise GeocordonError(
            _("cannot read {path}: it is in another encoding ({error})", path=path, error=error)
        ) from error
    except GeocordonError as error:
        error.args = (_("cannot read {path}: {error}", path=path, error=error),)
        raise
    if findings := reader.findings(verify):
        raise _stop(path, findings, table)
    return table


def _stop(path: Path | str, findings: list[Finding], table: Table) -> UnreadError:
    causes = "; ".join(_(FINDINGS[each.kind], **each._asdict()) for each in findings[:5])
    more = _("; and {count:,} more", count=len(findings) - 5) if findings[5:] else ""
    message = _(
        "firms in {path} could be missed: {causes}{more}. Say what each holds, or leave it out",
        path=path,
        causes=causes,
        more=more,
    )
    error = UnreadError(message, table.account, tuple(each.name for each in findings))
    ignores = " ".join(f"--ignore {shlex.quote(name)}" for name in error.names[:5])
    error.add_note(
        _(
            "Pass --column ROLE=HEADING, with a role such as plant, office, address or city; or {ignores}",
            ignores=ignores,
        )
    )
    return error


class _Reader:
    def __init__(self, named: NamedColumns, required: str | None, offices: bool) -> None:
        for role in named.keys() - {*ROLES, IGNORE}:
            raise GeocordonError(
                _(
                    "a column cannot have the role {role!r}; the roles are {roles}",
                    role=role,
                    roles=", ".join(ROLES),
                )
            )
        self.named, self.required, self.offices = named, required, offices
        self.waived = set(map(fold, listed(named.get(IGNORE, ()))))
        self.headers = Headers(named, required)
        self.table = Table()
        self.account = self.table.account
        self.account.required = required
        self.known: dict[tuple[str, ...], list[Layout]] = {}  # by headings
        self.layouts: list[Layout] = []
        self.last_headings: list[str] = []
        self.unused: dict[int, list[int]] = {}  # by column, the rows whose cell was not used
        self.last_rows: list[int] = []  # of each block
        self.seen: set[str] = set()  # the folded names of all columns, sheets and passed rows
        self.unread: list[Leftover] = []
        self.hidden: list[Finding] = []

    def read(self, path: Path, encoding: str | None) -> Table:
        table, account = self.table, self.account
        sheets, encoding = read_sheets(path, encoding, self.headers.rate)
        for count, sheet in enumerate(sheets):
            account.has_sheets = count > 0
            self.seen.add(fold(sheet.name))
            for number, block in enumerate(self.headers.blocks(sheet)):
                self.add_block(sheet, block, is_first=not number)
        self.check_named()
        for row in table.rows:
            if missing := len(table.columns) - len(row):
                row += [""] * missing
        if encoding and not encoding.lower().startswith("utf"):
            cells = chain(chain.from_iterable(table.rows), table.columns)
            account.encoding, account.example = encoding, next(filterfalse(str.isascii, cells), "")
        self.note_uses()
        return table

    def check_named(self) -> None:
        account = self.account
        self.seen.update(fold(where(row.number, sheet)) for row in account.rows for sheet in ("", row.sheet))
        self.seen.update(fold(self.table.where(index)) for index in self.last_rows)
        found = ", ".join(repr(heading[:30]) for heading in account.headings[:20])
        for name in chain.from_iterable(map(listed, self.named.values())):
            if fold(name) not in self.seen:
                raise UnreadError(
                    _("it has no column {name!r} among {found}", name=name, found=found), account
                )
        if self.layouts:
            return
        if not account.tables:
            raise GeocordonError(_("it is empty"))
        error = UnreadError(
            _(
                "it has no {required} column among {found}; say which it is",
                required=self.required,
                found=found,
            ),
            account,
        )
        error.add_note(_("Pass --column {required}=HEADING", required=roles_for(self.required or "")[0]))
        if not self.hidden:
            raise error

    def add_block(self, sheet: Sheet, block: Block, is_first: bool) -> None:
        name = sheet.name if is_first else where(block.number, sheet.name)
        if not block.headings and self.continues(block):
            block.headings = self.last_headings
        elif not is_first and self.layouts:
            self.account.rows.append(PassedRow("header", sheet.name, block.number, block.headings))
        shown = block.headings or max(
            (row for _, row in block.rows[:30]), key=lambda row: sum(map(bool, row))
        )
        limits.check(len(shown), limits.MAX_COLUMNS, _("columns"))
        names = _unique(shown)
        self.seen.update(map(fold, [name, *shown, *names]))
        self.account.headings = list(dict.fromkeys([*self.account.headings, *names]))
        if (headings := tuple(block.headings)) not in self.known:
            self.known[headings] = lay_out(headings, names[: len(headings)], self.named)
        layouts = self.known[headings]
        is_usable = not self.required or any(role in layouts[0].roles for role in roles_for(self.required))
        if name and self.waived & {fold(name), fold(sheet.name) or None}:
            self.leave_out("waived", name, block)
        elif not is_usable:
            self.leave_out("unknown", name or where(block.number, ""), block)
            self.unread += leftovers.unused_table(self.account.tables[-1].name, [*block.above, *block.rows])
        elif sheet.hidden:
            self.leave_out("hidden", name, block)
            if block.rows and self.required:
                self.hidden.append(Finding("hidden", sheet.name, describe(self.account.tables[-1])))
        else:
            self.account.rows += [PassedRow("title", sheet.name, *row) for row in block.above]
            self.add_rows(sheet.name, block, names, layouts if self.required in OF_SITES else layouts[:1])

    def continues(self, block: Block) -> bool:
        """A sheet with no header goes on from the last table, if its width and its countries agree."""
        if not self.last_headings or any(len(row) != len(self.last_headings) for _, row in block.rows):
            return False
        layout = self.known[tuple(self.last_headings)][0]
        return all(is_country(layout.country(row)) for _, row in block.rows[:10])

    def leave_out(self, reason: str, name: str, block: Block) -> None:
        rows = [*block.above, *([(block.number, block.headings)] if block.headings else ()), *block.rows]
        self.account.tables.append(PassedTable(reason, name, rows[0][0], rows[-1][0], rows[0][1]))

    def add_rows(self, sheet: str, block: Block, names: list[str], layouts: list[Layout]) -> None:
        table, width = self.table, len(names)
        positions = self.place_columns(names)
        in_order = positions == list(range(width))
        layouts = [_moved(layout, positions, sheet) for layout in layouts]
        self.layouts += layouts
        self.last_headings = block.headings
        address_columns = [at for layout in layouts for at in layout.address_columns]
        start = len(table.rows)
        for number, row in block.rows:
            if len(row) != width:
                row = _fitted(row, width, where(number, sheet))
            if not in_order:
                cells = dict(zip(positions, row, strict=True))
                row = [cells.get(position, "") for position in range(len(table.columns))]
            has_no_address = address_columns and not any(map(row.__getitem__, address_columns))
            if has_no_address and (reason := _not_data(row, layouts)):
                self.account.rows.append(PassedRow(reason, sheet, number, row))
                continue
            for layout in layouts if len(layouts) == 1 else self.sites_of(row, layouts):
                table.rows.append(row)
                table.row_numbers.append(number)
                table.layouts.append(layout)
        limits.check_shape(len(table.rows), len(table.columns))
        indexes = range(start, len(table.rows))
        self.last_rows += indexes[-1:]
        used = {at for layout in layouts for found in layout.roles.values() for at in found}
        for at in (at for at in positions if at not in used):
            if cells_left := [index for index in indexes if table.rows[index][at]]:
                self.unused.setdefault(at, []).extend(cells_left)

    def sites_of(self, row: list[str], layouts: list[Layout]) -> list[Layout]:
        """Return a layout for each address of the row, and for each of its firms that has none."""
        self.account.has_several_sites = True
        firms: dict[tuple[str, str], dict[str, Layout]] = {}
        for layout in layouts:
            sites = firms.setdefault((layout.value(row, "id"), layout.value(row, "name")), {})
            address = layout.address(row)
            is_wanted = self.offices or layout.kind != "office" or not any(sites)
            if is_wanted and address.lower() not in _DITTOS:
                sites.setdefault(fold(address), layout)
        chosen = [
            layout
            for firm, sites in firms.items()
            for address, layout in sites.items()
            if address or (any(firm) and not any(sites))
        ]
        return chosen or layouts[:1]

    def place_columns(self, names: list[str]) -> list[int]:
        """Return where each of a block's columns goes in the table: under its heading, or at the end."""
        table = self.table
        free = {heading.lower(): at for at, heading in reversed(list(enumerate(table.columns)))}
        positions = []
        for name in names:
            positions.append(free.pop(name.lower(), len(table.columns)))
            if positions[-1] == len(table.columns):
                table.columns += (name,)
        table.columns = tuple(_unique(list(table.columns)))
        return positions

    def note_uses(self) -> None:
        table = self.table
        uses: dict[Use, None] = {}
        for layout in self.layouts:
            for role, positions in layout.roles.items():
                table.roles[role] = tuple(dict.fromkeys([*table.roles.get(role, ()), *positions]))
                if role != "registered_id" or positions != layout.roles.get("id"):
                    kind = layout.kind if role == "address" else ""
                    uses[Use(role, tuple(table.columns[at] for at in positions), kind)] = None
        self.account.uses = sorted(uses, key=lambda use: ROLES.index(use.role))
        self.account.unused = [table.columns[at] for at in sorted(self.unused)]

    def findings(self, verify: Verify | None) -> list[Finding]:
        """Return what has been left out, is not waived, and could hold a firm's address."""
        if not verify or not self.layouts:
            return self.hidden
        table, account = self.table, self.account
        rows = [
            (account.where(row), row)
            for row in account.rows
            if row.reason in ("title", "note") and fold(where(row.number, "")) not in self.waived
        ]
        theirs = {at for layout in self.layouts for at in layout.of_others}  # known not to be the maker's
        used = {at for positions in table.roles.values() for at in positions}
        unread = [
            *leftovers.unused_columns(
                table, {at: rows for at, rows in self.unused.items() if at not in theirs}
            ),
            *leftovers.unused_headings(name for at, name in enumerate(table.columns) if at not in used),
            *leftovers.joined_columns(table, self.layouts),
            *leftovers.last_rows(table, self.last_rows),
            *self.unread,
            *leftovers.passed_rows(rows),
        ]
        usual = table.layouts[0].country(table.rows[0]) if table.rows else ""
        unread = [each for each in unread if fold(each.name) not in self.waived]
        return [*self.hidden, *leftovers.find_addresses(unread, verify, usual)]


def _moved(layout: Layout, positions: list[int], sheet: str) -> Layout:
    roles = {role: tuple(positions[at] for at in found) for role, found in layout.roles.items()}
    translations, of_others = (
        tuple(positions[at] for at in found) for found in (layout.translations, layout.of_others)
    )
    return replace(layout, roles=roles, translations=translations, of_others=of_others, sheet=sheet)


def _unique(headings: list[str]) -> list[str]:
    unique: dict[str, None] = {}
    for number, heading in enumerate(headings, 1):
        heading = " ".join(heading.split()) or f"column {number}"
        while heading in unique:
            heading += f" {number}"
        unique[heading] = None
    return list(unique)


def _fitted(row: list[str], width: int, place: str) -> list[str]:
    if width == 1:  # a plain list of addresses, whose commas are its own
        return [", ".join(filter(None, row))]
    if any(row[width:]):
        raise GeocordonError(
            _(
                "{place} has {count} cells but the header has {width}: {row}; put quotes around the cell"
                " that holds a separator",
                place=place,
                count=len(row),
                width=width,
                row=quoted(row),
            )
        )
    return row[:width] + [""] * (width - len(row))


def _not_data(row: list[str], layouts: list[Layout]) -> str | None:
    """Name the kind of a row that has nothing in its address columns, unless it could be a firm."""
    first, *rest = filled(row, range(len(row))) or [""]
    if first.lower().rstrip(": ") in _TOTALS and all(cell[0].isdigit() for cell in rest):
        return "total"
    if rest or (is_value(first) and not is_country(first)):
        return None
    is_name = any(layout.value(row, "name") for layout in layouts)
    is_id = " " not in first and any(layout.value(row, "id") for layout in layouts)
    return None if (is_name or is_id) and not _NOTE.search(first.lower()) else "note"
