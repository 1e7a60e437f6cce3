"""Sites that look like one firm registered twice. A ruling is recorded; nothing is merged."""

from functools import partial

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.jobs import remembered_last
from geocordon.dashboards.pages.review.acting import action, show_refusal
from geocordon.dashboards.pages.review.choosing import Choice
from geocordon.dashboards.tables import percent_column
from geocordon.dashboards.terms import term_label
from geocordon.dashboards.text import empty_state, facts, hint, section, when
from geocordon.gis.access import Role
from geocordon.gis.language import N_, _, ngettext
from geocordon.gis.matching import Ruled, duplicate_rulings, find_duplicates, rule_on_duplicate
from geocordon.gis.registers import get_site

Pair = tuple[int, int]


def show_duplicates(context: Context) -> None:
    # Finding them again after each ruling would take up to a minute.
    found = remembered_last(
        "duplicates",
        (context.data, context.scope),
        lambda report: find_duplicates(context.database, context.scope, include_ruled=True, progress=report),
    )
    ruled = {each[:2] for each in duplicate_rulings(context.database, context.scope)}
    pairs = {
        (it.first.site_key, it.second.site_key): (it.first.name, it.second.name, it.score) for it in found
    }
    rows = {pair: row for pair, row in pairs.items() if pair not in ruled}
    choice = Choice(f"pairs {context.sample}", rows)
    if not choice.key:
        empty_state(
            _("No duplicates are left to look at"), _("Firms that seem to be registered twice show here.")
        )
        return
    listed, chosen = st.columns([1, 1], gap="medium")
    with listed:
        columns = {N_("Likeness"): percent_column(N_("How alike the names and addresses are"))}
        choice.show((N_("Firm"), N_("May be"), N_("Likeness")), columns, visible=12, part=1 / 2)
        hint(
            ngettext(
                "{count:,} pair. Both firms are still screened, whatever you rule.",
                "{count:,} pairs. Both firms are still screened, whatever you rule.",
                len(rows),
            )
        )
    with chosen:
        _show_pair(context, choice.key)
        if context.may(Role.ANALYST):
            _offer_ruling(context, choice.key, choice)
        show_refusal()


def show_rulings(context: Context) -> None:
    def undo(ruled: Ruled) -> str:
        rule_on_duplicate(context.database, *ruled[:2], None, actor=context.actor, seen=ruled.ruling)
        choice.move_on()
        return _("The ruling is undone, and the pair is among the duplicates again")

    rulings = {each[:2]: each for each in duplicate_rulings(context.database, context.scope)}
    rows = {
        pair: (each.first_name, each.second_name, term_label(each.ruling)) for pair, each in rulings.items()
    }
    choice = Choice(f"rulings {context.sample}", rows)
    if not rulings:
        show_refusal()
        empty_state(_("There are no rulings"), _("Rulings on duplicates show here, and can be undone."))
        return
    listed, chosen = st.columns([1, 1], gap="medium")
    with listed:
        choice.show((N_("Firm"), N_("And"), N_("Ruling")), {}, visible=12, part=1 / 2)
    with chosen:
        if choice.key and (ruled := rulings.get(choice.key)):
            _show_pair(context, choice.key)
            deed = _("{who} ruled them {ruling}.", who=ruled.actor, ruling=term_label(ruled.ruling).lower())
            hint(f"{when(ruled.ruled_at)}: {deed} {ruled.evidence}")
            if context.may(Role.ANALYST):
                action(_("Undo the ruling"), f"undo {ruled}", partial(undo, ruled), icon=":material/undo:")
        show_refusal()


def _show_pair(context: Context, pair: Pair) -> None:
    for key in pair:
        site = context.data.ask(get_site, key)
        with st.container(border=True):
            section(site.name)
            facts(
                {
                    _("Id"): _("{id} in {register}", id=site.id, register=site.register),
                    _("As typed"): site.address,
                }
            )


def _offer_ruling(context: Context, pair: Pair, choice: Choice[Pair]) -> None:
    def rule(same: bool) -> str:
        evidence = st.session_state[f"evidence {pair}"]
        rule_on_duplicate(context.database, *pair, same, evidence, context.actor, seen="")
        choice.move_on()
        return _("The ruling is recorded")

    st.text_input(_("How do you know?"), key=f"evidence {pair}", placeholder=_("Optional"))
    with st.container(horizontal=True):
        for label, same in (_("They are the same"), True), (_("They are different"), False):
            action(label, f"{label} {pair}", partial(rule, same))
        st.button(_("Skip"), on_click=choice.move_on, type="tertiary")
