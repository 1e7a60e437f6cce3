"""Verify an address: how it is read, what it should say, and where it may be."""

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.language import kept
from geocordon.dashboards.map import candidate_areas, show_places
from geocordon.dashboards.tables import table
from geocordon.dashboards.terms import term_label, unit_name
from geocordon.dashboards.text import (
    STATUS_MEANINGS,
    candidate_line,
    each,
    empty_state,
    figures,
    heading,
    hint,
    html,
    lines,
    section,
    sentence,
)
from geocordon.gis.database import Database
from geocordon.gis.gazetteer import child_units
from geocordon.gis.gazetteer.local_names import local_chain
from geocordon.gis.language import N_, _
from geocordon.gis.parsing import label_address
from geocordon.gis.resolver import Verification, Verifier

_EXAMPLE = "No. 88 Songling Road, Laoshan Dist., Tsingtao"
_LEVELS = (N_("Country"), N_("Level 1"), N_("Level 2"), N_("Level 3"))


def show(context: Context) -> None:
    heading(
        _("Verify an address"), _("See how one address is read, what it should say, and where it may be.")
    )
    countries = {unit.code: unit_name(unit) for unit in context.data.ask(child_units, None)}
    with st.form("verify", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        country = st.selectbox(
            _("Country"),
            countries,
            None,
            countries.__getitem__,
            kept("country"),
            placeholder=_("Find it for me"),
            width=230,
        )
        address = st.text_input(
            _("Address"), key="address", placeholder=_("In English, as the firm typed it")
        )
        st.form_submit_button(_("Verify"), type="primary")
    if not address.strip():
        empty_state(
            _("Type or paste an address"), _("Misspellings, former names and missing parts are fine.")
        )
        st.button(_("Try an example"), on_click=st.session_state.update, args=[{"address": _EXAMPLE}])
        return
    with st.spinner(_("Reading the address")):
        result = context.data.ask(_verified, address, country or "")
    words, place = st.columns([1, 1], gap="medium")
    with words:
        _show_result(result, label_address(address, result.country_code))
    with place:
        show_places(context, "verify-map", context.data.ask(candidate_areas, result.candidates), "medium")
        _show_evidence(result)


def _verified(database: Database, address: str, country: str) -> Verification:
    return Verifier(database).verify(address, country, explain=True)


def _show_result(result: Verification, parts: list[tuple[str, str, float]]) -> None:
    with st.container(border=True):
        section(_("Standard address"), result.status)
        html('<p class="address">{}</p>', result.standard_address)
        hint(_(STATUS_MEANINGS[result.status]))
        if result.notes:
            lines(map(sentence, result.notes))
    figures(
        ("", _("Confidence"), f"{result.confidence:.0%}", _("That this reading is right")),
        ("", _("Quality score"), f"{result.quality_score:.0%}", _("How well it is written")),
    )
    _show_words(
        _("The parts, as labelled"), "", [(text, _label(label), chance) for label, text, chance in parts]
    )
    places = [(part.text, _(_LEVELS[part.level]), part.probability) for part in result.components]
    _show_words(_("The places found, and how much each name looks like its level"), "place", places)
    levels = [
        (_(_LEVELS[level]), *(getattr(result, f"level{level}{field}") for field in ("", "_native", "_code")))
        for level in (1, 2, 3)
    ]
    if found := [row for row in levels if row[1]]:
        table((N_("Level"), N_("Name"), N_("In its own script"), N_("Code")), found, part=1 / 2)
    if len(result.candidates) > 1:
        section(_("Where it may be"))
        for rank, candidate in enumerate(result.candidates, 1):
            candidate_line(rank, candidate.chain, candidate.probability)


def _show_words(title: str, style: str, words: list[tuple[str, str, float]]) -> None:
    if words:
        tiles = each(
            '<span class="word {}">{}<small>{} · {:.0%}</small></span>', ((style, *word) for word in words)
        )
        html('<p class="hint">{}</p><div class="words">{}</div>', title, tiles)


def _label(label: str) -> str:
    return term_label(label.replace("_", " ").replace("level", "level "))


def _show_evidence(result: Verification) -> None:
    if not result.readings:
        return
    with st.expander(_("The evidence for each reading")):
        for reading in result.readings:
            section(f"{local_chain(reading.chain)}: {reading.probability:.0%}")
            lines(f"{piece.weight:+.1f} {piece.name}: {piece.detail}" for piece in reading.evidence)
