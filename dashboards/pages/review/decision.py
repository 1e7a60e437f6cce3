"""Deciding where one site is: one of its candidates, any other region, or a pin."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from geocordon.dashboards.desk import Desk
from geocordon.dashboards.map import Tool, candidate_areas, read_events, show_places, site_areas
from geocordon.dashboards.region_search import region_search
from geocordon.dashboards.site_card import show_facts
from geocordon.dashboards.text import (
    candidate_line,
    finish,
    hint,
    lines,
    literal,
    refusals,
    section,
    sentence,
    when,
)
from geocordon.gis import review
from geocordon.gis.access import Role
from geocordon.gis.gazetteer import Unit
from geocordon.gis.registers import Site, get_site, site_candidates
from geocordon.gis.resolver import Candidate
from geocordon.gis.zones import Zone

_BY_READING = "Chosen among the readings of the address"


@dataclass
class _Proposal:
    """A region or a pin, or both, that the reviewer has not confirmed yet."""

    unit: Unit | None = None
    pin: tuple[float, float] | None = None

    def choose(self, units: Sequence[Unit]) -> None:
        [self.unit] = units

    def clear(self) -> None:
        self.unit = self.pin = None


def show_decision(desk: Desk, key: int, zone: Zone | None, item: review.Item | None = None) -> None:
    site = get_site(desk.database, key)
    proposal: _Proposal = st.session_state.setdefault(f"proposal {key}", _Proposal())
    # Each site has a map of its own, so that a late click cannot land on the next site.
    for event in read_events(f"review-map-{key}"):
        proposal.pin = event["lat"], event["lon"]
    words, place = st.columns([1, 1], gap="medium")
    with words, st.container(key="decision"):
        section(site.name or site.id, item.verdict if item and item.verdict else site.status)
        if item:
            hint(sentence(item.why) + " It is worth asking the firm." * item.worth_asking)
        show_facts(site)
        _show_history(desk, site)
        with refusals():
            _offer_decisions(desk, site, proposal)
    with place:
        areas = desk.data.ask(site_areas, key)
        if unit := proposal.unit:
            areas = desk.data.ask(candidate_areas, (Candidate(unit.key, None, 1.0, unit.chain, None),))
        tools: list[Tool] = ["pin"] if desk.may(Role.ANALYST) else []
        show_places(desk, f"review-map-{key}", areas, "medium", zone, tools, proposal.pin)


def _offer_decisions(desk: Desk, site: Site, proposal: _Proposal) -> None:
    def decide(evidence: str, **place: Any) -> None:
        decision = review.decide(desk.database, site.key, evidence=evidence, actor=desk.actor, **place)
        proposal.clear()
        finish(f"{site.name} is placed at {decision.place}")

    may_decide = desk.may(Role.ANALYST)
    chosen = None
    for candidate in desk.data.ask(site_candidates, site.key):
        is_narrower = candidate.region != site.country_code and site.status != "reviewed"
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            candidate_line(candidate.rank, candidate.chain, candidate.probability)
            key = f"candidate {site.key} {candidate.region} {candidate.rank}"
            if may_decide and is_narrower and st.button("It is here", key=key):
                chosen = candidate
    if not may_decide:
        return
    region_search(desk, f"elsewhere-{site.key}", "Somewhere else", "Search for a region", proposal.choose)
    evidence = st.text_input(
        "How do you know?", key=f"evidence {site.key}", placeholder="Such as: the firm's letter of 3 May"
    )
    if chosen:
        decide(evidence or _BY_READING, region=chosen.region)
    with st.container(horizontal=True):
        if proposal.unit or proposal.pin:
            at_pin = proposal.pin and "at the pin {}, {}".format(*proposal.pin)
            where = " ".join(filter(None, [at_pin, proposal.unit and f"in {proposal.unit.chain}"]))
            st.button("Clear", on_click=proposal.clear)
            if st.button(literal(f"Place it {where}"), type="primary", wrap=True):
                decide(evidence, region=proposal.unit.region if proposal.unit else None, pin=proposal.pin)
        if st.button("I have asked the firm", key=f"asked {site.key}", icon=":material/mail:"):
            review.mark_asked(desk.database, site.key, evidence, desk.actor)
            finish(f"Recorded that {site.name} was asked")
        if site.status == "reviewed" and st.button("Withdraw the decision", icon=":material/undo:"):
            review.withdraw(desk.database, site.key, evidence, desk.actor)
            finish(f"{site.name} is placed by its address again")


def _show_history(desk: Desk, site: Site) -> None:
    if decisions := review.history(desk.database, site.key):
        lines(
            f"{when(each.decided_at)}, {each.actor}: {each.place or each.kind}. {each.evidence}"
            for each in decisions
        )
