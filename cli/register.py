"""geocordon register: import registers and look into them."""

import os
from pathlib import Path
from typing import Any

import click

from geocordon.cli.columns import column_options, echo_account
from geocordon.cli.terminal import echo_table, plain

registers_option = click.option(
    "--register", "registers", metavar="NAME", multiple=True, help="Only this register, not all your own."
)

_JOBS = min(os.cpu_count() or 1, 4)


@click.group()
def register() -> None:
    """Import registers of manufacturers, and look into them."""


@register.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--register",
    "name",
    metavar="NAME",
    help="By default the register that already holds most of these firms, or else one named after the file.",
)
@column_options
@click.option(
    "--complete", is_flag=True, help="The file is the whole register: drop absent firms from lists."
)
@click.option("--allow-renames", is_flag=True, help="Import even if most matching ids change name.")
@click.option(
    "--changes", type=click.Path(path_type=Path), help="Write the new, changed and absent firms here."
)
@click.option(
    "--jobs", type=click.IntRange(min=1), default=_JOBS, show_default=True, help="Processes to verify with."
)
def import_(file: Path, name: str | None, changes: Path | None, **options: Any) -> None:
    """Import FILE: CSV, TSV, XLSX, XLS, ODS, JSON or Parquet."""
    from geocordon.cli.progress import ProgressBar
    from geocordon.gis.database import connect
    from geocordon.gis.garbage import collector_paused
    from geocordon.gis.registers import Change, import_register
    from geocordon.gis.tables import check_output, write_table

    if changes:
        check_output(changes)
    with collector_paused(is_last_work=True):
        report = import_register(connect(), file, name, progress=ProgressBar(), **options)
    click.echo("\n".join(map(plain, report.lines())))
    if report.absent_sites:
        click.echo(f'If the file was the whole register: geocordon register confirm "{report.register}"')
    if changes:
        write_table(changes, Change._fields, report.changes)


@register.command()
@click.argument("file", type=click.Path(path_type=Path))
@column_options
def preview(file: Path, **options: Any) -> None:
    """Show how FILE would be read, without importing it."""
    from geocordon.gis import registers
    from geocordon.gis.database import connect

    seen = registers.preview(connect(), file, **options)
    click.echo(f"Rows: {seen.rows:,}")
    echo_account(seen.account)
    echo_table(
        ("id", "name", "address", "country"),
        [(entry.id, entry.name, entry.address, entry.country) for entry in seen.first],
    )


@register.command("list")
def list_() -> None:
    """List the registers."""
    from geocordon.gis.database import connect
    from geocordon.gis.registers import list_registers

    rows = [
        (
            each.name,
            each.manufacturers,
            each.sites,
            each.absent,
            each.to_review,
            each.file_name,
            each.imported_at,
        )
        for each in list_registers(connect())
    ]
    headings = ("register", "firms", "sites", "absent", "in doubt", "latest file", "imported")
    echo_table(headings, rows, empty="No registers yet. Import one: geocordon register import FILE")


@register.command()
@click.argument("words", nargs=-1, required=True)
@registers_option
@click.option("--limit", type=click.IntRange(min=1), default=20, show_default=True)
def search(words: tuple[str, ...], registers: tuple[str, ...], limit: int) -> None:
    """Find sites by id, name, address or product, former addresses included."""
    from geocordon.gis.database import connect
    from geocordon.gis.registers import search_sites

    rows = [
        (str(site.key), site.id, site.name, site.address, site.presence, site.status)
        for site in search_sites(connect(), " ".join(words), registers, limit)
    ]
    echo_table(
        ("site", "id", "name", "address", "presence", "status"), rows, empty="No site has these words."
    )


@register.command()
def reverify() -> None:
    """Verify stored sites again if the gazetteer or the models have changed, as after an upgrade."""
    from geocordon.cli.progress import ProgressBar
    from geocordon.gis import registers
    from geocordon.gis.database import connect

    click.echo(f"Sites verified again: {registers.reverify(connect(), progress=ProgressBar()):,}")


@register.command()
@click.argument("name")
def confirm(name: str) -> None:
    """Confirm that NAME's latest file was the whole register, so that absent firms leave the lists."""
    from geocordon.gis.database import connect
    from geocordon.gis.registers import confirm_absent

    click.echo(f"Absent sites that are no longer screened: {confirm_absent(connect(), name):,}")


@register.command()
@click.argument("name")
def remove(name: str) -> None:
    """Stop screening the register NAME. Importing into it again brings it back."""
    from geocordon.gis.database import connect
    from geocordon.gis.registers import remove_register

    click.echo(f"Sites that are no longer screened: {remove_register(connect(), name):,}")
