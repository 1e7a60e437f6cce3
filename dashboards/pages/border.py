"""Border: check one line or a file, see what is in force, and look back at the checks."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import cache, partial
from pathlib import Path
from typing import Any

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.files import download
from geocordon.dashboards.jobs import remembered_last
from geocordon.dashboards.site_card import show_history
from geocordon.dashboards.table_reading import read_upload
from geocordon.dashboards.tables import table
from geocordon.dashboards.text import (
    empty_state,
    facts,
    figures,
    heading,
    hint,
    notice,
    refusals,
    section,
    tabs,
    verdict_label,
    when,
)
from geocordon.dashboards.wording import ACTIONS, FIRST_DAY, LAST_DAY, state
from geocordon.gis import matching, said
from geocordon.gis.access import Role
from geocordon.gis.database import Database
from geocordon.gis.language import N_, _, ngettext
from geocordon.gis.matching import Border, Declaration, Match
from geocordon.gis.matching.files import Declared, action_counts
from geocordon.gis.matching.overview import SOON, Order, Overview
from geocordon.gis.progress import Progress, silent
from geocordon.gis.tables import Account

_ANSWERS = dict[str, str](ACTIONS.items()) | {"hold": N_("Hold"), "exempt": N_("Exempt"), "": N_("Pass")}
_FIELDS = (
    {"id": N_("Registered id"), "name": N_("Maker's name"), "country": N_("Country")},
    {"address": N_("Maker's address")},
    {"product": N_("Product"), "hs_code": N_("HS code"), "origin": N_("Origin of the goods")},
)
_MOST_ROWS = 1000


def show(context: Context) -> None:
    heading(_("Border"), _("Check declarations against everything that is in force."))
    overview = matching.day_overview(context.database, date.today(), context.sample)
    pending = len(overview.to_come) + len(overview.unissued)
    figures(
        ("", _("In force"), len(overview.in_force), _("Measures, today")),
        ("", _("Pending"), pending, _("Still to come, or not issued")),
        ("", _("About to lapse"), len(overview.lapsing), _("Within {days} days", days=SOON.days)),
    )
    views = {
        N_("Check a line"): _show_line,
        N_("Check a file"): _show_file,
        N_("Measures"): lambda _context: _show_overview(overview),
        N_("Past checks"): _show_checks,
    }
    tabs("border", views, context)


@cache
def _border(database: Database, registers: tuple[str, ...]) -> Border:
    return Border(database, registers)


def _check(context: Context, declarations: Sequence[Declaration], progress: Progress = silent) -> list[Match]:
    """A viewer's check is only a look, and lets nothing through."""
    border = _border(context.database, context.scope)
    matches = border.check(declarations, progress)
    if border.is_whole and context.may(Role.ANALYST):
        matching.record_checks(context.database, declarations, matches, context.actor.name)
    return matches


def _show_line(context: Context) -> None:
    asked, answered = st.columns(2, gap="large")
    with asked, st.form("line", border=False):
        typed: dict[str, str] = {}
        for row in _FIELDS:
            with st.container(horizontal=True):
                typed |= {field: st.text_input(_(label), key=f"line {field}") for field, label in row.items()}
        with st.container(horizontal=True, vertical_alignment="bottom"):
            day = st.date_input(
                _("Date, if not today"),
                None,
                min_value=FIRST_DAY,
                max_value=LAST_DAY,
                format="YYYY-MM-DD",
                key="line day",
            )
            typed["reference"] = st.text_input(_("Declaration number"), key="line reference")
            is_asked = st.form_submit_button(_("Check"), type="primary")
    with answered, refusals():
        if is_asked and (typed["id"] + typed["name"] + typed["address"]).strip():
            with st.spinner(_("Checking")):
                [match] = _check(context, [Declaration(**typed, date=day or "")])
            _show_answer(context, match)
        else:
            empty_state(
                _("Give the maker's id, or its name and address"), _("The other fields sharpen the answer.")
            )


def _show_answer(context: Context, match: Match) -> None:
    ruling, firm = match.ruling, match.firm
    section(_(_ANSWERS[ruling.action]), ruling.verdict)
    notice("done" if match.passes else "warning", said.worded(ruling.reason))
    facts(
        {
            _("Firm"): firm and f"{firm}\n{firm.address}",
            _("Take note"): said.worded(match.note),
            _("Grounds"): ruling.grounds,
            _("Measures"): ruling.measures,
            _("Exemption"): ruling.exemption,
            _("Judged for"): match.day,
        }
    )
    if firm:
        show_history(context, *firm.owner)


def _show_file(context: Context) -> None:
    upload = st.file_uploader(
        _("A file of declarations, as it came: Excel, CSV, TSV, ODS, JSON or Parquet"), key="declarations"
    )
    if not upload:
        hint(_("It needs the makers' ids, or names and addresses. HS codes, dates and origins count too."))
        return

    def read(
        path: Path, columns: dict[str, list[str]], encoding: str | None, progress: Progress
    ) -> tuple[Declared, Account]:
        declared = matching.read_declarations(context.database, path, columns, encoding, progress=progress)
        return declared, declared.table.account

    reading = read_upload(upload, read)
    if (declared := reading.outcome) is None:
        return
    basis = upload.file_id, reading.columns, reading.encoding, context.scope
    # Each press is a check of its own, by the measures of that moment.
    if st.button(
        ngettext("Check {count:,} line", "Check {count:,} lines", len(declared.lines)), type="primary"
    ):
        st.session_state["pressed"] = basis, object()
    if (pressed := st.session_state.get("pressed", (None,)))[0] == basis:
        with refusals():
            matches = remembered_last("answers", pressed, partial(_check, context, declared.lines))
            _show_answers(Path(upload.name).stem, declared, matches)


def _show_answers(stem: str, declared: Declared, matches: list[Match]) -> None:
    counts = action_counts(matches)
    figures(*(("", _(_ANSWERS[action]), f"{count:,}", "") for action, count in counts.items()))
    with st.container(horizontal=True):
        for suffix in ("xlsx", "csv"):
            name = f"{stem} checked.{suffix}"
            download(
                _("All the answers, as {format}", format=suffix.upper()),
                name,
                lambda path: declared.write(path, matches),
            )
    gravity = list(counts)
    order = sorted(
        range(len(matches)), key=lambda at: (gravity.index(matches[at].ruling.action), not matches[at].flags)
    )
    rows = [
        (
            declared.table.where(at),
            _(_ANSWERS[match.ruling.action]),
            verdict_label(match.ruling.verdict),
            str(match.firm or declared.lines[at].name),
            match.ruling.incident,
            said.worded(match.ruling.reason),
            said.worded(match.note),
        )
        for at in order[:_MOST_ROWS]
        if (match := matches[at])
    ]
    table(
        (N_("Line"), N_("Answer"), N_("Verdict"), N_("Firm"), N_("Incident"), N_("Reason"), N_("Take note")),
        rows,
    )
    if order[_MOST_ROWS:]:
        hint(_("These are the {most_rows:,} gravest lines. The files have them all.", most_rows=_MOST_ROWS))


def _show_overview(overview: Overview) -> None:
    section(_("In force today"))
    if overview.in_force:
        _show_orders(overview.in_force)
    else:
        hint(_("No issued measure is in force today."))
    if overview.lapsing:
        section(_("About to lapse"))
        rows = [
            (each.last_day, each.incident, _("Exemption") if each.is_exemption else _("Measure"), each.what)
            for each in overview.lapsing
        ]
        table((N_("Last day"), N_("Incident"), N_("Kind"), N_("What")), rows)
    if overview.to_come:
        section(_("Issued, and still to come"))
        _show_orders(overview.to_come)
    if overview.unissued:
        section(_("Not issued, so no line is judged by them"))
        rows_ = [
            (each.name, state(each), when(each.updated_at), each.updated_by) for each in overview.unissued
        ]
        table((N_("Incident"), N_("State"), N_("Last changed"), N_("By")), rows_)
    if overview.behind:
        hint(
            _(
                "The registers have changed since these lists were issued: {behind}. Checks already "
                "cover new and moved firms. The Incidents page shows the changes.",
                behind=", ".join(overview.behind),
            )
        )


def _show_orders(orders: list[Order]) -> None:
    rows = [
        (
            *(each.incident, each.version, each.measure, _(_ANSWERS[each.action]), each.starts, each.ends),
            each.products,
            each.scopes[0] if len(each.scopes) == 1 else _("{count:,} zones", count=len(each.scopes)),
        )
        for each in orders
    ]
    table(
        (
            N_("Incident"),
            N_("Version"),
            N_("Measure"),
            N_("Action"),
            N_("From"),
            N_("Until"),
            N_("Products"),
            N_("Where"),
        ),
        rows,
    )


def _show_checks(context: Context) -> None:
    if context.sample:
        hint(_("Checks against the sample are not recorded."))
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        limits: dict[str, Any] = {
            "min_value": FIRST_DAY,
            "max_value": LAST_DAY,
            "format": "YYYY-MM-DD",
            "width": 160,
        }
        since = st.date_input(
            _("Lines dated from"), date.today() - timedelta(31), key="checks since", **limits
        )
        until = st.date_input(_("Until"), None, key="checks until", **limits)
        now_listed = st.checkbox(
            _("Only lines that passed, from firms that are now listed"), key="now listed"
        )

    def read(limit: int | None = None) -> list[matching.Check]:
        return matching.past_checks(context.database, since, until, now_listed=now_listed, limit=limit)

    if not (checks := read(_MOST_ROWS)):
        hint(_("No such line was checked."))
        return
    rows = [
        (
            *(
                each.day,
                each.match_id or each.id,
                each.name or each.match_name,
                each.product or each.hs_code,
                _(_ANSWERS[each.action]),
            ),
            *[f"{_(_ANSWERS[each.action_now or ''])}: {each.incident_now}"] * now_listed,
            *(each.reference, when(each.checked_at), each.checked_by),
        )
        for each in checks
    ]
    table(
        (
            N_("Date"),
            N_("Id"),
            N_("Name"),
            N_("Product"),
            N_("Answer"),
            *[N_("Now")] * now_listed,
            N_("Reference"),
            N_("Checked"),
            N_("By"),
        ),
        rows,
    )
    if len(checks) == _MOST_ROWS:
        hint(_("These are the last {most_rows:,}. The file has them all.", most_rows=_MOST_ROWS))
    download(_("These checks, as XLSX"), "checks.xlsx", lambda path: matching.write_checks(path, read()))
