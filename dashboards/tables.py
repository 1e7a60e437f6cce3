"""Tables, whose cells Streamlit shows as plain text."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import pyarrow as pa
import streamlit as st

from geocordon.dashboards.text import counted_sites, hint
from geocordon.gis.language import _
from geocordon.gis.tables.xlsx import text_width

PAGE_ROWS = 100
_ROW_HEIGHT = 32
# In pixels. The page is that of a screen of 1280, the narrowest that shows every column without scrolling.
_PAGE, _GAP, _TICK_BOX = 1220, 24, 36
_LETTER, _PADDING = 7, 20


def percent_column(meaning: str) -> Any:
    """Mark the meaning with N_."""
    return st.column_config.ProgressColumn(
        help=meaning, format="percent", step=0.01, min_value=0, max_value=1, width=120
    )


def page_offset(key: str) -> int:
    """Return the first row of the page that `pager` shows for this key."""
    return (int(st.session_state.get(key, 1)) - 1) * PAGE_ROWS


def pager(key: str, total: int) -> None:
    first = page_offset(key)
    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
        if total <= PAGE_ROWS:
            hint(counted_sites(total))
        else:
            last = min(first + PAGE_ROWS, total)
            hint(_("{first:,} to {last:,} of {total:,} sites", first=first + 1, last=last, total=total))
            st.pagination(math.ceil(total / PAGE_ROWS), key=key)


def table(
    headings: Sequence[str],
    rows: Iterable[Sequence[object]],
    columns: Mapping[str, Any] | None = None,
    *,
    visible: int = 12,
    part: float = 1,
    choice: str | None = None,
    on_choice: Callable[[int], None] | None = None,
) -> int:
    """Show rows, in a table that takes this part of the page's width. Mark the headings with N_.

    With a key as `choice` a click chooses a row; return its position, or 0 before any click.
    """
    cells = list(rows)
    room = _PAGE * part - _GAP * (part < 1) - _TICK_BOX * bool(choice)
    options = _options(headings, cells, columns, visible, room)
    if choice is None:
        st.dataframe(**options)
        return 0

    def mark_row() -> None:
        selection = st.session_state[choice].selection
        rows = [cell[0] for cell in selection.cells[:1]] or selection.rows
        st.session_state[choice] = {"selection": {"rows": rows, "cells": []}}
        if on_choice and rows:
            on_choice(rows[0])

    modes: Any = ["single-row" if on_choice else "single-row-required", "single-cell"]
    chosen = st.dataframe(**options, key=choice, on_select=mark_row, selection_mode=modes).selection.rows
    return min(chosen[0], len(cells) - 1) if chosen else 0


def ticked_rows(headings: Sequence[str], rows: Sequence[Sequence[object]], key: str) -> list[int]:
    """Show rows with a box before each, and return the positions of those that are ticked."""
    options = _options(headings, rows, None, 12, _PAGE - _TICK_BOX)
    return list(
        st.dataframe(**options, key=key, on_select="rerun", selection_mode="multi-row").selection.rows
    )


def _options(
    headings: Sequence[str],
    cells: Sequence[Sequence[object]],
    columns: Mapping[str, Any] | None,
    visible: int,
    room: float,
) -> dict[str, Any]:
    return {
        "data": pa.table({heading: [row[at] for row in cells] for at, heading in enumerate(headings)}),
        "column_config": _fitted(headings, cells, columns or {}, room),
        "height": _ROW_HEIGHT * (min(len(cells), visible) + 1) + 5,
        "row_height": _ROW_HEIGHT,
        "hide_index": True,
        "placeholder": "",
    }


def _fitted(
    headings: Sequence[str], rows: Sequence[Sequence[object]], columns: Mapping[str, Any], room: float
) -> dict[str, Any]:
    """Narrow the widest columns until all are in view. Streamlit shares out any room that is left."""
    least = [text_width(_(heading)) * _LETTER + _PADDING for heading in headings]
    wanted = [
        columns.get(heading, {}).get("width")
        or max((text_width(str(row[at])) for row in rows[:PAGE_ROWS]), default=0) * _LETTER + _PADDING
        for at, heading in enumerate(headings)
    ]
    for limit in range(_PAGE, 0, -4):
        widths = [max(low, min(high, limit)) for low, high in zip(least, wanted, strict=True)]
        if sum(widths) <= room:
            break
    helps = {heading: _(meaning) for heading, column in columns.items() if (meaning := column.get("help"))}
    return {
        heading: {
            **columns.get(heading, {}),
            "help": helps.get(heading),
            "label": _(heading),
            "width": width,
        }
        for heading, width in zip(headings, widths, strict=True)
    }
