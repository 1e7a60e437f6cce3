"""Writing an area's name: its aliases, abbreviations, other romanisations and type words."""

import re
from random import Random

from geocordon.classifier.generator.areas import Area
from geocordon.classifier.generator.grammar import Grammar
from geocordon.data.folding import fold
from geocordon.data.spelling import spelling_for
from geocordon.data.templates import template_for

LABEL_OF_LEVEL = ("country", "level1", "level2", "level3", "locality")
_ALIASED = (0.35, 0.12, 0.08, 0.08, 0.08)  # by level
_RESPELT = 0.2
_OLD_ROMANISATION = 0.015


class Namer:
    def __init__(self, country: str) -> None:
        template = template_for(country)
        self._forms = Grammar(template["rules"] | template["areas"])
        self._kinds = template["areas"].keys()
        self._abbreviated: float = template["abbreviated"]
        self._respellings = [(re.compile(old), new) for old, new in template["respellings"]]
        self._spelling = spelling_for(country)

    def write(self, area: Area, rng: Random, noise: float, coined: str = "") -> str:
        abbreviated = self._abbreviated if area.level else 0.15
        if area.abbreviations and rng.random() < abbreviated * noise:
            return rng.choice(area.abbreviations)
        name = self._spell(area, rng, noise)
        label = LABEL_OF_LEVEL[area.level]
        rule = next(rule for rule in (f"{label} {area.kind}", area.kind, label) if rule in self._kinds)
        facts = {"name": lambda: name, "kind": lambda: area.kind, "coined": lambda: coined}
        return self._forms.expand(rule, rng, facts, noise)

    def respell(self, name: str, rng: Random) -> str:
        spelt = name.lower()
        for pattern, replacement in self._respellings:
            if rng.random() < 0.4:
                spelt = pattern.sub(replacement, spelt)
        return name if spelt == name.lower() else spelt.title()

    def _spell(self, area: Area, rng: Random, noise: float) -> str:
        if area.aliases and rng.random() < _ALIASED[area.level] * noise:
            return rng.choice(area.aliases)
        if area.level and rng.random() < _OLD_ROMANISATION * noise:
            return rng.choice(sorted(self._spelling.respellings(fold(area.name))) or [area.name]).title()
        return self.respell(area.name, rng) if area.level and rng.random() < _RESPELT * noise else area.name
