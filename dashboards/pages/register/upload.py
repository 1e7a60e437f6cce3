"""Importing a register's file: a preview of how it is read, progress, and the report."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from geocordon.dashboards.desk import Desk
from geocordon.dashboards.files import download, on_disk
from geocordon.dashboards.jobs import Job
from geocordon.dashboards.tables import table
from geocordon.dashboards.text import counted, empty_state, facts, hint, lines, notice, refusals, section
from geocordon.gis import registers
from geocordon.gis.access import Role
from geocordon.gis.progress import Progress
from geocordon.gis.registers import Change, ImportReport, Preview
from geocordon.gis.tables import write_table

_ROLES = ("id", "name", "address", "country", "products")


@dataclass
class _Intake:
    job: Job[ImportReport] | None = None  # the latest import
    is_awaited: bool = False  # its outcome has not been shown yet
    number: int = 0  # of imports that succeeded; a new number empties the uploader
    previews: dict[str, Preview] = field(default_factory=dict)


def show_upload(desk: Desk) -> None:
    if not desk.may(Role.ANALYST):
        empty_state("Analysts import registers", "As a viewer you can search them and see their quality.")
        return
    intake: _Intake = st.session_state.setdefault("intake", _Intake())
    label = "A file of manufacturers, as it came: Excel, CSV, TSV, ODS, JSON or Parquet"
    upload = st.file_uploader(label, key=f"file {intake.number}")
    with st.container(), refusals():
        if intake.job and intake.is_awaited:
            _follow(intake, intake.job)
    if upload:
        _offer_import(desk, intake, upload)
    elif intake.job and not intake.job.future.exception():
        _show_report(desk, intake.job.future.result())
    else:
        hint("It needs a column of addresses. You will see how it is read before anything is stored.")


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


def _offer_import(desk: Desk, intake: _Intake, upload: UploadedFile) -> None:
    def work(progress: Progress) -> ImportReport:
        with on_disk(upload) as path:
            return registers.import_register(
                desk.database, path, columns=columns, actor=desk.actor, progress=progress, **options
            )

    shown = st.container()
    with st.expander("Is a column misread? Name it yourself"), st.container(horizontal=True):
        typed = {role: st.text_input(f"Heading of the {role}", key=role + upload.file_id) for role in _ROLES}
    columns = {role: heading for role, heading in typed.items() if heading.strip()}
    with shown, refusals():
        key = f"{upload.file_id} {columns}"
        if key not in intake.previews:
            with st.spinner("Reading the file"), on_disk(upload) as path:
                intake.previews = {key: registers.preview(desk.database, path, columns)}
        _show_preview(intake.previews[key])
        with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
            starts = st.button(f"Import {counted(intake.previews[key].rows, 'row')}", type="primary")
            options = _ask_options(desk)
        if starts:
            intake.job, intake.is_awaited = Job(work), True
            st.rerun()


def _show_preview(preview: Preview) -> None:
    section("How the file is read")
    columns, rows = st.columns([1, 3])
    with columns:
        facts(
            {role.capitalize(): " + ".join(headings) for role, headings in preview.account.recognised.items()}
        )
    with rows:
        table(
            [role.capitalize() for role in _ROLES],
            ([getattr(e, role) for role in _ROLES] for e in preview.first),
        )
    for remark in preview.account.remarks():
        hint(remark)


def _ask_options(desk: Desk) -> dict[str, Any]:
    own = [register.name for register in desk.data.registers if not register.is_sample]
    name = st.selectbox(
        "Into the register",
        own,
        index=None,
        accept_new_options=True,
        placeholder="Into the register that has these firms, or a new one",
        label_visibility="collapsed",
        width=400,
    )
    if not own:
        return {"name": name}
    complete = st.checkbox(
        "This file is the whole register",
        disabled=not desk.may(Role.APPROVER),
        help="Firms that it lacks are no longer screened. Otherwise they stay on lists. For approvers.",
    )
    renames = st.checkbox("Allow renames", help="Import even if most of the ids have another name now.")
    return {"name": name, "complete": complete, "allow_renames": renames}


def _show_report(desk: Desk, report: ImportReport) -> None:
    headline, *details = report.lines()
    notice("done", headline)
    lines(details)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.page_link(desk.pages["incident"], label="Draw a zone")
        if report.to_review:
            st.page_link(desk.pages["review"], label="Review the doubtful addresses")
        if changes := report.changes:
            name = f"{report.register} changes.xlsx"
            download("The firms that changed", name, lambda path: write_table(path, Change._fields, changes))
