"""geocordon quality: report on the addresses of a register."""

from pathlib import Path

import click

from geocordon.cli.register import registers_option
from geocordon.cli.terminal import echo_table


@click.group(invoke_without_command=True)
@registers_option
@click.option(
    "--output", type=click.Path(path_type=Path), help="Also write the full report as an .html page."
)
@click.option("--to-mend", type=click.Path(path_type=Path), help="Write the addresses worth mending here.")
@click.pass_context
def quality(
    context: click.Context, registers: tuple[str, ...], output: Path | None, to_mend: Path | None
) -> None:
    """Report on the quality of registered addresses, by country."""
    if context.invoked_subcommand:
        return
    from geocordon.gis.database import connect
    from geocordon.gis.quality import assess, write_faulty, write_html

    report = assess(connect(), registers)
    if output:
        write_html(report, output)
    if to_mend:
        write_faulty(report.to_mend, to_mend)
    echo_table(*report.table())
    click.echo(f"Addresses worth mending: {len(report.to_mend):,}")
    for path in filter(None, (output, to_mend)):
        click.echo(f"Wrote {path}")


@quality.command()
@click.argument("value", type=float, required=False)
@click.option("--country", metavar="C", help="Only for this country.")
@click.option("--reset", is_flag=True, help="Forget the threshold that was set.")
def threshold(value: float | None, country: str | None, reset: bool) -> None:
    """Accept addresses by their quality score instead: set its threshold to VALUE, from 0 to 1."""
    from geocordon.gis.database import connect
    from geocordon.gis.quality import get_thresholds, set_threshold

    if reset and value is not None:
        raise click.UsageError("give a value or --reset, not both")
    database = connect()
    if reset or value is not None:
        set_threshold(database, value, country)
    now = get_thresholds(database)
    echo_table(
        ("country", "threshold"),
        [*now.by_country.items(), ("default", "none" if now.default is None else now.default)],
    )
