"""geocordon screen"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from geocordon.cli.register import registers_option
from geocordon.cli.terminal import plain
from geocordon.cli.zone_options import read_zone, zone_options

if TYPE_CHECKING:
    from geocordon.gis.zones import Counts

output_option = click.option(
    "--output",
    type=click.Path(path_type=Path),
    required=True,
    help="A .csv, .xlsx, .json, .geojson or .gpkg list, or an .html situation report.",
)


@click.command()
@zone_options
@output_option
@click.option("--all", "include_outside", is_flag=True, help="Also write the firms that are outside.")
@registers_option
def screen(zone: dict[str, Any], output: Path, include_outside: bool, registers: tuple[str, ...]) -> None:
    """List the firms that are, or may be, in a zone. Each zone option can be repeated."""
    from geocordon.cli.progress import ProgressBar
    from geocordon.gis.database import connect
    from geocordon.gis.exports import check_export, export_screen
    from geocordon.gis.zones import describe

    check_export(output)
    database, progress = connect(), ProgressBar()
    built = read_zone(database, zone, progress)
    counts = export_screen(database, built, output, registers, include_outside, progress)
    click.echo(f"Zone: {plain(describe(built))}")
    echo_counts(counts)
    click.echo(f"Wrote {output}")


def echo_counts(counts: Counts) -> None:
    tiers = ["  likely", "  possible", "  unlocated"] if counts.undetermined else []
    for label in ("inside", "undetermined", *tiers, "outside"):
        click.echo(f"  {label:<13}{getattr(counts, label.strip()):>10,}")
    click.echo(f"  {'all sites':<13}{counts.total:>10,}")
    click.echo(f"Firms listed: {counts.firms:,}")
    if counts.flagged_outside:
        click.echo(
            "Offices, post boxes and vessels in the zone's countries, whose plant may be in the zone:"
            f" {counts.flagged_outside:,}"
        )
