"""geocordon gazetteer: see what the gazetteer holds, and add your own boundaries and spellings."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from geocordon.cli.terminal import echo_table, plain

if TYPE_CHECKING:
    from geocordon.gis.gazetteer.changes import Change
    from geocordon.gis.gazetteer.status import CountryStatus


@click.group()
def gazetteer() -> None:
    """See what the gazetteer holds, and add your own boundaries and spellings."""


@gazetteer.command()
@click.argument("countries", nargs=-1)
def status(countries: tuple[str, ...]) -> None:
    """Show each country's depth, join rates, vintage, tolerance and licence; for COUNTRIES, every source."""
    from geocordon.gis.database import connect
    from geocordon.gis.gazetteer.catalogue import known_country
    from geocordon.gis.gazetteer.status import Source, gazetteer_status

    found = gazetteer_status(connect(), [known_country(country) for country in countries] or None)
    levels = ("level 1", "level 2", "level 3")
    headings = ("code", "country", "loaded", "depth", *levels, "vintage", "tolerance", "licence")
    echo_table(headings, [_summary(country) for country in found], "The gazetteer has no packs.")
    click.echo("Each level: its units, and the share with a polygon of their own or of their predecessors.")
    for country in found if countries else ():
        click.echo(f"\nSources of {country.name}")
        sources = [(*source[:-1], _distance([source.tolerance_m])) for source in country.sources]
        echo_table((*Source._fields[:-1], "tolerance"), sources)
    if not countries:
        click.echo(
            f"{len(found)} countries: {sum(bool(country.bounded[0]) for country in found)} with level-1"
            f" boundaries, {sum(country.depth > 1 for country in found)} with a deeper level"
            f" ({sum(any(country.bounded[1:]) for country in found)} with its boundaries)."
        )


@gazetteer.command()
@click.argument("countries", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Load every country.")
def load(countries: tuple[str, ...], everything: bool) -> None:
    """Load COUNTRIES into the database now, for SQL and QGIS. Otherwise each is loaded on first need."""
    from geocordon.cli.progress import ProgressBar
    from geocordon.gis.database import connect
    from geocordon.gis.gazetteer.catalogue import catalogue, known_country
    from geocordon.gis.gazetteer.loading import load_countries

    if bool(countries) == everything:
        raise click.UsageError("name some countries, or give --all")
    codes = [known_country(country) for country in countries] or catalogue()
    click.echo(f"Countries loaded: {len(load_countries(connect(), codes, ProgressBar()))}.")


@gazetteer.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--country", required=True, help="Its code or name. Rows of other countries are passed over.")
@click.option(
    "--level", type=click.IntRange(1, 3), help="By default the level whose units the layer is like."
)
@click.option(
    "--name-column", "name_columns", metavar="COLUMN", multiple=True, help="Repeat for other names."
)
@click.option("--code-column", metavar="COLUMN")
@click.option(
    "--parent-column", "parent_columns", metavar="COLUMN", multiple=True, help="Repeat, from the top."
)
@click.option("--layer", metavar="NAME", help="Only this layer of the file.")
@click.option("--crs", metavar="CRS", help="For a file that names none, or a wrong one: EPSG:32648.")
@click.option("--encoding", metavar="NAME", help="For a shapefile or table whose text comes out wrong.")
@click.option(
    "--tolerance",
    "tolerance_m",
    metavar="METRES",
    type=click.IntRange(1, 100_000),
    help="How far the true boundary may lie from the polygons. By default estimated from their detail.",
)
@click.option("--vintage", metavar="YEAR", help="Shown by status.")
@click.option("--licence", metavar="TEXT", help="Shown by status and on maps.")
@click.option("--add", is_flag=True, help="Make units of all that matches nothing; retire those it covers.")
@click.option("--report", type=click.Path(path_type=Path), help="Write all that did not match to this table.")
def import_(files: tuple[Path, ...], country: str, report: Path | None, **options: Any) -> None:
    """Import boundaries, units, towns or postcodes.

    FILE is from geoBoundaries, OCHA COD-AB, GADM or GeoNames, any layer that GDAL reads, or a table of
    Country, Level_1, Level_2 and Level_3.
    """
    from geocordon.cli.progress import ProgressBar
    from geocordon.gis.database import connect
    from geocordon.gis.gazetteer.changes import Options, import_gazetteer
    from geocordon.gis.tables import check_output, write_table

    if report:
        check_output(report)
    change = import_gazetteer(connect(), files, country, Options(**options), progress=ProgressBar())
    _echo(change)
    if report:
        rows = [(layer.title, *remark) for layer in change.reports for remark in layer.remarks]
        write_table(report, ("layer", "outcome", "name", "detail"), rows)


@gazetteer.command()
@click.argument("imported", metavar="IMPORT")
def forget(imported: str) -> None:
    """Take back an import. IMPORT is its id in `gazetteer status COUNTRY`, such as import-3."""
    from geocordon.cli.progress import ProgressBar
    from geocordon.gis.database import connect
    from geocordon.gis.gazetteer.changes import forget_import

    _echo(forget_import(connect(), click.INT(imported.removeprefix("import-")), progress=ProgressBar()))


@gazetteer.command()
@click.argument("region", metavar="REGION|FILE")
@click.argument("name", required=False)
@click.option("--remove", is_flag=True, help="Forget spellings that were taught.")
def alias(region: str, name: str | None, remove: bool) -> None:
    """Teach NAME as a spelling of REGION: a code such as CN:370200, or a name.

    Or teach all the names in FILE: a table with a column `region` and any number of columns of names.
    """
    from geocordon.cli.progress import ProgressBar
    from geocordon.gis.database import connect
    from geocordon.gis.gazetteer.changes import Alias, change_aliases, read_aliases

    if name is None and not Path(region).is_file():
        raise click.UsageError(f"give a region and a name, or a table; there is no file {region}")
    aliases = read_aliases(region) if name is None else [Alias(region, name)]
    _echo(change_aliases(connect(), aliases, remove, progress=ProgressBar()))


def _echo(change: Change) -> None:
    click.echo("\n".join(map(plain, change.lines())))


def _summary(country: CountryStatus) -> tuple[object, ...]:
    levels = [
        f"{units:,} ({bounded * 1000 // units / 10:g}%)" if units else ""
        for units, bounded in zip(country.units, country.bounded, strict=True)
    ]
    sources = country.boundary_sources
    return (
        *(country.country, country.name, "yes" if country.is_loaded else "", country.depth, *levels),
        ", ".join(sorted({source.vintage for source in sources if source.vintage})),
        _distance([source.tolerance_m for source in sources]),
        "; ".join(dict.fromkeys(source.licence or "not stated" for source in sources)),
    )


def _distance(metres: list[float | None]) -> str:
    ends = sorted({round(value / 1000, 2) for value in metres if value})
    return "-".join(f"{end:g}" for end in ends[:1] + ends[1:][-1:]) + " km" if ends else ""
