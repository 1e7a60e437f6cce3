"""The incident commands about single sites: ruling on one, and finding other names at those listed."""

import shlex
from pathlib import Path

import click

from geocordon.cli.incident_views import echo_draft
from geocordon.cli.progress import ProgressBar
from geocordon.cli.terminal import echo_table, plain
from geocordon.gis import incidents
from geocordon.gis.database import Database, connect
from geocordon.gis.language import N_, _
from geocordon.gis.tables import check_output, write_table

_SHOWN = 50


@click.command()
@click.argument("name")
@click.argument("ruling", type=click.Choice(("in", "out", "withdraw")))
@click.option(
    "--site",
    "sites",
    multiple=True,
    required=True,
    type=click.IntRange(1, 2**63 - 1),
    metavar="KEY",
    help="A list's site_key.",
)
@click.option("--evidence", default="", metavar="TEXT", help="What shows it, such as a certificate's number.")
@click.option("--measure", default="", metavar="NAME", help="Only for the zone of this measure.")
def rule(name: str, ruling: str, sites: tuple[int, ...], evidence: str, measure: str) -> None:
    """Rule in the draft that sites are in or out of this incident's zone, on evidence."""
    database = connect()
    incident = incidents.get_incident(database, name)
    plan, inside = incident.plan, None if ruling == "withdraw" else ruling == "in"
    for site in dict.fromkeys(sites):
        plan = incidents.with_site_ruling(database, plan, site, inside, evidence, measure)
    echo_draft(database, incidents.amend(database, name, plan, incident.revision))
    click.echo(
        _(
            "Saved as a draft. To put it in force: geocordon incident issue {name}",
            name=shlex.quote(incident.name),
        )
    )


def echo_other_names(database: Database, incident: incidents.Incident) -> None:
    """Offer the unlisted firms at the sites of named firms."""
    from geocordon.gis.matching import same_site_firms

    listing = incidents.preview(database, incident.name)
    named = {
        (firm.register, firm.id) for each in listing.plan.current(listing.basis.day) for firm in each.firms
    }
    for pair in same_site_firms(database, listing, ProgressBar()):
        if pair.listed.owner in named and not pair.on_list:
            add = f"geocordon incident amend {shlex.quote(incident.name)} --firm {shlex.quote(pair.firm.id)}"
            click.echo(
                plain(
                    _(
                        "Not listed, but at the site of {listed}: {firm}. To name it too: {add}",
                        listed=pair.listed,
                        firm=pair.firm,
                        add=add,
                    )
                )
            )


@click.command("same-site")
@click.argument("name")
@click.option("--draft", is_flag=True, help="Use the draft's list, not the latest issued.")
@click.option("--output", type=click.Path(path_type=Path), help="Write them all here: .csv, .xlsx or .json.")
def same_site(name: str, draft: bool, output: Path | None) -> None:
    """List firms at the site of a listed firm under another name."""
    from geocordon.gis.matching import Firm, same_site_firms

    if output:
        check_output(output)
    database = connect()
    read = (
        incidents.preview if draft or not incidents.get_incident(database, name).version else incidents.issued
    )
    found = same_site_firms(database, read(database, name), ProgressBar())
    if output:
        columns = [
            *Firm._fields,
            "action",
            *(f"listed_{field}" for field in (*Firm._fields, "action")),
            "score",
        ]
        write_table(
            output, columns, ([*x.firm, x.action, *x.listed, x.listed_action, x.score] for x in found)
        )
    elif found:
        rows = [
            (str(x.firm), x.action or "NOT LISTED", str(x.listed), x.listed_action, x.score, x.firm.address)
            for x in found[:_SHOWN]
        ]
        echo_table(
            (N_("firm"), N_("action"), N_("at the site of"), N_("its action"), N_("score"), N_("address")),
            rows,
        )
    click.echo(
        _(
            "Firms at the site of a listed firm under another name: {count:,}, of which not on the"
            " list: {other_count:,}",
            count=len(found),
            other_count=sum(not each.on_list for each in found),
        )
    )
    if output or len(found) > _SHOWN:
        click.echo(_("Wrote {output}", output=output) if output else _("--output FILE writes them all."))
