"""`geocordon match`."""

from pathlib import Path

import click

from geocordon.cli.columns import column_options, echo_account
from geocordon.cli.country import country_option
from geocordon.cli.progress import ProgressBar
from geocordon.cli.register import registers_option
from geocordon.gis.gc_pause import collector_paused
from geocordon.gis.language import _
from geocordon.gis.terms import term


@click.command()
@click.option(
    "--input",
    "source",
    type=click.Path(path_type=Path),
    required=True,
    help="A table of declarations: the maker's id, or name and address; product, HS code, date, origin.",
)
@click.option(
    "--output",
    type=click.Path(path_type=Path),
    required=True,
    help="The table to write: .csv, .xlsx or .json.",
)
@click.option(
    "--incident", multiple=True, metavar="NAME", help="Judge by these incidents alone, and record nothing."
)
@click.option("--no-record", is_flag=True, help="Leave this trial out of the record of checks.")
@registers_option
@country_option("A code or a name, for the rows that have none.")
@column_options
@collector_paused(is_last_work=True)
def match(
    source: Path,
    output: Path,
    incident: tuple[str, ...],
    no_record: bool,
    registers: tuple[str, ...],
    country: str,
    columns: dict[str, list[str]],
    encoding: str | None,
) -> None:
    """Check import declarations against all the measures in force."""
    from geocordon.gis.database import connect
    from geocordon.gis.matching import Border, read_declarations, record_checks
    from geocordon.gis.matching.files import action_counts, verdict_counts
    from geocordon.gis.tables import check_output

    check_output(output)
    database = connect()
    declared = read_declarations(database, source, columns, encoding, country)
    border = Border(database, registers, incident)
    matches = border.check(declared.lines, ProgressBar())
    written = declared.write(output, matches)
    if border.is_whole and not no_record:
        record_checks(database, declared.lines, matches)
    echo_account(declared.table.account)
    click.echo(
        _(
            "Matched {count:,} of {written:,} lines",
            count=sum(each.firm is not None for each in matches),
            written=written,
        )
    )
    click.echo(", ".join(f"{count:,} {term(verdict)}" for verdict, count in verdict_counts(matches).items()))
    click.echo(
        ", ".join(f"{count:,} {term(action or 'pass')}" for action, count in action_counts(matches).items())
    )
    if flagged := sum(bool(each.flags) for each in matches):
        click.echo(_("{flagged:,} flagged: see flags and match_note", flagged=flagged))
    if not border.enforcement().incidents:
        click.echo(
            _("No incident has been issued, so no measure is in force. --incident NAME tries a draft.")
        )
    click.echo(_("Wrote {output}", output=output))
