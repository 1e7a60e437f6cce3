"""Importing a register's file: a preview of how it is read, progress, and the report."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from geocordon.dashboards.desk import Desk
from geocordon.dashboards.files import download, on_disk, progress_bar
from geocordon.dashboards.tables import table
from geocordon.dashboards.text import counted, empty_state, facts, hint, lines, notice, refusals, section
from geocordon.gis import registers
from geocordon.gis.access import Role
from geocordon.gis.registers import Change, ImportReport, Preview
from geocordon.gis.tables import write_table

_ROLES = ("id", "name", "address", "country", "products")


@dataclass
class _Intake:
    number: int = 0  # of imports so far; a new number empties the uploader
    report: ImportReport | None = None
    previews: dict[str, Preview] = field(default_factory=dict)


def show_upload(desk: Desk) -> None:
    if not desk.may(Role.ANALYST):
        empty_state("Analysts import registers", "As a viewer you can search them and see their quality.")
        return
    intake: _Intake = st.session_state.setdefault("intake", _Intake())
    upload = st.file_uploader(
        "A file of manufacturers, as it came: Excel, CSV, TSV, ODS, JSON or Parquet",
        key=f"file {intake.number}",
    )
    if upload:
        _offer_import(desk, intake, upload)
    elif intake.report:
        _show_report(desk, intake.report)
    else:
        hint("It needs a column of addresses. You will see how it is read before anything is stored.")


def _offer_import(desk: Desk, intake: _Intake, upload: UploadedFile) -> None:
    shown = st.container()
    with st.expander("Name the columns yourself"), st.container(horizontal=True):
        typed = {
            role: st.text_input(f"Heading of the {role}", key=f"{role} {upload.file_id}") for role in _ROLES
        }
    columns = {role: heading for role, heading in typed.items() if heading.strip()}
    with refusals():
        key = f"{upload.file_id} {columns}"
        if key not in intake.previews:
            with st.spinner("Reading the file"), on_disk(upload) as path:
                intake.previews = {key: registers.preview(path, columns)}
        with shown:
            _show_preview(intake.previews[key])
        options = _ask_options(desk)
        if st.button(f"Import {counted(intake.previews[key].rows, 'row')}", type="primary"):
            state = st.session_state
            with progress_bar() as progress, on_disk(upload) as path:
                intake.report = registers.import_register(
                    desk.database, path, columns=columns, actor=desk.actor, progress=progress, **options
                )
                intake.number += 1
                state["sample"] = False
            st.rerun()


def _show_preview(preview: Preview) -> None:
    section("How the file is read")
    columns, rows = st.columns([1, 3])
    with columns:
        facts({role.capitalize(): " + ".join(headings) for role, headings in preview.recognised.items()})
    with rows:
        table(
            [role.capitalize() for role in _ROLES],
            ([getattr(e, role) for role in _ROLES] for e in preview.first),
        )
    for remark in preview.remarks:
        hint(remark)


def _ask_options(desk: Desk) -> dict[str, Any]:
    own = [register.name for register in desk.data.registers if not register.is_sample]
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        name = st.selectbox(
            "Into the register",
            own,
            index=None,
            accept_new_options=True,
            placeholder="The one that has these firms, or a new one",
            width=380,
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
