"""The incident commands that make measures of an outbreak table or a plume."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

import click

from geocordon.cli.incident_drafts import echo_saved
from geocordon.cli.incident_issues import issue_and_echo
from geocordon.cli.incident_options import (
    Command,
    about_options,
    date_option,
    day_options,
    given,
    scope_options,
)
from geocordon.cli.zone_options import echo_plain
from geocordon.gis import incidents, zones
from geocordon.gis.database import Database, connect
from geocordon.gis.incidents import ACTIONS, Incident, Plan
from geocordon.gis.language import _
from geocordon.gis.zones.outbreaks import DateOrder

_ABOUT = ("title", "grounds", "registers", "issue")


def _options(metavar: str, meaning: str, **kind: Any) -> Callable[[Command], Command]:
    """Add an option for each action, and those that both commands have."""
    options: tuple[Callable[[Command], Command], ...] = (
        click.argument("name"),
        click.argument("file", type=click.Path(path_type=Path)),
        *(click.option(f"--{each}", metavar=metavar, help=meaning.format(each), **kind) for each in ACTIONS),
        scope_options,
        about_options,
        click.option("--issue", is_flag=True, help="Issue the list too."),
    )

    def add(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return add


@click.command()
@_options("KM[,DAYS]", "Order {} within KM of each outbreak, for DAYS from its date.", multiple=True)
@click.option("--id-column", default="", metavar="COLUMN", help="The column of the outbreaks' ids.")
@click.option("--date-column", default="", metavar="COLUMN", help="The column of their first days.")
@click.option(
    "--date-order", type=click.Choice(("dmy", "mdy")), help="How to read a date such as 03/04/2026."
)
def outbreaks(
    name: str,
    file: Path,
    id_column: str,
    date_column: str,
    date_order: DateOrder | None,
    **options: Any,
) -> None:
    """Put dated zones round each outbreak in FILE, in a new incident or one that exists.

    A later table adds its new outbreaks, and needs no actions: it takes those that the incident has.
    """
    about = {name: options.pop(name) for name in _ABOUT}
    reaches = [(action, text) for action in ACTIONS for text in options.pop(action)]
    cordons = [incidents.Cordon(*_reach(text), given(action=action, **options)) for action, text in reaches]
    if given(**options) and not cordons:
        raise click.UsageError(_("products, codes and tiers go with an action, such as --ban 3,21"))
    found = zones.read_outbreaks(file, id_column, date_column, date_order, echo_plain)
    database = connect()
    incident = incidents.find_incident(database, name)
    plan = incidents.with_outbreaks(incident.plan if incident else Plan(), found, cordons, echo_plain)
    _save(database, name, incident, plan, **about)


@click.command()
@click.argument("name")
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@date_option("--from", "starts", "The first day without their zones; by default today.")
def withdraw(name: str, ids: tuple[str, ...], starts: date | None) -> None:
    """Lift the zones of these outbreaks in the draft. Other outbreaks' zones stay whole."""
    database = connect()
    incident = incidents.get_incident(database, name)
    _save(database, name, incident, incidents.withdrawn(incident.plan, ids, starts or date.today()))


@click.command()
@_options("VALUE", "Order {} where the plume reaches VALUE.", type=float)
@click.option("--field", default="", metavar="NAME", help="The file's variable or column, if it has several.")
@day_options
def bands(name: str, file: Path, field: str, **options: Any) -> None:
    """Make a measure of each band of the plume in FILE, in a new incident or one that exists.

    A later file replaces the zones of the bands that have the same thresholds.
    """
    thresholds = {action: value for action in ACTIONS if (value := options.pop(action)) is not None}
    about = {name: options.pop(name) for name in _ABOUT}
    terms = given(**options)
    measures = incidents.plume_bands(file, thresholds, field, **terms)
    database = connect()
    incident = incidents.find_incident(database, name)
    plan = incidents.with_bands(incident, measures, **terms) if incident else Plan(measures)
    _save(database, name, incident, plan, **about)


def _reach(text: str) -> tuple[float, int | None]:
    if not (found := re.fullmatch(r"(\d*\.?\d+) *(?:km)?(?: *, *(\d{1,6}) *(?:d|days?)?)?", text.strip())):
        raise click.UsageError(
            _('an action takes KM,DAYS, such as 3,21, or KM alone, not "{text}"', text=text)
        )
    return float(found[1]), int(found[2]) if found[2] else None


def _save(
    database: Database, name: str, incident: Incident | None, plan: Plan, issue: bool = False, **about: Any
) -> None:
    plan = replace(plan, **given(**about))
    if incident and issue and incident.amended:
        raise click.UsageError(
            _(
                "{name} has other amendments that are not issued; leave out --issue and read the draft",
                name=incident.name,
            )
        )
    if incident:
        saved = incidents.amend(database, name, plan, incident.revision)
    else:
        saved = incidents.create(database, name, plan)
    (issue_and_echo if issue else echo_saved)(database, saved)
