"""The options of every command that reads a user's table."""

import codecs
from collections.abc import Callable
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])


def column_options(command: Command) -> Command:
    """Add --column and --encoding, which arrive as `columns` and `encoding`, ready for `read_table`."""
    column = click.option(
        "--column",
        "columns",
        metavar="ROLE=HEADING",
        multiple=True,
        callback=_named_columns,
        help="Name a column that is not recognised, as in address=Sitz. Repeat it for several.",
    )
    encoding = click.option(
        "--encoding", callback=_known_encoding, help="The file's encoding, if it is not detected rightly."
    )
    return column(encoding(command))


def _named_columns(_context: object, _option: object, values: tuple[str, ...]) -> dict[str, list[str]]:
    named: dict[str, list[str]] = {}
    for value in values:
        role, equals, heading = value.partition("=")
        if not equals:
            raise click.BadParameter(f"write ROLE=HEADING, as in address={value}")
        named.setdefault(role.strip().lower(), []).append(heading)
    return named


def _known_encoding(_context: object, _option: object, value: str | None) -> str | None:
    try:
        return value and codecs.lookup(value).name
    except LookupError as error:
        raise click.BadParameter(f"there is no encoding {value!r}") from error
