"""geocordon dashboard"""

from pathlib import Path

import click


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8501, show_default=True)
@click.option(
    "--host", default="127.0.0.1", show_default=True, help="Any but a loopback address needs sign-in."
)
@click.option("--settings", type=click.Path(path_type=Path), help="A TOML file with sign-in or a base map.")
@click.option("--sample", is_flag=True, help="Start on the sample register that `demo` loads.")
def dashboard(port: int, host: str, settings: Path | None, sample: bool) -> None:
    """Open the dashboard: pick a zone on the map, and issue its list."""
    from geocordon.dashboards.server import serve
    from geocordon.dashboards.settings import read_settings
    from geocordon.gis.database import connect

    given = read_settings(settings) if settings else None
    serve(connect(), port, sample, host, given)
