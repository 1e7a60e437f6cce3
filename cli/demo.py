"""geocordon demo: see the whole job done on a sample register."""

from pathlib import Path

import click


@click.command()
@click.option("--dashboard/--no-dashboard", default=True, help="Open the dashboard afterwards.")
@click.option("--port", type=click.IntRange(1, 65535), default=8501, show_default=True)
@click.option(
    "--output",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    default="demo-lists",
    show_default=True,
    help="The folder for the lists.",
)
def demo(dashboard: bool, port: int, folder: Path) -> None:
    """Screen a sample register of fictional firms against two real measures."""
    from geocordon.cli.progress import ProgressBar
    from geocordon.cli.screen import echo_counts
    from geocordon.gis.database import connect
    from geocordon.gis.demo import run_demo

    database = connect()
    report, lists = run_demo(database, folder, ProgressBar())
    click.echo(
        f"The sample register has {report.sites:,} sites of {report.manufacturers:,} fictional firms. "
        f"It is screened only with --register {report.register}."
    )
    for title, counts, path in lists:
        click.echo(f"\n{title}")
        echo_counts(counts)
        click.echo(f"Wrote {path}")
    if dashboard:
        from geocordon.dashboards.server import serve

        click.echo()
        serve(database, port=port, sample=True)
