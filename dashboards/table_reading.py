"""Showing how a user's table is read, and letting them say otherwise."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from geocordon.dashboards.files import on_disk
from geocordon.dashboards.jobs import Job
from geocordon.dashboards.language import kept
from geocordon.dashboards.terms import term_label
from geocordon.dashboards.text import hint, lines, literal, notice, sentence
from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import N_, _, current_language
from geocordon.gis.progress import Progress
from geocordon.gis.tables import ENCODINGS, IGNORE, ROLES, Account, UnreadError

_LABELS = {
    "state": N_("State or province"),
    "plant": N_("Address of a plant"),
    "office": N_("Address of an office"),
    "registered_id": N_("Registered id"),
    "lat": N_("Latitude"),
    "lon": N_("Longitude"),
    "counter": N_("Row number"),
    "hs_code": N_("HS code"),
    "email": N_("E-mail"),
}
_ORDER = list(dict.fromkeys(["id", "name", "address", "plant", "office", "country", *ROLES]))
_NO_COLUMN = ""


@dataclass
class Reading[Outcome]:
    """A file as read with the user's choices. `outcome` is None if the reading stopped."""

    columns: dict[str, list[str]] = field(default_factory=dict)
    encoding: str | None = None
    outcome: Outcome | None = None
    account: Account | None = None
    error: GeocordonError | None = None
    basis: object = None
    headings: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # the columns, sheets and rows that have stopped it


def read_upload[Outcome](
    upload: UploadedFile,
    read: Callable[[Path, dict[str, list[str]], str | None, Progress], tuple[Outcome, Account]],
    basis: object = None,
) -> Reading[Outcome]:
    """Read the file, afresh only if the choices or `basis` have changed. Show its account and the choices."""

    def work(progress: Progress) -> tuple[Outcome, Account]:
        with on_disk(upload) as path:
            return read(path, columns, encoding, progress)

    key = f"reading {upload.file_id}"
    reading: Reading[Outcome] = st.session_state.setdefault(key, Reading())
    chosen = {role: st.session_state.get(f"{key} {role}") for role in (*_ORDER, IGNORE)}
    columns = {role: names for role, names in chosen.items() if names}
    encoding = st.session_state.get(f"{key} encoding")
    if reading.basis != (wanted := (columns, encoding, basis, current_language())):
        reading.outcome = reading.error = reading.basis = account = None
        try:
            reading.outcome, account = Job(work).watch()
        except GeocordonError as error:
            reading.error = error
            if isinstance(error, UnreadError):
                account = error.account
                reading.doubts += [name for name in error.names if name not in reading.doubts]
        reading.columns, reading.encoding, reading.basis = columns, encoding, wanted
        reading.headings = account.headings if account else reading.headings
        reading.account = account
    with st.container():
        if reading.error:
            notice("warning", sentence(reading.error))
        elif reading.account:
            lines(reading.account.lines())
    is_open = bool(reading.error or reading.columns or reading.encoding)
    with st.expander(_("Choose the columns and the encoding yourself"), expanded=is_open):
        _ask(key, reading)
    return reading


def _ask[Outcome](key: str, reading: Reading[Outcome]) -> None:
    encoding, waived = st.columns([1, 2])
    encoding.selectbox(
        _("Encoding"),
        list(ENCODINGS),
        index=None,
        format_func=lambda name: f"{_(ENCODINGS[name])} ({name})",
        placeholder=_("Detected"),
        key=kept(f"{key} encoding"),
    )
    if not reading.headings:
        return
    waived.multiselect(
        _("Leave out"),
        list(dict.fromkeys([*reading.doubts, *reading.headings])),
        placeholder=_("Columns, sheets or rows that hold no site"),
        key=f"{key} {IGNORE}",
    )
    hint(_("Choose only what is misread. Several columns under Address are joined; each plant is a site."))
    with st.container(horizontal=True):
        for role in _ORDER:
            st.multiselect(
                literal(_(_LABELS[role]) if role in _LABELS else term_label(role)),
                [*reading.headings, _NO_COLUMN],
                format_func=lambda heading: heading or _("(no column)"),
                placeholder=_("As recognised"),
                key=kept(f"{key} {role}"),
                width=215,
            )
