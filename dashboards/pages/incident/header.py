"""The incident's name and state, and the buttons that save, approve, issue and download it."""

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.files import download_formats
from geocordon.dashboards.issued import offer_version
from geocordon.dashboards.pages.incident.decisions import confirm_issue, confirm_lift, confirm_undo
from geocordon.dashboards.pages.incident.draft import Draft, Workspace
from geocordon.dashboards.text import finish, hint, html, markup, refusals, section
from geocordon.dashboards.wording import state
from geocordon.gis import exports, incidents
from geocordon.gis.access import Role
from geocordon.gis.language import _


def show_header(context: Context, space: Workspace) -> None:
    draft = space.draft
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="header"):
        title = st.container()
        if draft.saved and st.button(_("New incident"), icon=":material/add:"):
            space.open(None)
            st.query_params.clear()
            st.rerun()
        _offer_downloads(context, draft)
        with title:
            _show_title(context, draft)
        saves = context.may(Role.ANALYST) and st.button(_("Save"), key="save", disabled=not draft.is_begun)
        step = _next_step(context, draft)
        goes_on = step and st.button(
            step,
            key="next step",
            type="secondary" if _is_as_issued(draft) else "primary",
            disabled=not draft.is_begun,
        )
        _offer_more(context, space)
    with refusals():
        if saves or goes_on:
            space.reset(saved := draft.save(context))
            space.draft.confirming = bool(goes_on)
            st.query_params["incident"] = saved.name
            if saves:
                finish(_("Saved"))
            st.rerun()
        if draft.confirming and draft.saved:
            draft.confirming = False
            confirm_issue(context, draft.saved)


def _show_title(context: Context, draft: Draft) -> None:
    if draft.saved:
        unsaved = markup('<span class="chip unsaved">{}</span>', _("Unsaved changes"))
        html(
            '<div class="heading title"><h1>{}</h1><span class="chip {}">{}</span>{}</div>',
            draft.name,
            draft.saved.status,
            state(draft.saved),
            unsaved if draft.is_changed else "",
        )
    elif context.may(Role.ANALYST):
        draft.name = st.text_input(
            _("Name of the incident"),
            draft.name,
            key=f"incident-name-{draft.id}",
            placeholder=_("New incident: give it a name"),
            label_visibility="collapsed",
            width=480,
        )
    else:
        html('<div class="heading"><h1>{}</h1></div>', _("Try a zone"))


def _is_as_issued(draft: Draft) -> bool:
    return bool(draft.saved and draft.saved.version and not draft.saved.amended and not draft.is_changed)


def _next_step(context: Context, draft: Draft) -> str | None:
    is_approved = draft.saved and draft.saved.approved_by and not draft.is_changed
    if is_approved or not context.actor.signed_in:
        return _("Issue the list") if context.may(Role.ANALYST) else None
    return _("Approve the list") if context.may(Role.APPROVER) else None


def _offer_downloads(context: Context, draft: Draft) -> None:
    saved = draft.saved
    with st.popover(
        _("Download"),
        icon=":material/download:",
        disabled=not (saved or (draft.is_begun and context.registers)),
        key="download",
        type="primary" if _is_as_issued(draft) else "secondary",
    ):
        if saved and saved.version:
            section(_("Version {version}, as issued", version=saved.version))
            offer_version(context, saved.name, saved.version)
            if not _is_as_issued(draft):
                hint(_("Later changes are not in these files until you issue them."))
        if not _is_as_issued(draft):
            section(_("The draft, not issued"))
            name = draft.name.strip() or "list"
            with refusals():
                plan = draft.plan_so_far
                download_formats(
                    f"{name} draft",
                    lambda path: exports.export_list(
                        context.database, incidents.preview(context.database, name, plan), path
                    ),
                )


def _offer_more(context: Context, space: Workspace) -> None:
    draft, saved = space.draft, space.draft.saved
    may_edit = saved is not None and context.may(Role.ANALYST)
    offered = {
        _("Undo my unsaved changes"): draft.is_changed,
        _("Lift…"): may_edit and saved and saved.status == "in force" and not draft.is_changed,
        _("Go back to the issued version…"): may_edit and saved and saved.version and saved.amended,
        _("Delete this draft…"): may_edit and saved and not saved.version,
    }
    labels = [label for label, holds in offered.items() if holds]
    choice = st.menu_button(_("More"), labels or list(offered), disabled=not labels)
    if choice == _("Undo my unsaved changes"):
        space.reset(saved)
        st.rerun()
    elif choice and saved:
        (confirm_lift if choice == _("Lift…") else confirm_undo)(context, space, saved)
