"""The review queue, for an incident, a zone or the whole register."""

from collections import Counter

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.files import download, on_disk
from geocordon.dashboards.pages.review.acting import action, show_refusal
from geocordon.dashboards.pages.review.choosing import Choice
from geocordon.dashboards.pages.review.decision import show_decision
from geocordon.dashboards.pages.review.focus import Focus
from geocordon.dashboards.tables import PAGE_ROWS, page_offset, pager, percent_column
from geocordon.dashboards.text import empty_state, hint
from geocordon.gis import review
from geocordon.gis.access import Role
from geocordon.gis.language import N_, _
from geocordon.gis.registers import get_site


def show_queue(context: Context, focus: Focus) -> None:
    listed, chosen = st.columns([3.3, 8.7], gap="medium")
    if (asked := st.query_params.get("site", "")).isdecimal() and len(asked) < 19:
        listed.button(_("Back to the queue"), icon=":material/arrow_back:", on_click=st.query_params.clear)
        with chosen:
            show_decision(context, get_site(context.database, int(asked)), focus)
        return
    only: review.Part = "overdue" if st.session_state.get("only overdue") else "all"
    pages = f"queue {focus.label} {only}"
    queue = _page(context, focus, only, pages)
    items = {item.site.key: item for item in queue.items}
    choice = Choice(f"{pages} {page_offset(pages)}", {key: _row(item) for key, item in items.items()})
    with listed:
        with st.container():
            if items:
                _show_rows(choice, focus)
                pager(pages, queue.total)
        hint(
            _(
                "{undetermined:,} undetermined; {worth_asking:,} worth asking.",
                undetermined=queue.undetermined,
                worth_asking=queue.worth_asking,
            )
            if focus.zone
            else _("{count:,} worth asking.", count=queue.worth_asking)
        )
        st.toggle(_("Only overdue requests ({overdue:,})", overdue=queue.overdue), key="only overdue")
        _offer_sheet(context, focus)
    with chosen:
        if choice.key:
            show_decision(
                context, get_site(context.database, choice.key), focus, items.get(choice.key), choice.move_on
            )
        else:
            show_refusal()
            empty_state(_("Nothing is left here"), _("No site is waiting in this part of the queue."))


def _page(context: Context, focus: Focus, only: review.Part, pages: str) -> review.Queue:
    queue = review.review_queue(
        context.database,
        focus.target(context),
        focus.registers,
        only=only,
        limit=PAGE_ROWS,
        offset=page_offset(pages),
    )
    if queue.items or not page_offset(pages):
        return queue
    st.session_state[pages] = 1  # the queue has grown too short for that page
    return _page(context, focus, only, pages)


def _row(item: review.Item) -> tuple[str, float]:
    mark = _("Overdue: {name}") if item.is_overdue else _("Asked: {name}") if item.due else "{name}"
    return mark.format(
        name=item.site.name or item.site.id
    ), item.chance_wrong if item.share is None else item.share


def _show_rows(choice: Choice[int], focus: Focus) -> None:
    chance, meaning = (
        (N_("In the zone"), N_("The chance that it is in the zone"))
        if focus.zone
        else (N_("Risk"), N_("The chance that it is misplaced"))
    )
    columns = {chance: percent_column(meaning) | {"width": 100}}
    choice.show((N_("Firm"), chance), columns, visible=10, part=0.28)


def _offer_sheet(context: Context, focus: Focus) -> None:
    def record() -> str:
        with on_disk(st.session_state["sheet"]) as path:
            report = review.import_sheet(context.database, path, actor=context.actor)
        lines = report.lines()
        if now := Counter(focus.verdicts(context, [each.site_key for each in report.decisions]).values()):
            lines.append(
                _(
                    "Of these sites, {inside:,} are now inside, {undetermined:,} undetermined and "
                    "{outside:,} outside",
                    inside=now["inside"],
                    undetermined=now["undetermined"],
                    outside=now["outside"],
                )
            )
        return ". ".join(lines)

    with st.popover(_("Review in a spreadsheet"), icon=":material/table:"):
        hint(_("The sheet has a letter for each firm. Fill in the answers, and bring it back here."))
        due = st.date_input(
            _("Answers are due on"), review.checked_due(), "today", format="YYYY-MM-DD", key="sheet due"
        )
        target = focus.target(context)
        download(
            _("The queue"),
            "review.xlsx",
            lambda path: review.export_sheet(context.database, path, target, focus.registers, due=due),
        )
        if context.may(Role.ANALYST) and st.file_uploader(_("The filled-in sheet"), key="sheet"):
            action(_("Record its decisions"), "record sheet", record, type="primary")
