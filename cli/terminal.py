"""Tables in the terminal."""

from collections.abc import Sequence
from datetime import datetime

import click

_WIDEST = 70


def echo_table(headings: Sequence[str], rows: Sequence[Sequence[object]], empty: str = "") -> None:
    """Print aligned columns, or `empty` if there are no rows."""
    if not rows:
        click.echo(empty)
        return
    lines = [list(headings), *([_shown(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    pads = [str.rjust if _is_figure(cell) else str.ljust for cell in rows[0]]
    for line in lines:
        click.echo("  ".join(pad(cell, n) for pad, cell, n in zip(pads, line, widths, strict=True)).rstrip())


def plain(text: str) -> str:
    """Keep users' text from steering the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def _is_figure(cell: object) -> bool:
    return isinstance(cell, int | float) or str(cell).endswith("%")


def _shown(cell: object) -> str:
    match cell:
        case None:
            return ""
        case int():
            return f"{cell:,}"
        case float():
            return f"{cell:,.2f}"
        case datetime():
            return f"{cell.astimezone():%Y-%m-%d %H:%M}"
    text = plain(str(cell))
    return text if len(text) <= _WIDEST else text[: _WIDEST - 1] + "…"
