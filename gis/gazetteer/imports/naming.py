"""Comparing a file's names with the gazetteer's."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from anyascii import anyascii
from rapidfuzz.distance import OSA, Indel

from geocordon.data.folding import fold
from geocordon.data.records import Unit
from geocordon.data.spelling import spelling_for

EXACT, BARE, SOUND = 1.0, 0.95, 0.9  # the same name; the same without type words; another romanisation
_LINKS = {"of", "de", "du", "des", "del", "di", "the"}


class Names:
    """A country's units by every form of their names."""

    def __init__(self, country: str) -> None:
        self._spelling = spelling_for(country)
        self._types = self._spelling.type_words | _LINKS
        self._endings = [word for word in self._spelling.types_after if not word.isascii()]
        self._units: dict[str, dict[Unit, float]] = defaultdict(dict)
        self.forms = lru_cache(maxsize=100_000)(self._forms)

    def index(self, unit: Unit) -> None:
        for name in (*all_names(unit), f"{unit.name} {unit.kind}", f"{unit.kind} {unit.name}"):
            for form, fit in self.forms(name).items():
                self._units[form][unit] = max(fit, self._units[form].get(unit, 0))

    def fits(self, names: Iterable[str]) -> dict[Unit, float]:
        """Return the units that go by one of these names, each with how closely."""
        found: dict[Unit, float] = {}
        for name in names:
            for form, fit in self.forms(name).items():
                for unit, own_fit in self._units.get(form, {}).items():
                    found[unit] = max(found.get(unit, 0), min(fit, own_fit))
        return found

    def likeness(self, name: str, unit: Unit) -> float:
        """Return from 0 to 1 how alike the name is to the nearest of the unit's. Numbers must agree."""
        pairs = self._comparable(name, unit)
        return max((Indel.normalized_similarity(*pair) for pair in pairs), default=0)

    def is_misspelling(self, name: str, unit: Unit) -> bool:
        """Allow one slip only: East and West Azerbaijan differ by two."""
        return any(
            len(one) > 5 and OSA.distance(one, other) < 2 for one, other in self._comparable(name, unit)
        )

    def _comparable(self, name: str, unit: Unit) -> list[tuple[str, str]]:
        ours = {self._bare(own) for own in all_names(unit)}
        theirs = self._bare(name)
        return [(theirs, own) for own in ours if re.findall(r"\d+", own) == re.findall(r"\d+", theirs)]

    def _bare(self, name: str) -> str:
        return next((form for form, fit in self.forms(name).items() if fit == BARE), fold(name))

    def _forms(self, name: str) -> dict[str, float]:
        words = list(filter(None, map(fold, re.split(r"[\s\-(),]+", name))))
        whole = "".join(words)
        while len(words) > 1 and words[-1] in self._types:
            words.pop()
        while len(words) > 1 and words[0] in self._types:
            words.pop(0)
        bare = "".join(words)
        bare = next((bare[: -len(end)] for end in self._endings if bare[2:].endswith(end)), bare)
        return {f"~{self._spelling.key(bare)}": SOUND, bare: BARE, whole: EXACT} if whole else {}


def all_names(unit: Unit) -> list[str]:
    return list(filter(None, [unit.name, unit.native_name, *unit.aliases, *unit.former_names]))


def latin_and_native(names: list[str]) -> tuple[str, str]:
    """Return the first name in Latin script, transliterated if there is none, and the first in another."""
    native = [name for name in names if re.search(r"[^\W\d_\x00-\u02ff\u1e00-\u1eff]", name)]
    latin = [name for name in names if name not in native] or [anyascii(names[0]).title()]
    return latin[0], native[0] if native else ""
