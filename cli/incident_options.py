"""Options that several of the incident commands share."""

from collections.abc import Callable
from datetime import date, datetime
from functools import wraps
from pathlib import Path
from typing import Any

import click

from geocordon.gis.incidents import ACTIONS, NamedFirm, read_codes
from geocordon.gis.language import _
from geocordon.gis.zones import TIERS

Command = Callable[..., None]


def date_option(flag: str, name: str, meaning: str, required: bool = False) -> Callable[[Command], Command]:
    def as_date(_context: click.Context, _option: click.Parameter, value: datetime | None) -> date | None:
        return value.date() if value else None

    kind = click.DateTime(["%Y-%m-%d"])
    return click.option(
        flag, name, type=kind, metavar="YYYY-MM-DD", callback=as_date, required=required, help=meaning
    )


def term_options(command: Command) -> Command:
    """Add a measure's terms, under the names of its fields."""
    options = (
        click.option("--action", type=click.Choice(ACTIONS), help="What the measure orders; at first, ban."),
        scope_options,
        day_options,
        firm_options("A firm that is under it, wherever its sites are."),
    )
    for option in reversed(options):
        command = option(command)
    return command


def day_options(command: Command) -> Command:
    command = date_option("--until", "ends", "Its last day.")(command)
    return date_option("--from", "starts", "The day it takes effect; by default today.")(command)


def scope_options(command: Command) -> Command:
    """Add the terms that say which tiers and goods an action is for."""
    action = click.Choice(ACTIONS)
    code: dict[str, Any] = {
        "multiple": True,
        "metavar": "CODE",
        "callback": lambda _, __, given: read_codes(given),
    }
    options = (
        *(
            click.option(
                f"--if-{tier}", type=action, help=f"A milder action for undetermined sites that are {tier}."
            )
            for tier in TIERS
        ),
        click.option(
            "--product", "products", multiple=True, metavar="P", help="A product it covers; at first, all."
        ),
        click.option("--hs", **code, help="An HS code of any length that it covers, such as 03 or 1604.14."),
        click.option("--except-hs", **code, help="An HS code that it does not cover."),
    )
    for option in reversed(options):
        command = option(command)
    return command


def firm_options(meaning: str) -> Callable[[Command], Command]:
    """Add the options that name firms, and pass them as `firms`."""

    def decorate(command: Command) -> Command:
        @click.option("--firm", "ids", multiple=True, metavar="ID", help=meaning)
        @click.option("--firm-register", metavar="NAME", help="The firms' register, if several have the id.")
        @wraps(command)
        def with_firms(ids: tuple[str, ...], firm_register: str | None, **options: Any) -> None:
            if firm_register and not ids:
                raise click.UsageError(_("--firm-register goes with --firm"))
            command(firms=tuple(NamedFirm(each, firm_register or "") for each in ids), **options)

        return with_firms

    return decorate


def plan_options(command: Command) -> Command:
    file = click.option("--file", type=click.Path(path_type=Path), help="The whole incident, as a TOML file.")
    return about_options(file(command))


def about_options(command: Command) -> Command:
    options = (
        click.option("--title", metavar="TEXT", help="The heading of its report."),
        click.option("--grounds", metavar="TEXT", help="The order or finding that it rests on."),
        click.option(
            "--register", "registers", multiple=True, metavar="NAME", help="Screen only this register."
        ),
    )
    for option in reversed(options):
        command = option(command)
    return command


def given(**options: Any) -> dict[str, Any]:
    """Return the options that the user set."""
    return {name: value for name, value in options.items() if value not in (None, (), {})}
