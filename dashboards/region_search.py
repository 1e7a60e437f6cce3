"""Finds regions by any spelling, one at a time or as a list pasted from an alert."""

import re
from collections.abc import Callable, Sequence

import streamlit as st

from geocordon.dashboards.desk import Desk
from geocordon.dashboards.text import hint, literal
from geocordon.gis.database import Database
from geocordon.gis.gazetteer import Unit, load_countries, search_units

_SHOWN = 6
_SEPARATORS = re.compile(r"[,;、，]|\band\b|&")


def region_search(
    desk: Desk,
    key: str,
    label: str,
    placeholder: str,
    choose: Callable[[Sequence[Unit]], None],
    lists: bool = False,
) -> None:
    """Offer the regions that fit as the user types, and call `choose` with the ones they click."""

    def take(units: Sequence[Unit]) -> None:
        load_countries(desk.database, [unit.country for unit in units])
        choose(units)
        st.session_state[key] = ""

    text = st.text_input(label, key=key, type="search", live="300ms", placeholder=placeholder, max_chars=600)
    if not text.strip():
        return
    together = desk.data.ask(sibling_units, text) if lists else []
    found = [] if len(together) > 2 else desk.data.ask(search_units, text, _SHOWN)
    with st.container(key=f"found-{key}", gap=None):
        if together:
            names = ", ".join(unit.name for unit in together[:-1])
            offer = f"Add all {len(together)}: {names} and {together[-1].chain}"
            st.button(literal(offer), on_click=take, args=[together], width="stretch", wrap=True)
        for unit in found:
            name = literal(f"{unit.label}  {unit.native_name}")
            st.button(name, key=f"{key} {unit.key}", on_click=take, args=[[unit]], width="stretch", wrap=True)
    if not together and not found:
        advice = " A list must be names of one level, and nothing else." * lists
        hint(f"No region has this name. Try another spelling, or a code such as JP-07.{advice}")


def sibling_units(database: Database, text: str) -> list[Unit]:
    """Return the units of a list of names, if one parent has a unit for every name."""
    names = list(dict.fromkeys(filter(None, (name.strip(" .") for name in _SEPARATORS.split(text)))))
    if len(names) < 2:
        return []
    meanings = [_namesakes(database, name) for name in names]
    if meanings[0] and any(unit.key in meanings[0][0].path[:-1] for unit in meanings[1]):
        return []  # one unit and its parent, as in "Iwaki, Fukushima"
    for first in meanings[0]:
        siblings = [
            next((unit for unit in units if unit.path[:-1] == first.path[:-1]), None) for units in meanings
        ]
        if None not in siblings and len(set(siblings)) == len(names):
            return [unit for unit in siblings if unit]
    return []


def _namesakes(database: Database, name: str) -> list[Unit]:
    """Return the unit that fits best and its namesakes, lest a worse fit win by having the right parent."""
    units = [unit for unit in search_units(database, name) if not unit.retired]
    return [unit for unit in units if unit.name == units[0].name]
