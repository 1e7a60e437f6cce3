"""The options of every command that reads a user's table."""

import codecs
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, cast

import click

from geocordon.cli.terminal import plain
from geocordon.gis.language import _

if TYPE_CHECKING:
    from geocordon.gis.tables import Account


def column_options[Command: Callable[..., Any]](command: Command) -> Command:
    """Add --column, --ignore and --encoding. They arrive as `columns` and `encoding`, for `read_table`."""
    column = click.option(
        "--column",
        "columns",
        metavar="ROLE=HEADING",
        multiple=True,
        callback=_named_columns,
        help="Name a column that is not recognised, as in address=Lage. Repeat it for several.",
    )
    ignore = click.option(
        "--ignore",
        metavar="NAME",
        multiple=True,
        help="Leave out a column, a sheet, or a row such as 'row 7'. Repeat it for several.",
    )
    encoding = click.option(
        "--encoding", callback=_known_encoding, help="The file's encoding, if it is not detected rightly."
    )

    @wraps(command)
    def with_ignored(
        *arguments: Any, columns: dict[str, list[str]], ignore: tuple[str, ...], **more: Any
    ) -> Any:
        from geocordon.gis.tables import IGNORE

        if ignore:
            columns.setdefault(IGNORE, []).extend(ignore)
        return command(*arguments, columns=columns, **more)

    return cast(Command, column(ignore(encoding(with_ignored))))


def echo_account(account: Account) -> None:
    for line in account.lines():
        click.echo(plain(line))


def _named_columns(_context: object, _option: object, values: tuple[str, ...]) -> dict[str, list[str]]:
    named: dict[str, list[str]] = {}
    for value in values:
        role, equals, heading = value.partition("=")
        if not equals:
            raise click.BadParameter(_("write ROLE=HEADING, as in address={value}", value=value))
        named.setdefault(role.strip().lower(), []).append(heading)
    return named


def _known_encoding(_context: object, _option: object, value: str | None) -> str | None:
    try:
        return value and codecs.lookup(value).name
    except LookupError as error:
        raise click.BadParameter(_("there is no encoding {value!r}", value=value)) from error
