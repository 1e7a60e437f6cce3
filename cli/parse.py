"""`geocordon parse`."""

import json
from pathlib import Path

import click

from geocordon.cli.columns import column_options, echo_account
from geocordon.cli.country import country_option
from geocordon.cli.progress import ProgressBar
from geocordon.cli.terminal import echo_table
from geocordon.gis.parsing import COLUMNS, as_row, parse_address, parse_addresses


@click.command()
@click.argument("address", required=False)
@country_option("A code or a name. With --input, for the rows that have none.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--input", "source", type=click.Path(path_type=Path), help="A table of addresses.")
@click.option("--output", type=click.Path(path_type=Path), help="The table to write: .csv, .xlsx or .json.")
@column_options
def parse(
    address: str | None,
    country: str,
    as_json: bool,
    source: Path | None,
    output: Path | None,
    columns: dict[str, list[str]],
    encoding: str | None,
) -> None:
    """Split one ADDRESS, or each row of a table, into its components."""
    if address is not None and not (source or output):
        parsed = parse_address(address, country)
        if as_json:
            click.echo(json.dumps(parsed._asdict(), ensure_ascii=False, indent=2))
        else:
            rows = [(field, typed, parsed.standard.get(field)) for field, typed in parsed.typed.items()]
            echo_table(("Field", "As typed", "Standard"), rows, "No components were found.")
    elif source and output and address is None and not as_json:
        _parse_table(source, output, country, columns, encoding)
    else:
        raise click.UsageError("give an ADDRESS, or else --input and --output without --json")


def _parse_table(
    source: Path, output: Path, country: str, columns: dict[str, list[str]], encoding: str | None
) -> None:
    from geocordon.gis.tables import check_output, read_table, write_table

    check_output(output)
    table = read_table(source, columns, encoding=encoding)
    addresses = [(address, typed or country) for address, typed in table.addresses()]
    written = write_table(
        output, *table.extended(COLUMNS, map(as_row, parse_addresses(addresses, ProgressBar())))
    )
    echo_account(table.account)
    click.echo(f"Wrote {written:,} rows to {output}")
