"""`geocordon incident same-site`."""

from pathlib import Path

import click

from geocordon.cli.progress import ProgressBar
from geocordon.cli.terminal import echo_table
from geocordon.gis import incidents
from geocordon.gis.database import connect
from geocordon.gis.tables import check_output, write_table

_SHOWN = 50


@click.command("same-site")
@click.argument("name")
@click.option("--draft", is_flag=True, help="Use the draft's list, not the latest issued.")
@click.option("--output", type=click.Path(path_type=Path), help="Write them all here: .csv, .xlsx or .json.")
def same_site(name: str, draft: bool, output: Path | None) -> None:
    """List firms at the site of a listed firm under another name."""
    from geocordon.gis.matching import Firm, same_site_firms

    if output:
        check_output(output)
    database = connect()
    read = (
        incidents.preview if draft or not incidents.get_incident(database, name).version else incidents.issued
    )
    found = same_site_firms(database, read(database, name), ProgressBar())
    if output:
        columns = [
            *Firm._fields,
            "action",
            *(f"listed_{field}" for field in (*Firm._fields, "action")),
            "score",
        ]
        write_table(
            output, columns, ([*x.firm, x.action, *x.listed, x.listed_action, x.score] for x in found)
        )
    elif found:
        rows = [
            (str(x.firm), x.action or "NOT LISTED", str(x.listed), x.listed_action, x.score, x.firm.address)
            for x in found[:_SHOWN]
        ]
        echo_table(("firm", "action", "at the site of", "its action", "score", "address"), rows)
    click.echo(
        f"Firms at the site of a listed firm under another name: {len(found):,}, "
        f"of which not on the list: {sum(not each.on_list for each in found):,}"
    )
    if output or len(found) > _SHOWN:
        click.echo(f"Wrote {output}" if output else "--output FILE writes them all.")
