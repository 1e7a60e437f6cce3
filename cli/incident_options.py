"""Options that several of the incident commands share."""

from collections.abc import Callable
from datetime import date, datetime
from pathlib import Path
from typing import Any

import click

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
        click.option(
            "--action",
            type=click.Choice(("ban", "certify", "test", "monitor")),
            help="What the measure orders; at first, ban.",
        ),
        click.option(
            "--product", "products", multiple=True, metavar="P", help="A product it covers; at first, all."
        ),
        date_option("--from", "starts", "The day it takes effect; by default today."),
        date_option("--until", "ends", "Its last day."),
    )
    for option in reversed(options):
        command = option(command)
    return command


def plan_options(command: Command) -> Command:
    options = (
        click.option("--title", metavar="TEXT", help="The heading of its report."),
        click.option("--grounds", metavar="TEXT", help="The order or finding that it rests on."),
        click.option(
            "--register", "registers", multiple=True, metavar="NAME", help="Screen only this register."
        ),
        click.option("--file", type=click.Path(path_type=Path), help="The whole incident, as a TOML file."),
    )
    for option in reversed(options):
        command = option(command)
    return command


def given(**options: Any) -> dict[str, Any]:
    """Return the options that the user set."""
    return {name: value for name, value in options.items() if value not in (None, (), {})}
