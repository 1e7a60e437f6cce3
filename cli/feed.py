"""geocordon feed"""

from pathlib import Path

import click


@click.command()
@click.option("--output", type=click.Path(path_type=Path), required=True, help="A .csv, .xlsx or .json file.")
@click.option("--since", metavar="FEED", help="Only the changes since the feed with this id.")
def feed(output: Path, since: str | None) -> None:
    """Write all that is in force, for customs: a row for each firm, measure and product code."""
    from geocordon.gis.database import connect
    from geocordon.gis.exports import export_feed
    from geocordon.gis.tables import check_output

    check_output(output)
    name, rows = export_feed(connect(), output, since)
    click.echo(f"Wrote {output}. Rows: {rows:,}\nFeed: {name}")
