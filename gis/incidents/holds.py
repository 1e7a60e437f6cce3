"""A plan's holds on a site: each says what a measure orders for it, from which day to which."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, partial
from typing import NamedTuple

from geocordon.gis.incidents.outbreaks import gathered
from geocordon.gis.incidents.plan import DAY, Action, Exemption, Measure, Plan, period, product_text
from geocordon.gis.incidents.products import Match, ProductMatcher
from geocordon.gis.zones import Exclusion, Judgement, Verdict, Zone

Screen = Callable[[Sequence[Zone]], Sequence[Mapping[int, Judgement]]]

_MOST_NAMED = 30  # as in geocordon.reaching


@dataclass(frozen=True)
class Relief:
    """An exemption that covers the site. One for a product frees no site, which may make other things."""

    product: str
    starts: date | None
    ends: date
    words: str


@dataclass(frozen=True)
class Hold:
    """Issued lists store these as JSON, which geocordon.standing reads."""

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

    def ended_before(self, day: date) -> bool:
        return self.ends is not None and self.ends < day

    @property
    def run(self) -> tuple[object, ...]:
        return self.measure, self.action, self.products, self.since, self.until

    @property
    def product_text(self) -> str:
        return product_text(self.products)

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
        self._matched = cache(partial(for_products, ProductMatcher(plan.mappings)))
        self._beyond = cache(self._screen_beyond)
        self._reached = cache(self._hold)

    def of(self, place: int, products: str = "", owner: Owner | None = None) -> Reached:
        """Return the holds on a site at this place, those that have ended included."""
        keys = (None, owner.site, owner[:2]) if owner else (None,)
        found = self._reached(place, tuple(key for key in keys if key in self._exemptions))
        return Reached(self._matched(found.holds, products), found.judgements, found.reached_by)

    def _hold(self, place: int, owners: tuple[object, ...]) -> Reached:
        offered = [each for owner in owners for each in self._exemptions[owner]]
        runs: dict[tuple[str, Action, tuple[str, ...]], list[_Found]] = defaultdict(list)
        for found in self.places.get(place, ()):
            measure = found.measure
            runs[measure.name, measure.action_for(_tier(found)), measure.products].append(found)
        holds, judgements = [], []
        for order, periods in runs.items():
            for run in _unbroken(periods):
                alike: dict[tuple[Verdict, str, tuple[Relief, ...]], list[_Found]] = defaultdict(list)
                for found in run.found:
                    reliefs = (_relief(each) for each in offered if self._covers(each, found.measure, place))
                    alike[found.judgement.verdict, _tier(found), tuple(reliefs)].append(found)
                for about, same in alike.items():
                    for span in _unbroken(same):
                        holds.append(Hold(*order, span.starts, span.ends, run.starts, run.ends, *about))
                        judgements.append(min(span.found, key=self._remoteness).judgement)
        current = (found for each, found in self.places.get(place, ()) if not each.ended_before(self._day))
        return Reached(tuple(holds), tuple(judgements), _reached_by(current))

    def _remoteness(self, found: _Found) -> tuple[object, ...]:
        measure = found.measure
        return measure.ended_before(self._day), max(measure.starts, self._day), -found.judgement.share

    def _covers(self, exemption: Exemption, measure: Measure, place: int) -> bool:
        if exemption.measure not in ("", measure.name):
            return False
        return not (exemption.zone and measure.zone and place in self._beyond(measure.zone, exemption.zone))

    def _screen_beyond(self, zone: Zone, exempt: Zone) -> Mapping[int, Judgement]:
        """Judged as an exclusion, so that only what can clear a site can put it in an exemption's zone."""
        return self._screen([Exclusion(zone, exempt)])[0]


def for_products(matcher: ProductMatcher, holds: Holds, products: str) -> Holds:
    return tuple(replace(hold, product_match=matcher.match(products, hold.products)) for hold in holds)


def _tier(found: _Found) -> str:
    return getattr(found.judgement, "tier", "")


def _reached_by(judgements: Iterable[Judgement]) -> str:
    """Join the names of the parts that reach a place, those of the likeliest zone first."""
    lists = dict.fromkeys(each.reached_by for each in sorted(judgements, key=lambda each: -each.share))
    names = list(dict.fromkeys(name for each in lists for name in each.split("; ") if name))
    is_cut = len(lists) > 1 and len(names) > _MOST_NAMED
    return "; ".join([*names[:_MOST_NAMED], "and more"] if is_cut else names)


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
