"""Shows text. What users typed passes through `html` or `literal`, so that it stays text."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal
from zoneinfo import ZoneInfo, available_timezones

import streamlit as st
from markupsafe import Markup

from geocordon.dashboards.terms import term_label
from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer.local_names import local_chain
from geocordon.gis.language import N_, _, ngettext

ASSETS = Path(__file__).with_name("assets")
_TOAST_PLACES = 8
_TIME_ZONES = available_timezones()

# Each verdict has a shape as well as a colour.
VERDICT_LABELS = {"inside": N_("● Inside"), "undetermined": N_("◐ Undetermined"), "outside": N_("○ Outside")}
STATUS_MEANINGS = {
    "verified": N_("The places named in the address agree with each other."),
    "corrected": N_("The places agree once a spelling or a former name is mended, or a parent is filled in."),
    "ambiguous": N_("Several places fit this address."),
    "conflict": N_("The address contradicts itself."),
    "unresolved": N_("No place below the country was recognised."),
    "reviewed": N_("A reviewer decided where this site is."),
}


def markup(template: str, *values: object) -> Markup:
    """Fill our own HTML with values, which are escaped unless they are `markup` themselves."""
    return Markup(template).format(*values)


def each(template: str, rows: Iterable[tuple[object, ...]]) -> Markup:
    return Markup().join(markup(template, *row) for row in rows)


def html(template: str, *values: object) -> None:
    st.html(str(markup(template, *values)))


def literal(text: str) -> str:
    """Return Markdown that reads as the text, for the labels of widgets, which take nothing else."""
    # Links, emoji and icons are looked for after escapes are undone, so an invisible joiner breaks them up.
    broken = re.sub(r"([:@]|www)(?=\S)", "\\1\u2060", " ".join(text.split()), flags=re.IGNORECASE)
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", broken)


def heading(title: str, lead: str = "") -> None:
    html('<div class="heading"><h1>{}</h1><p>{}</p></div>', title, lead)


def verdict_label(verdict: str) -> str:
    return _(VERDICT_LABELS[verdict]) if verdict in VERDICT_LABELS else term_label(verdict)


def section(title: str, chip: str = "") -> None:
    """Head a part of a page. A chip is a verdict or a status."""
    mark = markup('<span class="chip {}">{}</span>', chip, verdict_label(chip))
    html('<div class="title"><h2 class="section">{}</h2>{}</div>', title, mark if chip else "")


def lines(texts: Iterable[str]) -> None:
    html('<ul class="lines">{}</ul>', each("<li>{}</li>", ((text,) for text in texts)))


def candidate_line(rank: int, chain: str, probability: float) -> None:
    """Name a place where a site may be, under the number that it has on the map."""
    template = '<div class="candidate"><b>{}</b><span>{}<small>{}</small></span></div>'
    html(template, rank, local_chain(chain), _("{chance:.0%} likely", chance=probability))


def notice(kind: Literal["done", "note", "warning"], message: str) -> None:
    html('<p class="notice {}" role="{}">{}</p>', kind, "alert" if kind == "warning" else "status", message)


def hint(message: str) -> None:
    html('<p class="hint">{}</p>', message)


def empty_state(title: str, advice: str) -> None:
    html('<div class="empty"><strong>{}</strong><p>{}</p></div>', title, advice)


def facts(rows: dict[str, object]) -> None:
    """List the labelled values that are not empty."""
    filled = [(label, value) for label, value in rows.items() if value]
    html('<dl class="facts">{}</dl>', each("<dt>{}</dt><dd>{}</dd>", filled))


def figures(*tiles: tuple[str, str, object, str]) -> None:
    """Show a row of large figures, each given as its style, label, value and a remark."""
    tile = '<div class="figure {}"><span>{}</span><b>{}</b><small>{}</small></div>'
    html('<div class="figures" aria-live="polite">{}</div>', each(tile, tiles))


def counted_sites(number: int) -> str:
    return ngettext("{count:,} site", "{count:,} sites", number)


def sentence(text: object) -> str:
    words = str(text).strip()
    return words[:1].upper() + words[1:] + "." * (not words.endswith("."))


def when(moment: datetime | None) -> str:
    """Return a time in the browser's time zone, as it was on that day."""
    zone = ZoneInfo(name) if (name := st.context.timezone) in _TIME_ZONES else UTC
    return f"{moment.astimezone(zone):%Y-%m-%d %H:%M}" if moment else ""


@contextmanager
def refusals() -> Iterator[None]:
    """Show a refusal in place, and go on with the page."""
    try:
        yield
    except GeocordonError as error:
        notice("warning", sentence(error))


def dialog[**Arguments](
    title: str, **options: Any
) -> Callable[[Callable[Arguments, None]], Callable[Arguments, None]]:
    """Like `st.dialog`, but the title, marked with N_, is translated each time the dialog opens."""

    def decorate(show: Callable[Arguments, None]) -> Callable[Arguments, None]:
        def open_dialog(*arguments: Arguments.args, **named: Arguments.kwargs) -> None:
            st.dialog(_(title), **options)(show)(*arguments, **named)

        return open_dialog

    return decorate


def finish(message: str) -> None:
    """Draw the page afresh after an action, and say that it is done."""
    st.session_state["finished"] = message
    st.rerun()


def show_finished() -> None:
    if message := st.session_state.pop("finished", None):
        toast(message, ":material/check_circle:")


def toast(message: str, icon: str | None = None) -> None:
    # Streamlit drops or replaces a toast whose place on the page is that of one still showing.
    st.session_state["toasts"] = place = (st.session_state.get("toasts", 0) + 1) % _TOAST_PLACES
    holder = st.container(key=f"toast-{place}")
    for _gap in range(place):
        holder.empty()
    holder.toast(literal(message), icon=icon)


def tabs(key: str, views: Mapping[str, Callable[..., None]], *arguments: object) -> None:
    """Show a row of tabs, and draw only the one that is open. Mark their names with N_."""
    if st.session_state.get("just switched") and key in st.session_state:
        st.session_state[key] = _(st.session_state[f"{key} open"])
    row = st.tabs([_(name) for name in views], key=key, on_change="rerun")
    for tab, (name, view) in zip(row, views.items(), strict=True):
        if tab.open:
            st.session_state[f"{key} open"] = name
            with tab:
                view(*arguments)
