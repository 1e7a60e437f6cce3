"""The incident commands that only read."""

from pathlib import Path

import click

from geocordon.cli.screen import echo_counts
from geocordon.cli.terminal import echo_table, padded, plain
from geocordon.gis import incidents
from geocordon.gis.database import Database, connect
from geocordon.gis.incidents import Change, Incident
from geocordon.gis.incidents.changes import compare
from geocordon.gis.incidents.plan import measure_lines
from geocordon.gis.language import N_, _
from geocordon.gis.tables import check_output, write_table
from geocordon.gis.terms import term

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
    headings = (
        N_("incident"),
        N_("status"),
        N_("version"),
        N_("draft"),
        N_("last step"),
        N_("by"),
        N_("title"),
    )
    echo_table(
        headings, rows, empty=_("No incidents yet. Draft one: geocordon incident create NAME --region R")
    )


@click.command()
@click.argument("name")
def show(name: str) -> None:
    """Show an incident's versions, its draft, and whether changes are pending."""
    database = connect()
    incident = incidents.get_incident(database, name)
    echo_draft(database, incident)
    if incident.version:
        click.echo(
            _(
                "Pending from imports, reviews and dates alone: {summary}\n",
                summary=incidents.pending(database, name).summary,
            )
        )
        rows = [
            (each.number, each.issued_at, each.issued_by, each.approved_by, *each.counts[:3], each.sha256)
            for each in incidents.versions(database, name)
        ]
        echo_table(
            (
                N_("version"),
                N_("issued"),
                N_("by"),
                N_("approved by"),
                N_("inside"),
                N_("undetermined"),
                N_("outside"),
                "SHA-256",
            ),
            rows,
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
        click.echo(_("Nothing is pending since version {old}.", old=found.old))
        found = incidents.diff(database, name, new=found.old)
    later = _("version {new}", new=found.new) if found.new else _("now (pending)")
    click.echo(
        _("From version {old} to {later}: {summary}", old=found.old, later=later, summary=found.summary)
    )
    for line in found.plan_changes:
        click.echo(plain(line))
    if output:
        write_table(output, Change._fields, found.changes)
        click.echo(_("Wrote {output}", output=output))
    elif found.changes:
        rows = [
            (
                each.change,
                each.id,
                each.name,
                f"{term(each.old_verdict)} {term(each.old_action)}",
                f"{term(each.verdict)} {term(each.action)}",
                each.cause,
            )
            for each in found.changes[:_SHOWN]
        ]
        echo_table((N_("change"), N_("id"), N_("name"), N_("was"), N_("is"), N_("cause")), rows)
        if more := len(found.changes[_SHOWN:]):
            click.echo(_("and {more:,} more; --output FILE writes them all", more=more))


@click.command()
@click.argument("name")
def products(name: str) -> None:
    """List the products on the draft's list that may or may not be a measure's, for `incident map`."""
    rows = incidents.unmatched_products(incidents.preview(connect(), name))
    echo_table(
        (N_("product"), N_("sites")), rows, empty=_("No listed site has a product that needs a ruling.")
    )


@click.command()
@click.argument("name")
def log(name: str) -> None:
    """Show who did what to an incident, oldest first."""
    for entry in reversed(incidents.audit_trail(connect(), name)):
        who = entry.actor + ("" if entry.signed_in else _(" (not signed in)"))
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
    states = (
        term(incident.status),
        incident.version and _("version {version}", version=incident.version),
        _draft_state(incident),
    )
    click.echo(f"{incident.name}: {', '.join(state for state in states if state)}")
    for heading, lines in (
        (_("Title"), [plan.title]),
        (_("Grounds"), [plan.grounds]),
        (
            _("Measure"),
            [_("{measure} (ended)", measure=line) for line in measure_lines(ended)] + measure_lines(rest),
        ),
        (_("Exempt"), [f"{number}. {each}" for number, each in enumerate(plan.exemptions, 1)]),
        (_("Mapping"), plan.mappings),
        (_("Ruling"), plan.site_rulings),
    ):
        for line in filter(None, lines):
            click.echo(f"{padded(heading, 8)} {plain(str(line))}")
    click.echo(_("The draft on today's data:"))
    echo_counts(listing.counts)
    if incident.version:
        changes = compare(database, incidents.issued(database, incident.name), listing)
        click.echo(
            _("Against version {version}: {summary}", version=incident.version, summary=changes.summary)
        )


def _draft_state(incident: Incident) -> str:
    return incident.approval or _("amended") * incident.amended
