"""geocordon register: import registers and look into them."""

import os
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from geocordon.cli.columns import column_options, echo_account
from geocordon.cli.terminal import echo_table, plain
from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import N_, _

if TYPE_CHECKING:
    from geocordon.gis.database import Database
    from geocordon.gis.registers import AbsentSite

registers_option = click.option(
    "--register", "registers", metavar="NAME", multiple=True, help="Only this register, not all your own."
)

_name_option = click.option(
    "--register",
    "name",
    metavar="NAME",
    help="By default the register that already holds most of these firms, or a new one named after the file.",
)
_changes_option = click.option(
    "--changes", type=click.Path(path_type=Path), help="Write the new, changed and absent firms here."
)

_SHOWN = 10
_JOBS = min(os.cpu_count() or 1, 4)


@click.group()
def register() -> None:
    """Import registers of manufacturers, and look into them."""


@register.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@_name_option
@column_options
@click.option(
    "--complete", is_flag=True, help="Then show the sites that the file lacks, and ask whether they are gone."
)
@click.option("--allow-renames", is_flag=True, help="Import even if most matching ids change name.")
@_changes_option
@click.option(
    "--jobs", type=click.IntRange(min=1), default=_JOBS, show_default=True, help="Processes to verify with."
)
def import_(file: Path, name: str | None, changes: Path | None, complete: bool, **options: Any) -> None:
    """Import FILE: CSV, TSV, XLSX, XLS, ODS, JSON or Parquet."""
    from geocordon.cli.progress import ProgressBar
    from geocordon.gis.database import connect
    from geocordon.gis.gc_pause import collector_paused
    from geocordon.gis.registers import import_register
    from geocordon.gis.tables import check_output

    if changes:
        check_output(changes)
    database = connect()
    with collector_paused(is_last_work=True):
        report = import_register(database, file, name, progress=ProgressBar(), **options)
    _echo_report(database, report.number, changes)
    if report.absent_sites and complete:
        _offer_confirmation(database, report.register)
    elif report.absent_sites:
        click.echo(
            plain(
                _(
                    "To see what is absent: geocordon register confirm {register}",
                    register=shlex.quote(report.register),
                )
            )
        )


def _echo_report(database: Database, number: int, path: Path | None) -> None:
    from geocordon.gis.incidents import Arrival, arrivals
    from geocordon.gis.registers import Change, import_changes, past_import
    from geocordon.gis.tables import write_table

    click.echo("\n".join(map(plain, past_import(database, number).lines)))
    changes = import_changes(database, number)
    if path:
        write_table(path, Change._fields, changes)
    elif changes:
        echo_table(Change._fields, changes[:_SHOWN])
        if len(changes) > _SHOWN:
            click.echo(
                _(
                    "For all {count:,}: geocordon register report {number} --changes FILE",
                    count=len(changes),
                    number=number,
                )
            )
    if found := arrivals(database, number):
        click.echo(_("New or moved firms under a measure. An issued list has them from its next version:"))
        echo_table(Arrival._fields, found)


@register.command()
@click.argument("file", type=click.Path(path_type=Path))
@_name_option
@column_options
def preview(file: Path, **options: Any) -> None:
    """Show how FILE would be read and into which register it would go, without importing it."""
    from geocordon.cli.progress import ProgressBar
    from geocordon.gis import registers
    from geocordon.gis.database import connect

    seen = registers.preview(connect(), file, progress=ProgressBar(), **options)
    click.echo(_("Rows: {rows:,}", rows=seen.rows))
    echo_account(seen.account)
    echo_table(
        (N_("id"), N_("name"), N_("address"), N_("country")),
        [(entry.id, entry.name, entry.address, entry.country) for entry in seen.first],
    )
    click.echo(plain(str(seen.target)))


@register.command()
@click.argument("number", type=int, required=False)
@registers_option
@_changes_option
def report(number: int | None, registers: tuple[str, ...], changes: Path | None) -> None:
    """List past imports, or show the report of the one with this NUMBER."""
    from geocordon.gis.database import connect
    from geocordon.gis.registers import past_imports

    if changes if number is None else registers:
        raise click.UsageError(_("--changes needs an import's NUMBER, and --register lists imports"))
    if number is not None:
        return _echo_report(connect(), number, changes)
    kinds = ("new", "changed", "unchanged", "absent")
    rows = [(*each[:5], *map(each.firms.get, kinds)) for each in past_imports(connect(), registers)]
    return echo_table(
        (N_("import"), N_("register"), N_("file"), N_("at"), N_("by"), *kinds),
        rows,
        _("No import has a report yet."),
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
    headings = (
        N_("register"),
        N_("firms"),
        N_("sites"),
        N_("absent"),
        N_("in doubt"),
        N_("latest file"),
        N_("imported"),
    )
    echo_table(headings, rows, empty=_("No registers yet. Import one: geocordon register import FILE"))


@register.command()
@click.argument("words", nargs=-1, required=True)
@registers_option
@click.option("--limit", type=click.IntRange(min=1), default=20, show_default=True)
def search(words: tuple[str, ...], registers: tuple[str, ...], limit: int) -> None:
    """Find sites by any of their columns, those that are no longer screened included."""
    from geocordon.gis.database import connect
    from geocordon.gis.registers import search_sites

    rows = [
        (
            *(str(site.key), site.id, site.name, site.address, site.presence),
            *(site.status if site.is_screened else _("no longer screened"), site.importer, site.expiry),
        )
        for site in search_sites(connect(), " ".join(words), registers, limit)
    ]
    echo_table(
        (
            N_("site"),
            N_("id"),
            N_("name"),
            N_("address"),
            N_("presence"),
            N_("status"),
            N_("importer"),
            N_("expiry"),
        ),
        rows,
        empty=_("No site has these words."),
    )


@register.command()
def reverify() -> None:
    """Verify stored sites again if the gazetteer or the models have changed, as after an upgrade."""
    from geocordon.cli.progress import ProgressBar
    from geocordon.gis import registers
    from geocordon.gis.database import connect

    click.echo(
        _("Sites verified again: {count:,}", count=registers.reverify(connect(), progress=ProgressBar()))
    )


@register.command()
@click.argument("name")
@click.option("--site", "keys", type=int, metavar="KEY", multiple=True, help="This absent site is gone.")
@click.option("--seen", metavar="CODE", help="All the sites that were shown with this code are gone.")
def confirm(name: str, keys: tuple[int, ...], seen: str | None) -> None:
    """Show the sites that NAME's latest file lacks, and stop screening those that you confirm are gone."""
    from geocordon.gis.database import connect
    from geocordon.gis.registers import absent_sites, code_of

    if keys and seen:
        raise click.UsageError(_("give --site or --seen, not both"))
    database = connect()
    if not keys and not seen:
        if not _offer_confirmation(database, name):
            raise GeocordonError(_("nothing was confirmed, so these sites are still screened"))
        return
    sites = absent_sites(database, name)
    if seen and seen != code_of(sites):
        raise GeocordonError(_("the absent sites are not those shown with this code; look at them again"))
    if unknown := set(keys).difference(site.key for site in sites):
        raise GeocordonError(
            _("site {unknown} is not an absent site of {name}", unknown=min(unknown), name=name)
        )
    sites = [site for site in sites if seen or site.key in keys]
    _echo_absent(sites)
    _confirm(database, name, sites)


def _offer_confirmation(database: Database, name: str) -> bool:
    """Return whether the sites were confirmed, or there are none. Only a person at a terminal is asked."""
    from geocordon.gis.registers import absent_sites, code_of

    _echo_absent(sites := absent_sites(database, name))
    if (
        sites
        and sys.stdin.isatty()
        and click.confirm(_("Stop screening these sites ({count:,})?", count=len(sites)))
    ):
        _confirm(database, name, sites)
    elif sites:
        command = plain(f"geocordon register confirm {shlex.quote(name)}")
        click.echo(
            _("If all of these are gone: {command} --seen {sites}", command=command, sites=code_of(sites))
        )
        click.echo(_("If only some are: {command} --site KEY", command=command))
        return False
    return True


def _echo_absent(sites: list[AbsentSite]) -> None:
    headings = (N_("site"), N_("id"), N_("name"), N_("address"), N_("the file has instead"), N_("placed in"))
    echo_table(headings, [(str(site.key), *site[1:]) for site in sites], _("No site is absent."))


def _confirm(database: Database, name: str, sites: list[AbsentSite]) -> None:
    from geocordon.gis.registers import confirm_absent

    count = confirm_absent(database, name, [site.key for site in sites])
    click.echo(_("Absent sites that are no longer screened: {count:,}", count=count))


@register.command()
@click.argument("name")
def remove(name: str) -> None:
    """Stop screening the register NAME. Importing into it again brings it back."""
    from geocordon.gis.database import connect
    from geocordon.gis.registers import remove_register

    click.echo(_("Sites that are no longer screened: {count:,}", count=remove_register(connect(), name)))
