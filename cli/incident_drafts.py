"""The incident commands that change a draft."""

import shlex
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

import click

from geocordon.cli.incident_options import date_option, given, plan_options, term_options
from geocordon.cli.incident_sites import echo_other_names
from geocordon.cli.incident_views import echo_draft
from geocordon.cli.progress import ProgressBar
from geocordon.cli.zone_options import echo_plain, read_zone, zone_options
from geocordon.gis import incidents
from geocordon.gis.database import Database, connect
from geocordon.gis.incidents import Exemption, Incident, Measure, Plan, ProductMapping
from geocordon.gis.language import N_, _

_PLAN = ("title", "grounds", "registers")


@click.command()
@click.argument("name", required=False)
@zone_options
@term_options
@click.option("--measure", metavar="NAME", help="A name for this first measure; by default, main.")
@plan_options
def create(
    name: str | None, zone: dict[str, Any], measure: str | None, file: Path | None, **options: Any
) -> None:
    """Draft an incident with one measure, or a whole one from a file."""
    database, about = connect(), given(**{part: options.pop(part) for part in _PLAN})
    if file:
        _check_alone(zone=zone, measure=measure, **options)
        named, plan = incidents.read_incident_file(database, file, ProgressBar(), echo_plain)
        name = name or named
    elif name is None:
        raise click.UsageError(_("give the incident a NAME, or --file"))
    else:
        plan = Plan((_new_measure(database, measure or incidents.FIRST_MEASURE, zone, options),))
    echo_saved(database, incidents.create(database, name, replace(plan, **about)))


@click.command()
@click.argument("name")
@zone_options
@click.option("--add", is_flag=True, help="Add these parts to the zone, rather than replace it.")
@term_options
@click.option("--measure", metavar="NAME", help="The measure to change, if there are several.")
@plan_options
def amend(
    name: str, zone: dict[str, Any], add: bool, measure: str | None, file: Path | None, **options: Any
) -> None:
    """Change a measure's zone or terms in the draft of the next version.

    A zone replaces the measure's own, unless it has --add, or only --except and --within options.
    Firms are added to those that it names; `lift --firm` takes one out.
    """
    database, about = connect(), given(**{part: options.pop(part) for part in _PLAN})
    incident, changes = incidents.get_incident(database, name), given(**options)
    if "firms" in changes:
        changes["add_firms"] = changes.pop("firms")
    if zone:
        build = partial(read_zone, database, zone, ProgressBar())
        if zone.keys() <= {"except", "within", "country"}:
            changes["rezone"] = lambda base: base and build(base=base)
        elif add:
            changes["rezone"] = lambda base: build(base=base)
        else:
            changes["zone"] = build()
    if file:
        _check_alone(measure=measure, **changes)
        _name, plan = incidents.read_incident_file(database, file, ProgressBar(), echo_plain)
        plan = replace(plan, site_rulings=incident.plan.site_rulings)  # which no file can hold
    elif changes or about:
        plan = incidents.measure_changed(incident, measure or "", **changes) if changes else incident.plan
    else:
        raise click.UsageError(
            _("say what to change; to take in changes to the register, use: incident issue")
        )
    _save(database, incident, replace(plan, **about))


@click.command("add-measure")
@click.argument("name")
@click.argument("measure")
@zone_options
@term_options
def add_measure(name: str, measure: str, zone: dict[str, Any], **terms: Any) -> None:
    """Add a further measure, named MEASURE, to the draft."""
    database = connect()
    incident = incidents.get_incident(database, name)
    added = _new_measure(database, measure, zone, terms)
    _save(database, incident, replace(incident.plan, measures=(*incident.plan.measures, added)))


@click.command()
@click.argument("name")
@click.option("--firm", "firms", multiple=True, metavar="ID", help="All the sites of the firm with this id.")
@click.option("--register", metavar="NAME", help="The firm's register, if several have the id.")
@click.option(
    "--site",
    "sites",
    multiple=True,
    type=click.IntRange(1, 2**63 - 1),
    metavar="KEY",
    help="One site: a list's site_key.",
)
@click.option("--product", "products", multiple=True, metavar="P", help="Only this product.")
@zone_options
@click.option("--measure", metavar="NAME", help="Only from this measure.")
@click.option("--reason", metavar="TEXT", required=True)
@date_option("--from", "starts", "Its first day; by default today.")
@date_option("--until", "expires", "Its last day.", required=True)
def exempt(
    name: str,
    zone: dict[str, Any],
    firms: tuple[str, ...],
    sites: tuple[int, ...],
    products: tuple[str, ...],
    starts: date | None,
    **scope: Any,
) -> None:
    """Exempt firms, sites or products; with zone options, only there. Rows stay, marked."""
    database = connect()
    incident = incidents.get_incident(database, name)
    built = read_zone(database, zone, ProgressBar()) if zone else None
    if firms and sites:
        raise click.UsageError(_("give --firm or --site, not both: a firm's exemption covers all its sites"))
    scope = given(zone=built, starts=starts or date.today(), **scope)
    added = [
        incidents.new_exemption(
            database, incident.plan, Exemption(firm=firm, site=site, product=product, **scope)
        )
        for firm in firms or [""]
        for site in sites or [None]
        for product in products or [""]
    ]
    _save(database, incident, replace(incident.plan, exemptions=(*incident.plan.exemptions, *added)))


@click.command()
@click.argument("name")
@click.argument("number", type=click.IntRange(min=1))
def revoke(name: str, number: int) -> None:
    """Take an exemption out of the draft, by the NUMBER that `incident show` gives it."""
    database = connect()
    incident = incidents.get_incident(database, name)
    exemptions = incident.plan.exemptions
    if number > len(exemptions):
        raise click.UsageError(_("{name} has no exemption {number}", name=incident.name, number=number))
    _save(
        database, incident, replace(incident.plan, exemptions=exemptions[: number - 1] + exemptions[number:])
    )


@click.command("map")
@click.argument("name")
@click.argument("texts", metavar="TEXT...", nargs=-1, required=True)
@click.option("--is", "matching", multiple=True, metavar="P", help="A measure's product that it is.")
@click.option("--is-not", "others", multiple=True, metavar="P", help="A measure's product that it is not.")
def map_(name: str, texts: tuple[str, ...], matching: tuple[str, ...], others: tuple[str, ...]) -> None:
    """Rule in the draft on whether a product, as the register writes it, is one that a measure names."""
    if not (matching or others):
        raise click.UsageError("give --is P or --is-not P")
    database = connect()
    incident = incidents.get_incident(database, name)
    rulings = [
        ProductMapping(text, product, product in matching) for text in texts for product in matching + others
    ]
    _save(database, incident, replace(incident.plan, mappings=(*incident.plan.mappings, *rulings)))


@click.command()
@click.argument("name")
def discard(name: str) -> None:
    """Drop the draft's changes, or delete an incident that was never issued."""
    database = connect()
    incident = incidents.get_incident(database, name)
    incidents.discard(database, name, incident.revision)
    outcome = N_("{name} is back at version {version}.") if incident.version else N_("{name} is deleted.")
    click.echo(_(outcome, name=incident.name, version=incident.version))


def _new_measure(database: Database, name: str, zone: dict[str, Any], terms: dict[str, Any]) -> Measure:
    built = read_zone(database, zone, ProgressBar()) if zone or not terms["firms"] else None
    return Measure(name, built, **given(**terms))


def _check_alone(**options: Any) -> None:
    if given(**options):
        raise click.UsageError(_("--file gives the whole incident, so it goes with no zone and no terms"))


def _save(database: Database, incident: Incident, plan: Plan) -> None:
    echo_saved(database, incidents.amend(database, incident.name, plan, incident.revision))


def echo_saved(database: Database, incident: Incident) -> None:
    echo_draft(database, incident)
    if any(measure.firms for measure in incident.plan.current(date.today())):
        echo_other_names(database, incident)
    click.echo(
        _(
            "Saved as a draft. To put it in force: geocordon incident issue {name}",
            name=shlex.quote(incident.name),
        )
    )
