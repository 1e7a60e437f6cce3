"""Applying a plan to sites: its zones' verdicts, its products and its exemptions."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from datetime import date
from functools import cache
from typing import NamedTuple, TypeVar

from geocordon.gis.incidents.plan import Exemption, Plan
from geocordon.gis.incidents.products import Match, ProductMatcher
from geocordon.gis.incidents.terms import Hold, Terms, settle
from geocordon.gis.zones import Exclusion, Judgement, Row, Verdict, Zone

Found = TypeVar("Found", Row, Judgement)


class Subject(NamedTuple):
    """What a plan needs to know of a site besides where it is."""

    products: str
    register: str = ""
    firm: str = ""
    site: int | None = None


def apply_plan(
    plan: Plan,
    day: date,
    screen: Callable[[Zone], Mapping[int, Found]],
    subject: Callable[[int, Found], Subject],
) -> Iterator[tuple[int, Found, Terms]]:
    """Yield each listed site's key, its verdict under the measure that wins, and its terms.

    `screen` gives the sites that are not outside a zone, by key.
    """
    listed = cache(screen)
    # Ended periods tell since when a site has been under a measure that goes on.
    names = {measure.name for measure in plan.current(day)}
    found = {number: listed(each.zone) for number, each in enumerate(plan.measures) if each.name in names}
    matcher, exemptions = ProductMatcher(plan.mappings), _by_owner(plan.exemptions)

    @cache
    def match(number: int, products: str) -> Match:
        return matcher.match(products, plan.measures[number].products)

    @cache
    def beyond(number: int, exemption: int) -> Mapping[int, Found]:
        """Judged as an exclusion, so that only what can clear a site can put it in an exemption's zone."""
        zone = plan.exemptions[exemption].zone
        return listed(Exclusion(plan.measures[number].zone, zone)) if zone else {}

    @cache
    def terms(holds: tuple[tuple[int, Verdict, Match, tuple[int, ...]], ...]) -> tuple[int, Terms] | None:
        whole = [
            Hold(number, plan.measures[number], verdict, matched, tuple(plan.exemptions[at] for at in exempt))
            for number, verdict, matched, exempt in holds
        ]
        return settle(whole, day)

    for key in dict.fromkeys(key for sites in found.values() for key in sites):
        numbers = [number for number, sites in found.items() if key in sites]
        products, register, firm, site = subject(key, found[numbers[0]][key])
        owners = dict.fromkeys((None, site, (register, firm)))
        offered = [at for owner in owners for at in exemptions.get(owner, ())]
        holds = []
        for number in numbers:
            names = {"", plan.measures[number].name}
            exempt = (
                at for at in offered if plan.exemptions[at].measure in names and key not in beyond(number, at)
            )
            holds.append((number, found[number][key].verdict, match(number, products), tuple(exempt)))
        if settled := terms(tuple(holds)):
            yield key, found[settled[0]][key], settled[1]


def _by_owner(exemptions: tuple[Exemption, ...]) -> Mapping[object, list[int]]:
    owned: dict[object, list[int]] = defaultdict(list)
    for at, each in enumerate(exemptions):
        owned[each.site or ((each.register, each.firm) if each.firm else None)].append(at)
    return owned
