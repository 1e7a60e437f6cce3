"""The entry point: finds each command's module when it is called, and turns refusals into one line."""

import importlib
import sys
from functools import cache

import click

from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import current_language, speaking

# Each is a module of this package with a command of the same name. They are in the order of the work.
COMMANDS = (
    "demo",
    "verify",
    "parse",
    "register",
    "review",
    "quality",
    "screen",
    "incident",
    "match",
    "checks",
    "serve",
    "feed",
    "dashboard",
    "gazetteer",
    "db",
    "train",
    "evaluate",
)


def _speak(ctx: click.Context, _option: click.Parameter, language: str | None) -> None:
    ctx.with_resource(speaking(language or current_language()))


_language_option = click.option(
    "--language",
    metavar="CODE",
    is_eager=True,
    expose_value=False,
    callback=_speak,
    help="Of reasons, workbooks, reports and messages: en or ko.",
)


@cache
def _with_language(command: click.Command) -> click.Command:
    for inner in getattr(command, "commands", {}).values():
        _with_language(inner)
    return _language_option(command)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f"geocordon.cli.{cmd_name}"), cmd_name)
        return _with_language(command)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command:
            _refuse_repeats(ctx, command, rest)
        return name, command, rest


def _refuse_repeats(parent: click.Context, command: click.Command, args: list[str]) -> None:
    """Refuse a repeated option that takes one value, where click would keep the last."""
    ctx = click.Context(command, parent, **command.context_settings)
    _, rest, given = command.make_parser(ctx).parse_args(list(args))
    for option in dict.fromkeys(given):
        takes_one = isinstance(option, click.Option) and not (option.multiple or option.is_flag)
        if takes_one and given.count(option) > 1:
            raise click.UsageError(f"{option.opts[0]} is given more than once, and takes one value")
    if isinstance(command, click.Group) and rest and (inner := command.get_command(ctx, rest[0])):
        _refuse_repeats(ctx, inner, rest[1:])


@click.group(cls=Commands)
@click.version_option(package_name="geocordon")
@_language_option
def geocordon() -> None:
    """List the food manufacturers in a contaminated region."""


def main() -> None:
    try:
        sys.exit(geocordon(prog_name="geocordon", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.ClickException as error:
        _refuse(error.format_message(), error.exit_code)
    except click.Abort:
        _refuse("interrupted", 130)
    except GeocordonError as error:
        # A note names the options that help, which the dashboard does not have.
        _refuse(". ".join([str(error), *getattr(error, "__notes__", ())]))
    except OSError as error:
        _refuse(f"{error.filename}: {error.strerror}" if error.filename else str(error))


def _refuse(message: str, status: int = 1) -> None:
    click.echo(f"geocordon: {' '.join(message.split())}", err=True)
    sys.exit(status)
