"""Deciding where one site is: one of its candidates, any other region, or a pin."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import streamlit as st

from geocordon.dashboards.context import Context
from geocordon.dashboards.map import Tool, candidate_areas, read_events, show_places, site_areas
from geocordon.dashboards.pages.review.acting import action, show_refusal, with_verdict
from geocordon.dashboards.pages.review.focus import Focus
from geocordon.dashboards.pages.review.rulings import rule, rulings_on
from geocordon.dashboards.region_search import region_search
from geocordon.dashboards.site_card import show_facts
from geocordon.dashboards.text import (
    candidate_line,
    facts,
    hint,
    lines,
    literal,
    notice,
    section,
    sentence,
    when,
)
from geocordon.gis import review
from geocordon.gis.access import Role
from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer import Unit
from geocordon.gis.gazetteer.local_names import local_chain
from geocordon.gis.incidents.plan import SiteRuling
from geocordon.gis.language import N_, _
from geocordon.gis.registers import Site, site_candidates
from geocordon.gis.resolver import Candidate
from geocordon.gis.resolver.result import Spot

_BY_READING = "Chosen among the readings of the address"
_TIERS = {
    "likely": N_("It is likely to be in the zone."),
    "possible": N_("It may possibly be in the zone."),
    "unlocated": N_("It is listed only because its address says too little."),
}
_PIN_HELP = N_(
    "Latitude and longitude, and perhaps a radius in km. For China, add where they were read: "
    "GPS, Amap, Tencent or Baidu. Without that the pin is widened to hold them all."
)


class _Seen(NamedTuple):
    """What had been decided of a site when the reviewer opened it."""

    site_key: int
    focus: str
    decision: int
    rulings: tuple[SiteRuling, ...]


@dataclass
class _Form:
    """What a reviewer has seen of a site and entered for it, and the things that they can do with that."""

    context: Context
    site: Site
    focus: Focus
    then: Callable[[], None]

    def key(self, field: str) -> str:
        return f"{field} {self.site.key}"

    def typed(self, field: str) -> str:
        return str(st.session_state.get(self.key(field), "")).strip()

    @property
    def unit(self) -> Unit | None:
        return st.session_state.get(self.key("unit"))

    @property
    def name(self) -> str:
        return self.site.name or self.site.id

    @property
    def seen(self) -> _Seen:
        seen: _Seen = st.session_state["seen"]
        return seen

    def choose(self, units: Sequence[Unit]) -> None:
        [st.session_state[self.key("unit")]] = units

    def clear(self) -> None:
        st.session_state.update({self.key("unit"): None, self.key("pin"): ""})

    def place(self) -> str:
        return self._decide(
            self.typed("evidence"), self.unit.region if self.unit else None, self.typed("pin")
        )

    def place_in(self, region: str) -> str:
        return self._decide(self.typed("evidence") or _BY_READING, region, self.typed("pin"))

    def ask(self) -> str:
        due = st.session_state[self.key("due")]
        review.mark_asked(
            self.context.database, self.site.key, self.typed("evidence"), self.context.actor, due=due
        )
        return self._done(_("{name} was asked to answer by {due}.", name=self.name, due=due))

    def withdraw(self) -> str:
        review.withdraw(
            self.context.database,
            self.site.key,
            self.typed("evidence"),
            self.context.actor,
            seen=self.seen.decision,
        )
        return self._done(_("{name} is placed by its address again.", name=self.name))

    def rule(self, inside: bool) -> str:
        rule(self.context, self.focus, self.site.key, self.seen.rulings, inside, self.typed("evidence"))
        return self._done(_("The ruling on {name} is in the incident's draft.", name=self.name))

    def _decide(self, evidence: str, region: str | None, pin: str) -> str:
        database, actor = self.context.database, self.context.actor
        decision = review.decide(
            database,
            self.site.key,
            region=region,
            pin=pin,
            evidence=evidence,
            actor=actor,
            seen=self.seen.decision,
        )
        return self._done(
            _("{name} is placed at {place}.", name=self.name, place=local_chain(decision.place))
        )

    def _done(self, message: str) -> str:
        self.clear()
        st.session_state.update({self.key("evidence"): "", "seen": None})
        self.then()
        verdict = self.focus.verdicts(self.context, [self.site.key]).get(self.site.key)
        return with_verdict(message, verdict)


def show_decision(
    context: Context,
    site: Site,
    focus: Focus,
    item: review.Item | None = None,
    then: Callable[[], None] = lambda: None,
) -> None:
    form = _Form(context, site, focus, then)
    # Each site has a map of its own, so that a late click cannot land on the next site.
    for event in read_events(f"review-map-{site.key}"):
        clicked = review.clicked_pin(event["lat"], event["lon"], event["km_a_pixel"])
        st.session_state[form.key("pin")] = review.pin_text(clicked)
    try:
        pin, fault = review.read_pin(context.database, form.typed("pin")) if form.typed("pin") else None, ""
    except GeocordonError as error:
        pin, fault = None, sentence(error)
    words, place = st.columns([1, 1], gap="medium")
    with words, st.container(key="decision"):
        with st.container():
            verdict = item.verdict if item else focus.verdicts(context, [site.key]).get(site.key)
            section(form.name, verdict or site.status)
            if item:
                tier = [_(_TIERS[item.tier])] if item.tier else []
                asking = [_("It is worth asking the firm.")] if item.worth_asking else []
                hint(" ".join([*tier, sentence(item.why), *asking]))
            show_facts(site)
        _offer_candidates(form)
        if context.may(Role.ANALYST):
            _offer_decisions(form, pin)
        show_refusal()
        _show_history(form)
    with place:
        _show_map(form, pin)
        if fault or pin:
            hint(
                _(
                    "The pin holds all within {radius_km:.2g} km of {lat:.5f}, {lon:.5f}.",
                    radius_km=pin.radius_km,
                    lat=pin.lat,
                    lon=pin.lon,
                )
                if pin
                else fault
            )


def _offer_candidates(form: _Form) -> None:
    site = form.site
    with st.container():
        for candidate in form.context.data.ask(site_candidates, site.key):
            is_narrower = candidate.region != site.country_code and site.status != "reviewed"
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                candidate_line(candidate.rank, candidate.chain, candidate.probability)
                if is_narrower and form.context.may(Role.ANALYST):
                    key = form.key(f"candidate {candidate.region} {candidate.rank}")
                    action(_("It is here"), key, partial(form.place_in, candidate.region))


def _offer_decisions(form: _Form, pin: Spot | None) -> None:
    with st.container():
        region_search(
            form.context,
            f"elsewhere-{form.site.key}",
            _("Somewhere else"),
            _("Search for a region"),
            form.choose,
        )
    st.text_input(
        _("Pin"), key=form.key("pin"), help=_(_PIN_HELP), placeholder=_("37.0502, 140.8877, or click the map")
    )
    st.text_input(
        _("How do you know?"), key=form.key("evidence"), placeholder=_("Such as: the firm's letter of 3 May")
    )
    with st.container(horizontal=True):
        action(literal(_placing(form.unit, pin)), form.key("place"), form.place, type="primary", wrap=True)
        st.button(_("Clear"), key=form.key("clear"), on_click=form.clear)
        with st.popover(_("Ask the firm"), icon=":material/mail:", key=form.key("asking")):
            _offer_request(form)
        if form.focus.incident:
            with st.popover(_("This incident only"), icon=":material/gavel:", key=form.key("ruling")):
                hint(_("Rule on your evidence, such as a government's certificate. The site is not moved."))
                action(_("It is in the zone"), form.key("rule in"), partial(form.rule, True))
                action(_("It is not in the zone"), form.key("rule out"), partial(form.rule, False))
        if form.site.status == "reviewed" or form.site.reopened:
            action(_("Withdraw the decision"), form.key("withdraw"), form.withdraw, icon=":material/undo:")


def _placing(unit: Unit | None, pin: Spot | None) -> str:
    if unit:
        chain = local_chain(unit.chain)
        return (
            _("Place it at the pin in {chain}", chain=chain) if pin else _("Place it in {chain}", chain=chain)
        )
    return _("Place it at the pin") if pin else _("Place it")


def _offer_request(form: _Form) -> None:
    facts(dict(review.contacts(form.site)))
    due = st.date_input(
        _("Answer due on"), review.checked_due(), "today", format="YYYY-MM-DD", key=form.key("due")
    )
    st.code(review.letter(form.site, due), None, wrap_lines=True, height=220)
    action(_("I have asked the firm"), form.key("asked"), form.ask, type="primary")


def _show_history(form: _Form) -> None:
    """What counts as seen is fixed when the site is opened: a mere redraw shows no one anything."""
    database, key = form.context.database, form.site.key
    now = _Seen(
        key,
        form.focus.label,
        review.last_decisions(database, [key])[key],
        rulings_on(form.focus.incident, key),
    )
    if not st.session_state.get("seen") or form.seen[:2] != now[:2]:
        st.session_state["seen"] = now
    if form.seen != now:
        notice(
            "note", _("This site was decided after you opened it. Read what was done before you replace it.")
        )
        st.button(_("I have read it"), on_click=st.session_state.update, args=[{"seen": now}])
    told = [
        f"{when(each.decided_at)}: {each.deed}. {each.evidence}" for each in review.history(database, key)
    ]
    if told or now.rulings:
        lines([*told, *map(sentence, now.rulings)])


def _show_map(form: _Form, pin: Spot | None) -> None:
    context, key = form.context, form.site.key
    areas = context.data.ask(site_areas, key)
    if unit := form.unit:
        areas = context.data.ask(candidate_areas, (Candidate(unit.key, None, 1.0, unit.chain, None),))
    tools: list[Tool] = ["pin"] if context.may(Role.ANALYST) else []
    show_places(
        context, f"review-map-{key}", areas, "medium", form.focus.zone, tools, pin[:2] if pin else None
    )
