"""geocordon db"""

import click


@click.group()
def db() -> None:
    """Reach, stop, back up and restore the database."""


@db.command()
def url() -> None:
    """Print the URL for psql, QGIS and ogr2ogr."""
    from geocordon.gis.database import connect

    click.echo(connect().url)


@db.command()
def stop() -> None:
    """Stop the embedded server. The next command starts it again."""
    from geocordon.gis.database import stop_server

    click.echo("Stopped the embedded server." if stop_server() else "The embedded server is not running.")
