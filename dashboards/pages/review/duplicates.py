"""Sites that look like one firm registered twice. A ruling is recorded; nothing is merged."""

import streamlit as st

from geocordon.dashboards.desk import Desk
from geocordon.dashboards.jobs import remembered_last
from geocordon.dashboards.tables import percent_column, table
from geocordon.dashboards.text import counted, empty_state, facts, finish, hint, refusals, section
from geocordon.gis.access import Role
from geocordon.gis.matching import Duplicate, find_duplicates, rule_on_duplicate


def show_duplicates(desk: Desk) -> None:
    found = remembered_last(
        "duplicates",
        (desk.data, desk.scope),
        lambda report: find_duplicates(desk.database, desk.scope, progress=report),
    )
    # Finding them again after each ruling would take up to a minute.
    ruled: set[tuple[int, int]] = st.session_state.setdefault("pairs ruled", set())
    if not (pairs := [pair for pair in found if _keys(pair) not in ruled]):
        empty_state("No duplicates are left to look at", "Firms that seem to be registered twice show here.")
        return
    listed, chosen = st.columns([1, 1], gap="medium")
    with listed:
        rows = [(pair.first.name, pair.second.name, pair.score) for pair in pairs]
        columns = {"Likeness": percent_column("How alike the names and addresses are")}
        pair = pairs[table(("Firm", "May be", "Likeness"), rows, columns, choice=f"pairs {len(pairs)}")]
        hint(f"{counted(len(pairs), 'pair')}. Both firms are still screened, whatever you rule.")
    with chosen:
        for firm in pair.first, pair.second:
            with st.container(border=True):
                section(firm.name)
                facts({"Id": f"{firm.id} in {firm.register}", "As typed": firm.address})
        if desk.may(Role.ANALYST):
            _offer_ruling(desk, pair, ruled)


def _offer_ruling(desk: Desk, pair: Duplicate, ruled: set[tuple[int, int]]) -> None:
    keys = _keys(pair)
    evidence = st.text_input("How do you know?", key=f"evidence {keys}", placeholder="Optional")
    with st.container(horizontal=True), refusals():
        for label, same in ("They are the same", True), ("They are different", False):
            if st.button(label, key=f"{label} {keys}"):
                rule_on_duplicate(desk.database, *keys, same, evidence, desk.actor)
                ruled.add(keys)
                finish("The ruling is recorded")


def _keys(pair: Duplicate) -> tuple[int, int]:
    return pair.first.site_key, pair.second.site_key
