"""`geocordon match`."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from geocordon.cli.columns import column_options
from geocordon.cli.country import country_option
from geocordon.cli.progress import ProgressBar
from geocordon.cli.register import registers_option
from geocordon.cli.terminal import plain
from geocordon.gis.errors import GeocordonError

if TYPE_CHECKING:
    from geocordon.gis.matching import Match

_COLUMNS = ("match_id", "match_score", "match_name", "match_address", "match_register", "match_note")


@click.command()
@click.option(
    "--input",
    "source",
    type=click.Path(path_type=Path),
    required=True,
    help="A table of declarations: each maker's name and address, and perhaps its country and product.",
)
@click.option(
    "--output",
    type=click.Path(path_type=Path),
    required=True,
    help="The table to write: .csv, .xlsx or .json.",
)
@click.option(
    "--incident", multiple=True, metavar="NAME", help="Also give each line's verdict under these incidents."
)
@registers_option
@country_option("A code or a name, for the rows that have none.")
@column_options
def match(
    source: Path,
    output: Path,
    incident: tuple[str, ...],
    registers: tuple[str, ...],
    country: str,
    columns: dict[str, list[str]],
    encoding: str | None,
) -> None:
    """Find the registered firm of each import declaration."""
    from geocordon.gis.database import connect
    from geocordon.gis.incidents import Ruling
    from geocordon.gis.matching import Declaration, match_declarations
    from geocordon.gis.tables import check_output, read_table, write_table

    check_output(output)
    table = read_table(source, columns, encoding=encoding)
    if "name" not in table.roles:
        raise GeocordonError(f"{source} has no column of makers' names; say which with --column name=HEADING")
    declarations = [
        Declaration(name, address, typed or country, product)
        for name, (address, typed), product in zip(
            table.values("name"), table.addresses(), table.values("products"), strict=True
        )
    ]
    matches = match_declarations(connect(), declarations, registers, incident, ProgressBar())
    added = (*_COLUMNS, *Ruling._fields) if incident else _COLUMNS
    written = write_table(output, *table.extended(added, map(_cells, matches)))
    for remark in table.remarks:
        click.echo(plain(remark))
    click.echo(f"Matched {sum(each.firm is not None for each in matches):,} of {written:,} lines")
    if verdicts := Counter(each.ruling.verdict for each in matches if each.ruling):
        click.echo(
            ", ".join(f"{verdicts[verdict]:,} {verdict}" for verdict in ("inside", "undetermined", "outside"))
        )
    click.echo(f"Wrote {output}")


def _cells(found: Match) -> list[object]:
    firm = found.firm
    key, *about = (firm.id, firm.name, firm.address, firm.register) if firm else [""] * 4
    return [key, found.score, *about, found.note, *(found.ruling or ())]
