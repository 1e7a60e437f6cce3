"""Declarations from a user's table, and that table with the answers."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents import ACTIONS
from geocordon.gis.incidents.standing import EXEMPT
from geocordon.gis.language import _
from geocordon.gis.matching.lines import COLUMNS, Declaration, Match
from geocordon.gis.matching.verdicts import HOLD
from geocordon.gis.progress import Progress, silent
from geocordon.gis.resolver import Verifier
from geocordon.gis.tables import FIRM, NamedColumns, Table, read_table, write_table
from geocordon.gis.zones import VERDICTS

_ROLES = ("products", "id", "hs_code", "date", "origin")  # in the order of a Declaration's fields


class Declared(NamedTuple):
    table: Table
    lines: list[Declaration]

    def write(self, path: Path | str, matches: Sequence[Match]) -> int:
        return write_table(path, *self.table.extended(COLUMNS, (each.cells() for each in matches)))


def read_declarations(
    database: Database,
    path: Path | str,
    columns: NamedColumns | None = None,
    encoding: str | None = None,
    country: str = "",
    progress: Progress = silent,
) -> Declared:
    """`country` is for the rows that have none."""
    verify = partial(Verifier(database).verify_many, progress=progress)
    table = read_table(path, columns, encoding=encoding, required=FIRM, verify=verify, offices=False)
    if not table.roles.keys() & {"name", "id"}:
        error = GeocordonError(_("{path} has no column of makers' names or ids; say which it is", path=path))
        error.add_note(_("Pass --column {required}=HEADING", required="name"))
        raise error
    read = {at for role, positions in table.roles.items() if role != "counter" for at in positions}
    others = [(at, heading) for at, heading in enumerate(table.columns) if at not in read]
    references = [
        "; ".join(
            [
                f"{Path(path).name}, {table.where(number)}",
                *(f"{heading}: {row[at]}" for at, heading in others if row[at]),
            ]
        )
        for number, row in enumerate(table.rows)
    ]
    cells = zip(table.values("name"), table.addresses(), *map(table.values, _ROLES), references, strict=True)
    return Declared(
        table,
        [Declaration(name, address, typed or country, *rest) for name, (address, typed), *rest in cells],
    )


def action_counts(matches: Sequence[Match]) -> dict[str, int]:
    """Return how many lines got each action that any did, the gravest first. Those that pass have none."""
    counts = Counter(each.ruling.action for each in matches)
    return {
        action: counts[action] for action in (ACTIONS[0], HOLD, *ACTIONS[1:], EXEMPT, "") if counts[action]
    }


def verdict_counts(matches: Sequence[Match]) -> dict[str, int]:
    return {verdict: sum(each.ruling.verdict == verdict for each in matches) for verdict in VERDICTS}
