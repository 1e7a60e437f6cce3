"""geocordon screen"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from geocordon.cli.register import registers_option
from geocordon.cli.terminal import padded, plain
from geocordon.cli.zone_options import read_zone, zone_options
from geocordon.gis.language import _
from geocordon.gis.terms import term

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
    click.echo(_("Zone: {built}", built=plain(describe(built))))
    echo_counts(counts)
    click.echo(_("Wrote {output}", output=output))


def echo_counts(counts: Counts) -> None:
    tiers = ["  likely", "  possible", "  unlocated"] if counts.undetermined else []
    for label in ("inside", "undetermined", *tiers, "outside"):
        name = label.strip()
        shown = label.replace(name, term(name))
        click.echo(f"  {padded(shown, 15)}{getattr(counts, name):>8,}")
    click.echo(f"  {padded(_('all sites'), 15)}{counts.total:>8,}")
    click.echo(_("Firms listed: {firms:,}", firms=counts.firms))
    if counts.flagged_outside:
        click.echo(
            _(
                "Offices, post boxes and vessels in the zone's countries, whose plant may be in the"
                " zone: {flagged_outside:,}",
                flagged_outside=counts.flagged_outside,
            )
        )
