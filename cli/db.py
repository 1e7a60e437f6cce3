"""geocordon db"""

import sys
from pathlib import Path

import click

from geocordon.gis.errors import GeocordonError


@click.group()
def db() -> None:
    """Reach, stop, back up and restore the database."""


@db.command()
@click.option("--read-only", is_flag=True, help="For GIS staff: a login that can only read schema api.")
@click.option("--role", metavar="NAME", help="With --read-only: let this existing role read, and make none.")
def url(read_only: bool, role: str | None) -> None:
    """Print the URL for psql, QGIS and ogr2ogr."""
    from geocordon.gis.database import connect, read_only_url

    if role and not read_only:
        raise click.UsageError("--role goes with --read-only")
    click.echo(read_only_url(connect(), role) if read_only else connect().url)


@db.command()
def stop() -> None:
    """Stop the embedded server. The next command starts it again."""
    from geocordon.gis.database import stop_server

    click.echo("Stopped the embedded server." if stop_server() else "The embedded server is not running.")


@db.command()
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False))
def backup(file: Path) -> None:
    """Write everything in the database to FILE."""
    from geocordon.cli.progress import ProgressBar
    from geocordon.gis.database import backups, connect

    backups.backup(connect(), file, ProgressBar())
    click.echo(f"Wrote {file} ({file.stat().st_size / 1e6:.1f} MB).")


@db.command()
@click.argument("file", type=click.Path(path_type=Path, exists=True, dir_okay=False))
@click.option("--yes", is_flag=True, help="Do not ask before discarding versions that were issued since.")
def restore(file: Path, yes: bool) -> None:
    """Replace everything in the database with the backup in FILE. What it replaces is backed up first."""
    from geocordon.cli.progress import ProgressBar
    from geocordon.gis import restoring
    from geocordon.gis.database import connect

    database = connect()
    try:
        replaced = restoring.restore(database, file, progress=ProgressBar())
    except restoring.WouldDiscard as refusal:
        if not yes and not sys.stdin.isatty():
            raise GeocordonError(f"{refusal}; to restore it all the same, add --yes") from None
        click.echo("The backup lacks these issued versions. Customs may still hold them.")
        for version in refusal.versions:
            click.echo(f"  {version}")
        if not yes and not click.confirm("Discard them?"):
            raise GeocordonError("nothing was restored") from None
        replaced = restoring.restore(database, file, progress=ProgressBar(), discarding=refusal.versions)
    click.echo(f"Restored {file}. What it replaced is in {replaced}.")
