"""A plan's holds on a site: each says what a measure orders for it, from which day to which."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, partial
from operator import attrgetter
from typing import NamedTuple

from geocordon.gis.incidents.codes import goods_text
from geocordon.gis.incidents.documents import fingerprint
from geocordon.gis.incidents.outbreaks import gathered
from geocordon.gis.incidents.plan import DAY, Action, Exemption, Measure, Plan, SiteRuling, period
from geocordon.gis.incidents.products import Match, ProductMatcher, group_codes
from geocordon.gis.language import ENGLISH, N_, speaking
from geocordon.gis.zones import Exclusion, Judgement, Verdict, Zone

Screen = Callable[[Sequence[Zone]], Sequence[Mapping[int, Judgement]]]

_MOST_NAMED = 30  # as in geocordon.reaching
_NAMED = Judgement("inside", N_("The measure names this firm."), 1.0, None)


@dataclass(frozen=True)
class Relief:
    """An exemption that covers the site. One for a product frees no site, which may make other things."""

    product: str
    starts: date | None
    ends: date
    words: str


@dataclass(frozen=True)
class Hold:
    """Issued lists store these as JSON, which geocordon.standing reads. So their words are English."""

    measure: str
    action: Action  # for this site's tier
    products: tuple[str, ...]
    starts: date
    ends: date | None
    since: date  # the unbroken run of days with this action, whatever the verdict
    until: date | None
    verdict: Verdict
    tier: str = ""
    reliefs: tuple[Relief, ...] = ()
    product_match: Match = "yes"
    hs: tuple[str, ...] = ()
    except_hs: tuple[str, ...] = ()
    codes: tuple[str, ...] = ()  # `hs`, or else those of its product groups; none means that any may be

    def ended_before(self, day: date) -> bool:
        return self.ends is not None and self.ends < day

    @property
    def run(self) -> tuple[object, ...]:
        return self.measure, self.action, self.product_text, self.since, self.until

    @property
    @speaking(ENGLISH)
    def product_text(self) -> str:
        return goods_text(self.products, self.hs, self.except_hs)

    @speaking(ENGLISH)
    def __str__(self) -> str:
        terms = f"{self.measure}: {self.action} {self.product_text} {period(self.since, self.until)}"
        return f"{terms} ({self.verdict}, product match {self.product_match})"


Holds = tuple[Hold, ...]


class Owner(NamedTuple):
    register: str
    firm: str
    site: int


class Reached(NamedTuple):
    holds: Holds
    judgements: tuple[Judgement, ...]  # the grounds of each hold
    reached_by: str  # the named parts of the zones that have not ended


class _Found(NamedTuple):
    measure: Measure
    judgement: Judgement
    by_place: bool = True  # rather than by the firm's name or a ruling


@dataclass
class _Span:
    starts: date
    ends: date | None
    found: list[_Found]


class Reach:
    """A plan laid over numbered places. `screen` gives, for each zone, the places that are not outside it."""

    def __init__(self, plan: Plan, day: date, screen: Screen) -> None:
        self._plan, self._day, self._screen = plan, day, screen
        measures = gathered(plan.measures)
        zones = list(dict.fromkeys(each.zone for each in measures if each.zone))
        found = dict(zip(zones, screen(zones), strict=True))
        self.places: dict[int, list[_Found]] = defaultdict(list)
        for measure in measures:
            for place, judgement in found[measure.zone].items() if measure.zone else ():
                self.places[place].append(_Found(measure, judgement))
        self._exemptions: dict[object, list[Exemption]] = defaultdict(list)
        for each in plan.exemptions:
            self._exemptions[each.site or ((each.register, each.firm) if each.firm else None)].append(each)
        self.firms: dict[object, list[Measure]] = defaultdict(list)  # the named ones, by register and id
        for measure in plan.measures:
            for firm in measure.firms:
                self.firms[firm.register, firm.id].append(measure)
        self.ruled: dict[object, list[SiteRuling]] = defaultdict(list)  # by site
        for ruling in plan.site_rulings:
            self.ruled[ruling.site].append(ruling)
        self._singled_out = {*self._exemptions, *self.firms, *self.ruled}
        self._matched = cache(partial(for_products, ProductMatcher(plan.mappings)))
        self._beyond = cache(self._screen_beyond)
        self._reached = cache(self._hold)

    def of(self, place: int, products: str = "", owner: Owner | None = None) -> Reached:
        """Return the holds on a site at this place, those that have ended included."""
        keys = (None, owner.site, owner[:2]) if owner else (None,)
        found = self._reached(place, tuple(key for key in keys if key in self._singled_out))
        return Reached(self._matched(found.holds, products), found.judgements, found.reached_by)

    def _hold(self, place: int, owners: tuple[object, ...]) -> Reached:
        offered = [each for owner in owners for each in self._exemptions.get(owner, ())]
        reaching = self._reaching(place, owners)
        runs: dict[tuple[str, Action, str], list[_Found]] = defaultdict(list)
        for found in reaching:
            measure = found.measure
            runs[measure.name, measure.action_for(found.judgement.tier), measure.product_text].append(found)
        holds, judgements = [], []
        for (name, action, _), periods in runs.items():
            products, hs, except_hs = attrgetter("products", "hs", "except_hs")(periods[0].measure)
            goods = {"hs": hs, "except_hs": except_hs, "codes": hs or group_codes(products)}
            for run in _unbroken(periods):
                alike: dict[tuple[Verdict, str, tuple[Relief, ...]], list[_Found]] = defaultdict(list)
                for found in run.found:
                    reliefs = (_relief(each) for each in offered if self._covers(each, found, place))
                    alike[found.judgement.verdict, found.judgement.tier, tuple(reliefs)].append(found)
                for about, same in alike.items():
                    for span in _unbroken(same):
                        days = span.starts, span.ends, run.starts, run.ends
                        holds.append(Hold(name, action, products, *days, *about, **goods))
                        judgements.append(min(span.found, key=self._remoteness).judgement)
        current = (each.judgement for each in reaching if not each.measure.ended_before(self._day))
        return Reached(tuple(holds), tuple(judgements), _reached_by(current))

    def _reaching(self, place: int, owners: tuple[object, ...]) -> list[_Found]:
        """A ruling replaces what the site's place says, and the firm's name replaces both."""
        reaching = self.places.get(place, [])
        for ruling in (each for owner in owners for each in self.ruled.get(owner, ())):
            others = [each for each in reaching if each.measure.name != ruling.measure]
            reaching = [*others, *self._by_ruling(ruling, place)]
        named = [measure for owner in owners for measure in self.firms.get(owner, ())]
        unnamed = [each for each in reaching if each.measure not in named]
        return [*unnamed, *(_Found(measure, _NAMED, by_place=False) for measure in named)]

    def _by_ruling(self, ruling: SiteRuling, place: int) -> Iterator[_Found]:
        """The evidence is of the zone as it stood. It says nothing of ground that was added since."""
        own_periods = [each for each in self._plan.measures if each.name == ruling.measure]
        periods = [(each, each.zone) for each in gathered(own_periods) if each.zone]
        ruled = [zone for _, zone in periods if fingerprint(zone) in ruling.zones]
        placed = {each.measure: each.judgement for each in self.places.get(place, ())}
        if own_periods[:1] and own_periods[0].from_table:  # it is ruled into the circles that may reach it
            periods = [(each, zone) for each, zone in periods if each in placed] or periods
        for measure, zone in periods:
            is_ruled, own = fingerprint(zone) in ruling.zones, placed.get(measure)
            if not ruling.inside:
                if own and not is_ruled and (not ruled or place in self._beyond(zone, ruled[-1])):
                    yield _Found(measure, own)
            elif own and own.verdict == "inside":
                yield _Found(measure, own)
            elif is_ruled:
                lead = N_("An official ruled that it is in the zone. The evidence:")
                reason, data = f"{lead} {ruling.evidence}", json.dumps([[lead], ruling.evidence])
                yield _Found(
                    measure, Judgement("inside", reason, 1.0, None, reason_data=data), by_place=False
                )
            elif own or not own_periods[0].from_table:
                reason = N_("An official ruled that it was in the zone, and the zone has changed since.")
                doubt = Judgement("undetermined", reason, own.share if own else 0.0, None, tier="likely")
                yield _Found(measure, doubt, by_place=False)

    def _remoteness(self, found: _Found) -> tuple[object, ...]:
        measure = found.measure
        return measure.ended_before(self._day), max(measure.starts, self._day), -found.judgement.share

    def _covers(self, exemption: Exemption, found: _Found, place: int) -> bool:
        if exemption.measure not in ("", found.measure.name):
            return False
        if exemption.zone is None:
            return True
        return found.by_place and place not in self._beyond(found.measure.zone, exemption.zone)

    def _screen_beyond(self, zone: Zone, exempt: Zone) -> Mapping[int, Judgement]:
        """Judged as an exclusion, so that only what can clear a site can put it in an exemption's zone."""
        return self._screen([Exclusion(zone, exempt)])[0]


def for_products(matcher: ProductMatcher, holds: Holds, products: str) -> Holds:
    return tuple(
        replace(hold, product_match=matcher.match(products, hold.products, hold.hs)) for hold in holds
    )


def _reached_by(judgements: Iterable[Judgement]) -> str:
    """Join the names of the parts that reach a place, those of the likeliest zone first."""
    lists = dict.fromkeys(each.reached_by for each in sorted(judgements, key=lambda each: -each.share))
    names = list(dict.fromkeys(name for each in lists for name in each.split("; ") if name))
    is_cut = len(lists) > 1 and len(names) > _MOST_NAMED
    return "; ".join([*names[:_MOST_NAMED], "and more"] if is_cut else names)


@speaking(ENGLISH)
def _relief(exemption: Exemption) -> Relief:
    words = exemption.terms + (exemption.measure and f" (under {exemption.measure})")
    return Relief(exemption.product, exemption.starts, exemption.expires, words)


def _unbroken(periods: Iterable[_Found]) -> list[_Span]:
    """Join the periods that overlap or adjoin."""
    spans: list[_Span] = []
    for found in sorted(periods, key=lambda found: found.measure.starts):
        starts, ends = found.measure.starts, found.measure.ends
        if not spans or (spans[-1].ends or date.max) < starts - DAY:
            spans.append(_Span(starts, ends, []))
        last = spans[-1]
        last.ends = last.ends and ends and max(last.ends, ends)
        last.found.append(found)
    return spans
