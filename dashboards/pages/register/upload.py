"""Importing a register's file: a preview of how it is read, progress, and the report."""

from dataclasses import dataclass
from pathlib import Path

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from geocordon.dashboards.context import Context
from geocordon.dashboards.files import on_disk
from geocordon.dashboards.jobs import Job
from geocordon.dashboards.pages.register.reports import show_report
from geocordon.dashboards.table_reading import read_upload
from geocordon.dashboards.tables import table
from geocordon.dashboards.text import empty_state, hint, notice, refusals, section
from geocordon.gis import registers
from geocordon.gis.access import Role
from geocordon.gis.language import N_, _, ngettext
from geocordon.gis.progress import Progress
from geocordon.gis.registers import ImportReport, Preview, Target
from geocordon.gis.tables import Account, NamedColumns

_HEADINGS = (N_("Id"), N_("Name"), N_("Address"), N_("Country"), N_("Products"))


@dataclass
class _Intake:
    job: Job[ImportReport] | None = None  # the latest import
    is_awaited: bool = False  # its outcome has not been shown yet
    number: int = 0  # of imports that succeeded; a new number empties the uploader
    shown: Target | None = None  # the register that the page last named


def show_upload(context: Context) -> None:
    if not context.may(Role.ANALYST):
        empty_state(
            _("Analysts import registers"), _("As a viewer you can search them and see their quality.")
        )
        return
    intake: _Intake = st.session_state.setdefault("intake", _Intake())
    label = _("A file of manufacturers, as it came: Excel, CSV, TSV, ODS, JSON or Parquet")
    upload = st.file_uploader(label, key=f"file {intake.number}")
    with st.container(), refusals():
        if intake.job and intake.is_awaited:
            _follow(intake, intake.job)
    if upload:
        _offer_import(context, intake, upload)
    elif intake.job and not intake.job.future.exception():
        _show_outcome(context, intake.job.future.result())
    else:
        hint(_("It needs a column of addresses. You will see how it is read before anything is stored."))


def _follow(intake: _Intake, job: Job[ImportReport]) -> None:
    """Wait for the import, on whichever visit to this page it ends."""
    try:
        job.watch()
    except Exception:
        intake.is_awaited = False
        raise
    st.session_state["sample"] = False
    intake.is_awaited, intake.number = False, intake.number + 1
    st.rerun()


def _offer_import(context: Context, intake: _Intake, upload: UploadedFile) -> None:
    def look(
        path: Path, columns: NamedColumns, encoding: str | None, progress: Progress
    ) -> tuple[Preview, Account]:
        seen = registers.preview(context.database, path, columns, encoding, name, progress)
        return seen, seen.account

    def work(progress: Progress) -> ImportReport:
        with on_disk(upload) as path:
            return registers.import_register(
                context.database,
                path,
                name,
                columns=reading.columns,
                encoding=reading.encoding,
                allow_renames=allow_renames,
                previewed=previewed,
                actor=context.actor,
                progress=progress,
            )

    own = [register.name for register in context.data.registers if not register.is_sample]
    name = st.session_state.get(f"into {upload.file_id}")
    section(_("How the file is read"))
    imports = [register.imported_at for register in context.data.registers]
    reading = read_upload(upload, look, (name, imports))
    if seen := reading.outcome:
        table(
            _HEADINGS,
            ([entry.id, entry.name, entry.address, entry.country, entry.products] for entry in seen.first),
        )
        notice("note", str(seen.target))
    # What was on the screen at the click counts, not what this run has just found.
    previewed, intake.shown = intake.shown, seen.target if seen else None
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        label = ngettext("Import {count:,} row", "Import {count:,} rows", seen.rows) if seen else _("Import")
        starts = st.button(label, type="primary", disabled=not seen)
        st.selectbox(
            _("Into the register"),
            own,
            index=None,
            accept_new_options=True,
            placeholder=_("Or choose another register, or type a new name"),
            label_visibility="collapsed",
            width=400,
            key=f"into {upload.file_id}",
        )
        allow_renames = st.checkbox(
            _("Allow renames"),
            key=f"renames {upload.file_id}",
            help=_("Import even if most of the ids have another name now."),
            disabled=not own,
        )
    if starts:
        intake.job, intake.is_awaited = Job(work), True
        st.rerun()


def _show_outcome(context: Context, report: ImportReport) -> None:
    show_report(context, registers.past_import(context.database, report.number))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.page_link(context.pages["incident"], label=_("Draw a zone"))
        if report.to_review:
            st.page_link(context.pages["review"], label=_("Review the doubtful addresses"))
