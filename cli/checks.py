"""`geocordon checks`."""

from datetime import datetime
from pathlib import Path

import click

from geocordon.cli.terminal import echo_table

_SHOWN = 50
_DAY = click.DateTime(["%Y-%m-%d"])


@click.command()
@click.option("--from", "since", type=_DAY, metavar="DAY", help="The first date of the lines.")
@click.option("--until", type=_DAY, metavar="DAY", help="Their last date.")
@click.option("--now-listed", is_flag=True, help="Only lines that passed, from firms that are now listed.")
@click.option("--output", type=click.Path(path_type=Path), help="Write them all to .csv, .xlsx or .json.")
def checks(since: datetime | None, until: datetime | None, now_listed: bool, output: Path | None) -> None:
    """Show the lines that were checked at the border."""
    from geocordon.gis.database import connect
    from geocordon.gis.matching import past_checks, write_checks

    days = since and since.date(), until and until.date()
    found = past_checks(connect(), *days, now_listed=now_listed, limit=None if output else _SHOWN + 1)
    if output:
        click.echo(f"Wrote {write_checks(output, found):,} checks to {output}")
        return
    headings = ("Date", "Id", "Name", "Product", "Answer", *["Now"] * now_listed, "Reference")
    rows = [
        (
            *(each.day, each.match_id or each.id, each.name or each.match_name, each.product or each.hs_code),
            each.action or "pass",
            *[f"{each.action_now} ({each.incident_now})"] * now_listed,
            each.reference,
        )
        for each in found[:_SHOWN]
    ]
    echo_table(headings, rows, "No such line was checked.")
    if found[_SHOWN:]:
        click.echo(f"These are the last {_SHOWN}. --output FILE writes them all.")
