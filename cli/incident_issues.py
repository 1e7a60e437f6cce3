"""The incident commands that approve, issue and export lists."""

import shlex
from pathlib import Path
from typing import Any

import click

from geocordon.cli.incident_options import date_option, firm_options
from geocordon.cli.incident_views import echo_draft
from geocordon.cli.progress import ProgressBar
from geocordon.cli.screen import echo_counts, output_option
from geocordon.cli.zone_options import read_zone, zone_options
from geocordon.gis import exports, incidents
from geocordon.gis.database import Database, connect
from geocordon.gis.incidents import Incident
from geocordon.gis.language import _


@click.command()
@click.argument("name")
def approve(name: str) -> None:
    """Approve the draft and its list as they are now."""
    database = connect()
    revision = incidents.get_incident(database, name).revision
    incident = incidents.approve(database, name, revision, progress=ProgressBar())
    echo_draft(database, incident)
    click.echo(
        _(
            "Approved by {approved_by}. Next: geocordon incident issue {name}",
            approved_by=incident.approved_by,
            name=shlex.quote(incident.name),
        )
    )


@click.command()
@click.argument("name")
def issue(name: str) -> None:
    """Freeze the list as the next version. This approves it too, unless someone has, and the list says so."""
    database = connect()
    issue_and_echo(database, incidents.get_incident(database, name))


@click.command()
@click.argument("name")
@zone_options
@firm_options("Lift it only for this firm, which a measure names.")
@click.option("--measure", default="", metavar="NAME", help="Lift only this measure.")
@date_option("--from", "starts", "The first day without it; by default today.")
@click.option("--draft", is_flag=True, help="Only draft the lifting, for someone to approve.")
def lift(name: str, zone: dict[str, Any], draft: bool, **scope: Any) -> None:
    """Lift the incident's measures, or with zone options lift them there, and issue the result."""
    database = connect()
    revision = incidents.get_incident(database, name).revision
    built = read_zone(database, zone, ProgressBar()) if zone else None
    incident = incidents.lift(database, name, revision, zone=built, **scope)
    (echo_draft if draft else issue_and_echo)(database, incident)


@click.command()
@click.argument("name")
@output_option
@click.option("--version", type=int, metavar="N", help="By default the latest issued.")
@click.option("--changes", is_flag=True, help="Only the firms added, removed or changed, for customs.")
@click.option(
    "--since", type=click.IntRange(min=0), metavar="N", help="Changes since this version, not the one before."
)
@click.option("--draft", is_flag=True, help="The draft's list on today's data, marked as a draft.")
@click.option("--by-importer", is_flag=True, help="A row for each importer and each site that supplies it.")
def export(
    name: str,
    output: Path,
    version: int | None,
    changes: bool,
    since: int | None,
    draft: bool,
    by_importer: bool,
) -> None:
    """Write an issued list, its changes or its situation report."""
    changes = changes or since is not None
    if draft and (changes or version is not None):
        raise click.UsageError(_("--draft goes with none of --version, --changes and --since"))
    if by_importer and changes:
        raise click.UsageError(_("--by-importer goes with neither --changes nor --since"))
    database = connect()
    if changes:
        firms = exports.export_changes(database, name, output, version, since)
        click.echo(_("Wrote {output}. Firms that changed: {firms:,}", output=output, firms=firms))
        return
    exports.check_export(output)
    listing = incidents.preview(database, name) if draft else incidents.issued(database, name, version)
    if by_importer:
        click.echo(_("Importers: {count:,}", count=exports.export_by_importer(listing, output)))
    else:
        exports.export_list(database, listing, output)
    which = _("version {number}", number=listing.version.number) if listing.version else _("the draft")
    click.echo(
        _(
            "Wrote {output}: {which} of {incident}. Sites listed: {listed:,}",
            output=output,
            which=which,
            incident=listing.incident,
            listed=listing.counts.listed,
        )
    )
    if listing.version and version is None and incidents.may_be_behind(database, listing):
        see = f"geocordon incident diff {shlex.quote(listing.incident)}"
        click.echo(
            _("The draft or the registers have changed since this version; see: {see}", see=see), err=True
        )


def issue_and_echo(database: Database, incident: Incident) -> None:
    version = incidents.issue(database, incident.name, incident.revision, progress=ProgressBar())
    click.echo(
        _(
            "Issued version {number} of {name}, {approval}.",
            number=version.number,
            name=incident.name,
            approval=version.worded_approval,
        )
    )
    echo_counts(version.counts)
    if incident.version:
        changes = incidents.diff(database, incident.name, new=version.number)
        click.echo(_("Since version {version}: {summary}", version=incident.version, summary=changes.summary))
    click.echo(_("SHA-256 of its CSV: {sha256}", sha256=version.sha256))
