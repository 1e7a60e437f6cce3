"""`geocordon serve`."""

import click


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8502, show_default=True)
@click.option(
    "--host", default="127.0.0.1", show_default=True, help="Put any other behind a proxy that speaks HTTPS."
)
@click.option(
    "--rate",
    type=click.IntRange(min=10),
    default=120_000,
    show_default=True,
    metavar="LINES",
    help="The most lines in a minute. A request counts as 10 at least.",
)
@click.option("--new-token", is_flag=True, help="Replace the token, which otherwise stays the same.")
def serve(port: int, host: str, rate: int, new_token: bool) -> None:
    """Answer a customs system over HTTP: match, verify and the feed."""
    from geocordon.cli.service import run_service
    from geocordon.gis.database import connect

    run_service(connect(), host, port, rate, new_token)
