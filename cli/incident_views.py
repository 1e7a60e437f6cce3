"""The incident commands that only read."""

from pathlib import Path

import click

from geocordon.cli.screen import echo_counts
from geocordon.cli.terminal import echo_table, plain
from geocordon.gis import incidents
from geocordon.gis.database import Database, connect
from geocordon.gis.incidents import Change, Incident
from geocordon.gis.incidents.changes import compare
from geocordon.gis.incidents.plan import measure_lines
from geocordon.gis.tables import check_output, write_table

_SHOWN = 50


@click.command("list")
def list_() -> None:
    """List the incidents."""
    database = connect()
    known = [incidents.as_it_stands(database, each) for each in incidents.list_incidents(database)]
    rows = [
        (
            each.name,
            each.status,
            each.version or "",
            _draft_state(each),
            each.updated_at,
            each.updated_by,
            each.plan.title,
        )
        for each in known
    ]
    headings = ("incident", "status", "version", "draft", "last step", "by", "title")
    echo_table(headings, rows, empty="No incidents yet. Draft one: geocordon incident create NAME --region R")


@click.command()
@click.argument("name")
def show(name: str) -> None:
    """Show an incident's versions, its draft, and whether changes are pending."""
    database = connect()
    incident = incidents.get_incident(database, name)
    echo_draft(database, incident)
    if incident.version:
        click.echo(
            f"Pending from imports, reviews and dates alone: {incidents.pending(database, name).summary}\n"
        )
        rows = [
            (each.number, each.issued_at, each.issued_by, each.approved_by, *each.counts[:3], each.sha256)
            for each in incidents.versions(database, name)
        ]
        echo_table(
            ("version", "issued", "by", "approved by", "inside", "undetermined", "outside", "SHA-256"), rows
        )


@click.command()
@click.argument("name")
@click.argument("old", type=click.IntRange(min=0), required=False)
@click.argument("new", type=click.IntRange(min=1), required=False)
@click.option(
    "--output", type=click.Path(path_type=Path), help="Write every change to a CSV, XLSX or JSON file."
)
def diff(name: str, old: int | None, new: int | None, output: Path | None) -> None:
    """Show the sites added, removed and changed between versions OLD and NEW, and why.

    NEW is by default the draft on today's data, and OLD the latest version. If those are the same,
    the last two versions are compared.
    """
    if output:
        check_output(output)
    database = connect()
    found = incidents.diff(database, name, old, new)
    if old is None and found.old > 1 and not (found.changes or found.plan_changes):
        click.echo(f"Nothing is pending since version {found.old}.")
        found = incidents.diff(database, name, new=found.old)
    later = f"version {found.new}" if found.new else "now (pending)"
    click.echo(f"From version {found.old} to {later}: {found.summary}")
    for line in found.plan_changes:
        click.echo(plain(line))
    if output:
        write_table(output, Change._fields, found.changes)
        click.echo(f"Wrote {output}")
    elif found.changes:
        rows = [
            (
                each.change,
                each.id,
                each.name,
                f"{each.old_verdict} {each.old_action}",
                f"{each.verdict} {each.action}",
                each.cause,
            )
            for each in found.changes[:_SHOWN]
        ]
        echo_table(("change", "id", "name", "was", "is", "cause"), rows)
        if more := len(found.changes[_SHOWN:]):
            click.echo(f"and {more:,} more; --output FILE writes them all")


@click.command()
@click.argument("name")
def products(name: str) -> None:
    """List the products on the draft's list that may or may not be a measure's, for `incident map`."""
    rows = incidents.unmatched_products(incidents.preview(connect(), name))
    echo_table(("product", "sites"), rows, empty="No listed site has a product that needs a ruling.")


@click.command()
@click.argument("name")
def log(name: str) -> None:
    """Show who did what to an incident, oldest first."""
    for entry in reversed(incidents.audit_trail(connect(), name)):
        who = entry.actor + ("" if entry.signed_in else " (not signed in)")
        click.echo(
            plain(f"{entry.at.astimezone():%Y-%m-%d %H:%M:%S}  {who}  {entry.action}  {entry.subject}")
        )
        detail = dict(entry.detail)
        for line in filter(
            None, [*detail.pop("changes", ()), ", ".join(f"{key} {value}" for key, value in detail.items())]
        ):
            click.echo(f"    {plain(line)}")


def echo_draft(database: Database, incident: Incident) -> None:
    incident = incidents.as_it_stands(database, incident)
    plan, listing = incident.plan, incidents.preview(database, incident.name)
    ended = [each for each in plan.measures if each.ended_before(listing.basis.day)]
    rest = [each for each in plan.measures if not each.ended_before(listing.basis.day)]
    states = (incident.status, incident.version and f"version {incident.version}", _draft_state(incident))
    click.echo(f"{incident.name}: {', '.join(state for state in states if state)}")
    for heading, lines in (
        ("Title", [plan.title]),
        ("Grounds", [plan.grounds]),
        ("Measure", [f"{line} (ended)" for line in measure_lines(ended)] + measure_lines(rest)),
        ("Exempt", [f"{number}. {each}" for number, each in enumerate(plan.exemptions, 1)]),
        ("Mapping", plan.mappings),
        ("Ruling", plan.site_rulings),
    ):
        for line in filter(None, lines):
            click.echo(f"{heading:<8} {plain(str(line))}")
    click.echo("The draft on today's data:")
    echo_counts(listing.counts)
    if incident.version:
        changes = compare(database, incidents.issued(database, incident.name), listing)
        click.echo(f"Against version {incident.version}: {changes.summary}")


def _draft_state(incident: Incident) -> str:
    return incident.approval or "amended" * incident.amended
