"""Tables in the terminal."""

from collections.abc import Sequence
from datetime import datetime

import click

from geocordon.gis.language import _
from geocordon.gis.said import worded
from geocordon.gis.terms import term

_WIDEST = 70
_OF_TERMS = {"ask", "action", "its action", "change", "presence", "ruling", "status", "tier", "verdict"}


def echo_table(headings: Sequence[str], rows: Sequence[Sequence[object]], empty: str = "") -> None:
    """Print aligned columns, or `empty` if there are no rows. The headings are English, marked with N_."""
    if not rows:
        click.echo(empty)
        return
    lines = [[_(heading) for heading in headings]]
    for row in rows:
        cells = zip(headings, map(_shown, row), strict=True)
        lines.append([term(cell) if heading in _OF_TERMS else cell for heading, cell in cells])
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    to_right = [_is_figure(cell) for cell in rows[0]]
    for line in lines:
        click.echo("  ".join(map(padded, line, widths, to_right, strict=True)).rstrip())


def padded(text: str, width: int, to_right: bool = False) -> str:
    room = " " * (width - _width(text))
    return room + text if to_right else text + room


def _width(text: str) -> int:
    from geocordon.gis.tables.xlsx import text_width

    return text_width(text)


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
    text = plain(worded(cell) if isinstance(cell, str) else str(cell))
    return text if len(text) <= _WIDEST else text[: _WIDEST - 1] + "…"
