"""Making up a site, and writing its address."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from random import Random

import pycountry

from geocordon.classifier.generator.areas import PLACE, Area, Areas
from geocordon.classifier.generator.corruptions import Typist
from geocordon.classifier.generator.grammar import Facts, Grammar
from geocordon.classifier.generator.naming import LABEL_OF_LEVEL, Namer
from geocordon.classifier.generator.writing import Component, Writing, mark, read_components
from geocordon.data.countries import english_names
from geocordon.data.pack import Pack
from geocordon.data.templates import template_for

_OWN_NUMBER = re.compile(r"(<house_number>[^<;\d]*|<block>(?:\d+-)*|<lot>[^<;\d]*)(\d+)")


@dataclass(frozen=True)
class Site:
    country: str
    units: tuple[Area, ...]  # from level 1 down
    place: Area | None
    postcode: str
    firm: str
    premises: str  # what lies below the place, in the notation of the templates
    native: bool = False  # whether it is written in the country's own script

    @property
    def lat(self) -> float | None:
        return self._located.lat if self._located else None

    @property
    def lon(self) -> float | None:
        return self._located.lon if self._located else None

    @property
    def _located(self) -> Area | None:
        return next((area for area in (self.place, *self.units[::-1]) if area and area.lat is not None), None)


class Generator:
    def __init__(self, pack: Pack) -> None:
        self.country = pack.country
        self.areas = Areas(pack)
        self.namer = Namer(pack.country)
        self.nation = _nation(pack.country, self.areas.units.get(pack.country))
        template = template_for(pack.country)
        self._grammar = Grammar(template["rules"])
        self._typist = Typist(pack.country, self.namer)
        masks = template["postcode_masks"].items()
        self._mask = next((mask for mask, users in masks if pack.country in users.split()), "*")

    def site(self, rng: Random, unit_code: str = "", *, native: bool = False) -> Site:
        """Make up a site, anywhere or within a unit."""
        units = self.areas.draw_chain(rng, unit_code)
        place = self.areas.draw_place(rng, units[-1].code if units else self.country)
        facts = self._names(rng, units)
        premises = self._grammar.expand("native_premises" if native else "premises", rng, facts)
        postcode = self._postcode(rng, self.areas.draw_postcode(rng, units))
        return Site(self.country, units, place, postcode, self._firm(rng, facts), premises, native)

    def neighbour(self, site: Site, rng: Random) -> Site:
        """Return another firm's site, a few doors along."""
        step = rng.choice((1, 2, 2, 4, 10))
        premises, moved = _OWN_NUMBER.subn(lambda found: f"{found[1]}{int(found[2]) + step}", site.premises)
        if not moved:
            premises = f"<lot>Lot {rng.randint(1, 99)}; {premises}"
        return replace(site, premises=premises, firm=self._firm(rng, self._names(rng, site.units)))

    def write(self, site: Site, rng: Random, noise: float = 1.0) -> Writing:
        """Write the address afresh: whole and clean with no noise, and as untidily as exporters do with 1."""
        areas = {area.level: area for area in (self.nation, *site.units, site.place) if area}
        slots = ("country", "level1", "level2", "level3", "place")
        facts: Facts = {
            **self._names(rng, site.units),
            **{
                slot: partial(self._area, areas.get(level), site, rng, noise)
                for level, slot in enumerate(slots)
            },
            "premises": lambda: mark(self._typist.retell(read_components(site.premises), rng, noise)),
            "firm": lambda: f"<firm>{site.firm}",
            "postcode": lambda: f"<postcode>{site.postcode}",
            "level1_code": lambda: f"<level1>{''.join(areas[1].abbreviations[:1])}" if 1 in areas else "",
            "country_code": lambda: f"<country>{self.nation.abbreviations[-1]}",
        }
        components: list[Component] = []
        while not components:
            layout = self._grammar.expand("native_layout" if site.native else "layout", rng, facts, noise)
            components = read_components(layout)
        return self._typist.type(components, rng, noise)

    def _area(self, area: Area | None, site: Site, rng: Random, noise: float) -> str:
        if area is None:
            return ""
        if site.native:
            return f"<{LABEL_OF_LEVEL[area.level]}>{area.native_name}"
        coined = self.areas.coin(rng) if 0 < area.level < PLACE else ""
        return f"<{LABEL_OF_LEVEL[area.level]}>{self.namer.write(area, rng, noise, coined)}"

    def _firm(self, rng: Random, facts: Facts) -> str:
        return " ".join(self._grammar.expand("firm_name", rng, facts).split())

    def _names(self, rng: Random, units: tuple[Area, ...]) -> dict[str, Callable[[], str]]:
        areas = self.areas
        return {
            "town": lambda: areas.draw_town(rng).name,
            "native_town": lambda: areas.draw_town(rng).native_name[:2],
            "unit": lambda: rng.choice(areas.draw_chain(rng)[:2] or (self.nation,)).name,
            "own": lambda: rng.choice(units[-2:] or (self.nation,)).name,
            "coined": lambda: areas.coin(rng),
            "ordinal": lambda: _ordinal(int(150 ** (rng.random() ** 1.5))),
        }

    def _postcode(self, rng: Random, known: str) -> str:
        rest = list(known or ("" if "?" in self._mask else str(rng.randint(1000, 99_999))))

        def take(found: re.Match[str]) -> str:
            if found[0] == "*":
                return "".join(rest)
            return rest.pop(0) if rest else rng.choice("000123456789")

        return self._grammar.fill(re.sub(r"[?*]", take, self._mask), rng)


def _nation(country: str, unit: Area | None) -> Area:
    name, *others = english_names(country)
    codes = (country, getattr(pycountry.countries.get(alpha_2=country), "alpha_3", country))
    unit = unit or Area(country, 0, name)
    return unit._replace(name=name, kind="", aliases=(*others, *unit.aliases), abbreviations=codes)


def _ordinal(number: int) -> str:
    return (
        f"{number}{'th' if number % 100 // 10 == 1 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
    )
