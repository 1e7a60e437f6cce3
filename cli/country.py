"""The --country option."""

from collections.abc import Callable
from typing import Any

import click

from geocordon.data.countries import country_code


def country_option[Command: Callable[..., Any]](description: str) -> Callable[[Command], Command]:
    """Add --country, which takes a code or a name and arrives as a code, or empty."""
    return click.option("--country", default="", callback=_code, help=description)


def _code(_context: object, _option: object, value: str) -> str:
    code = country_code(value)
    if value and not code:
        raise click.BadParameter(f"{value!r} is not the name or code of a country")
    return code or ""
