"""geocordon review: work through the sites that are in doubt."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from geocordon.cli.incident_options import date_option
from geocordon.cli.register import registers_option
from geocordon.cli.review_matching import duplicates, pair, rulings, validity
from geocordon.cli.terminal import echo_table, plain
from geocordon.cli.zone_options import read_zone, zone_options
from geocordon.gis.language import N_, _
from geocordon.gis.terms import term

if TYPE_CHECKING:
    from geocordon.gis.database import Database
    from geocordon.gis.review import Decision, Target

site_argument = click.argument("site", type=click.IntRange(1, 2**62))
evidence_option = click.option("--evidence", default="", help="How you know, or whom you asked.")
due_option = date_option("--due", "due", "The day by which firms should answer; by default in a week.")


def target_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options that say what to review for, and pass `database`, `target` and `registers`."""

    @zone_options
    @click.option("--incident", metavar="NAME", help="Review for this incident's list, in place of a zone.")
    @click.option("--measure", metavar="NAME", default="", help="With --incident, for this measure only.")
    @registers_option
    @wraps(command)
    def with_target(zone: dict[str, Any], incident: str | None, measure: str, **options: Any) -> None:
        from geocordon.cli.progress import ProgressBar
        from geocordon.gis.database import connect
        from geocordon.gis.incidents import get_incident
        from geocordon.gis.review import incident_target

        if incident and (zone or options["registers"]):
            raise click.UsageError(_("An incident has its own zone and registers, so give --incident alone."))
        if measure and not incident:
            raise click.UsageError(_("--measure needs --incident."))
        database = connect()
        target: Target | None = read_zone(database, zone, ProgressBar()) if zone else None
        if incident:
            target = incident_target(database, get_incident(database, incident), measure)
        command(database=database, target=target, **options)

    return with_target


@click.group(commands=[duplicates, pair, rulings, validity])
def review() -> None:
    """Work through the sites that are in doubt. SITE is the number that `queue` shows."""


@review.command()
@target_options
@click.option("--limit", type=click.IntRange(1, 10**9), default=20, show_default=True)
@click.option("--page", type=click.IntRange(1, 10**9), default=1, help="Which LIMIT sites to show.")
@click.option("--overdue", is_flag=True, help="Only the firms whose answer is overdue.")
def queue(
    database: Database,
    target: Target | None,
    registers: tuple[str, ...],
    limit: int,
    page: int,
    overdue: bool,
) -> None:
    """List the sites to look into first, for a zone or in general."""
    from geocordon.gis.review import review_queue

    found = review_queue(
        database,
        target,
        registers,
        only="overdue" if overdue else "all",
        limit=limit,
        offset=(page - 1) * limit,
    )
    rows = [
        (
            *(
                str(item.site.key),
                item.site.name[:30],
                item.site.address[:50],
                item.tier or item.verdict or item.site.status,
            ),
            f"{item.chance_wrong if item.share is None else item.share:.0%}",
            *(item.saving, "yes" if item.worth_asking else "no", item.why),
        )
        for item in found.items
    ]
    headings = (
        N_("site"),
        N_("name"),
        N_("address"),
        *((N_("verdict"), N_("share")) if target else (N_("status"), N_("wrong"))),
        N_("saving"),
        N_("ask"),
        N_("why"),
    )
    echo_table(headings, rows, empty=_("No site awaits review."))
    counts = {
        _("Sites"): found.total,
        _("undetermined"): found.undetermined,
        _("worth asking"): found.worth_asking,
        _("overdue"): found.overdue,
    }
    click.echo("; ".join(f"{name}: {count:,}" for name, count in counts.items()))


@review.command()
@site_argument
def show(site: int) -> None:
    """Show a site, the places where it may be, and what reviewers have said."""
    from geocordon.gis.database import connect
    from geocordon.gis.registers import get_site, site_candidates
    from geocordon.gis.review import history

    database = connect()
    it = get_site(database, site)
    lines = [
        _(
            "{name} ({id} in {register}; {presence}; {site_type})",
            name=it.name,
            id=it.id,
            register=it.register,
            presence=term(it.presence),
            site_type=term(it.site_type),
        ),
        _("As typed: {address}", address=" | ".join(filter(None, [it.address, it.country, it.coordinates]))),
        _(
            "As read:  {standard_address} ({status}, confidence {confidence:.2f})",
            standard_address=it.standard_address,
            status=term(it.status),
            confidence=it.confidence,
        ),
        *it.notes,
        "",
    ]
    click.echo("\n".join(map(plain, lines)))
    rows = [
        (each.rank, each.region, each.chain, f"{each.probability:.0%}")
        for each in site_candidates(database, site)
    ]
    echo_table(
        (N_("candidate"), N_("region"), N_("unit"), N_("chance")),
        rows,
        empty=_("It may be anywhere on earth."),
    )
    for decision in history(database, site):
        click.echo(plain(_told(decision)))


@review.command()
@site_argument
@click.option("--candidate", type=int, help="The candidate's number, as `show` gives it.")
@click.option("--region", metavar="R", help='Any unit: JP-07, CN:370212 or "Laoshan, Qingdao".')
@click.option(
    "--pin",
    metavar="LAT,LON[,KM][,SOURCE]",
    help="Where the plant is. In China, SOURCE is GPS, Amap, Tencent or Baidu.",
)
@evidence_option
def decide(site: int, **decision: Any) -> None:
    """Say where a site's plant is."""
    from geocordon.gis import review
    from geocordon.gis.database import connect

    database = connect()
    _report(database, [review.decide(database, site, **decision)])


@review.command()
@site_argument
@evidence_option
@due_option
def asked(site: int, evidence: str, due: date | None) -> None:
    """Record that the firm was asked where its plant is."""
    from geocordon.gis.database import connect
    from geocordon.gis.review import mark_asked

    database = connect()
    _report(database, [mark_asked(database, site, evidence, due=due)])


@review.command()
@site_argument
@evidence_option
def withdraw(site: int, evidence: str) -> None:
    """Withdraw a decision, so that the address places the site again."""
    from geocordon.gis import review
    from geocordon.gis.database import connect

    database = connect()
    _report(database, [review.withdraw(database, site, evidence)])


@review.command()
@registers_option
@click.option("--limit", type=click.IntRange(1, 10**9), default=20, show_default=True)
def recent(registers: tuple[str, ...], limit: int) -> None:
    """List the latest decisions, with the numbers that `undo` takes."""
    from geocordon.gis.database import connect
    from geocordon.gis.review import recent_decisions

    rows = [
        (str(it.key), str(it.site_key), it.firm[:30], "yes" if it.can_be_undone else "no", _told(it))
        for it in recent_decisions(connect(), registers, limit)
    ]
    echo_table(
        (N_("decision"), N_("site"), N_("name"), N_("stands"), N_("what")),
        rows,
        empty=_("Nothing has been decided."),
    )


@review.command()
@click.argument("decision", type=click.IntRange(1, 2**62))
@click.option("--whole-sheet", is_flag=True, help="Also every decision that was imported with it.")
def undo(decision: int, whole_sheet: bool) -> None:
    """Put a site back as it was before a decision. DECISION is the number that `recent` shows."""
    from geocordon.gis import review
    from geocordon.gis.database import connect

    database = connect()
    keys = review.recorded_with(database, decision) if whole_sheet else []
    _report(database, review.undo(database, keys or [decision]))


@review.command()
@target_options
@click.option("--output", type=click.Path(path_type=Path), required=True, help="An .xlsx or .csv file.")
@click.option(
    "--limit",
    type=click.IntRange(1, 10**9),
    help="By default, the sites that are undetermined, overdue or worth asking.",
)
@due_option
def export(
    database: Database,
    target: Target | None,
    registers: tuple[str, ...],
    output: Path,
    limit: int | None,
    due: date | None,
) -> None:
    """Write the queue as a spreadsheet to fill in, with a letter for each firm."""
    from geocordon.gis.review import export_sheet

    click.echo(
        _(
            "Wrote {count:,} sites to {output}",
            count=export_sheet(database, output, target, registers, limit, due=due),
            output=output,
        )
    )
    click.echo(_("Fill in choice, pin, asked and evidence, then run: geocordon review import FILE"))


@review.command("import")
@click.argument("file", type=click.Path(path_type=Path))
def import_(file: Path) -> None:
    """Record the decisions in a filled-in spreadsheet."""
    from geocordon.cli.progress import ProgressBar
    from geocordon.gis.database import connect
    from geocordon.gis.review import import_sheet

    database = connect()
    report = import_sheet(database, file, progress=ProgressBar())
    click.echo("\n".join(report.lines()))
    _echo_verdicts(database, report.decisions)


@review.command()
@click.option("--missed-plant", type=float, help="A plant in the zone that is not on the list.")
@click.option("--wrong-ban", type=float, help="A firm on the list that is not in the zone.")
@click.option("--asking", type=float, help="Asking a firm where its plant is.")
@click.option("--chance-of-answer", type=float, help="That a firm answers, from 0 to 1.")
def costs(**options: float | None) -> None:
    """Show or set the costs that order the queue, all in any one unit."""
    from geocordon.gis.database import connect
    from geocordon.gis.review import get_costs, set_costs

    changes: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    now = set_costs(connect(), **changes) if changes else get_costs(connect())
    echo_table(
        (N_("setting"), N_("value")),
        [(name.replace("_", "-"), float(n)) for name, n in now._asdict().items()],
    )


@review.command()
@click.argument("sites", metavar="SITE...", nargs=-1, required=True, type=click.IntRange(1, 2**62))
@click.option("--service", type=click.Choice(["google", "nominatim", "photon"]), required=True)
@click.option("--url", help="Your own server of that kind, in place of the public one.")
def opinion(sites: tuple[int, ...], service: str, url: str | None) -> None:
    """Send these sites' addresses to an outside geocoder, and show the pins that it proposes."""
    from geocordon.gis.database import connect
    from geocordon.gis.review import SERVICES, pin_text, second_opinion

    for key, outcome, pin, detail in second_opinion(connect(), sites, service, url=url):
        click.echo(plain(f"Site {key}: {outcome}{detail and ': '}{detail}"))
        if pin:
            click.echo(_("  proposed: --pin {pin}", pin=pin_text(pin)))
    click.echo(_("Source: {credit}", credit=SERVICES[service].credit))


@review.command()
@target_options
@click.option("--service", type=click.Choice(["nominatim", "photon"]), required=True)
@click.option("--url", required=True, help="Your own server of that kind.")
@click.option("--output", type=click.Path(path_type=Path), required=True, help="An .xlsx or .csv file.")
def geocode(
    database: Database,
    target: Target | None,
    registers: tuple[str, ...],
    service: str,
    url: str,
    output: Path,
) -> None:
    """Geocode a zone's undetermined sites, and write the proposed pins as a sheet for `import`."""
    from geocordon.cli.progress import ProgressBar
    from geocordon.gis.review import propose_pins

    if target is None:
        raise click.UsageError(_("Give a zone or --incident."))
    outcomes = propose_pins(
        database, output, target, registers, service=service, url=url, progress=ProgressBar()
    )
    echo_table((N_("outcome"), N_("sites")), outcomes.most_common(), empty=_("No site is undetermined."))
    click.echo(_("Wrote {agrees:,} proposed pins to {output}", agrees=outcomes["agrees"], output=output))
    click.echo(_("Delete the rows that you doubt, then accept the rest with: geocordon review import FILE"))


def _report(database: Database, decisions: Sequence[Decision]) -> None:
    for decision in decisions:
        click.echo(
            plain(
                _(
                    "Decision {key} on site {site_key}: {decision}",
                    key=decision.key,
                    site_key=decision.site_key,
                    decision=_told(decision),
                )
            )
        )
    _echo_verdicts(database, decisions)


def _echo_verdicts(database: Database, decisions: Sequence[Decision]) -> None:
    from geocordon.gis.review import incident_verdicts

    moved = [decision.site_key for decision in decisions if decision.kind != "asked"]
    for incident, verdicts in incident_verdicts(database, moved).items():
        if len(verdicts) == 1:
            [(site, verdict)] = verdicts.items()
            click.echo(
                plain(
                    _(
                        "In the incident {incident}, site {site} is now {verdict}.",
                        incident=incident,
                        site=site,
                        verdict=term(verdict),
                    )
                )
            )
        else:
            sites = Counter(verdicts.values())
            click.echo(
                plain(
                    _(
                        "In the incident {incident}, {inside:,} of these sites are now inside,"
                        " {undetermined:,}"
                        " undetermined and {outside:,} outside.",
                        incident=incident,
                        inside=sites["inside"],
                        undetermined=sites["undetermined"],
                        outside=sites["outside"],
                    )
                )
            )


def _told(decision: Decision) -> str:
    said = f"{decision.decided_at.astimezone():%Y-%m-%d %H:%M} {decision.deed}"
    return f"{said}: {decision.evidence}" if decision.evidence else said
