"""How each country's addresses are spelt: type words, romanisation rules and postcode forms.

`common.toml` explains the settings and gives their defaults. A file named after a country adds its
words and rules to those, and replaces its other settings.
"""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Spelling:
    types_after: dict[str, frozenset[int]]
    types_before: dict[str, frozenset[int]]
    kinds: dict[str, str]
    attached: tuple[str, ...]
    line_ends: frozenset[str]
    roads_after: frozenset[str]
    roads_before: frozenset[str]
    road_links: frozenset[str]
    directions: frozenset[str]
    common_words: frozenset[str]
    also_names: frozenset[str]
    need_type: frozenset[str]
    headings: frozenset[str]
    rules: tuple[tuple[re.Pattern[str], str], ...]
    variants: tuple[dict[str, str], ...]
    optional_ending: re.Pattern[str]
    grouping_kinds: frozenset[str]
    exporters: dict[str, float]
    postcode: re.Pattern[str] | None
    generic_postcode: re.Pattern[str] | None
    postcodes_are_complete: bool

    @property
    def type_words(self) -> frozenset[str]:
        return frozenset(self.types_after) | frozenset(self.types_before)

    def key(self, folded: str) -> str:
        """Return what the romanisations of a folded name share. Several names may be given, a line each."""
        for pattern, replacement in self.rules:
            folded = pattern.sub(replacement, folded)
        return folded

    def keys(self, names: list[str]) -> list[str]:
        return self.key("\n".join(names)).split("\n") if names else []

    def respellings(self, folded: str) -> set[str]:
        """Return the name in older romanisations that are too lossy to share a key with it."""
        return {_respell(folded, table) for table in self.variants} - {folded}


@cache
def spelling_for(country: str) -> Spelling:
    common = _read("common")
    own = _read(next((name for name, users in common["shared"].items() if country in users.split()), country))
    settings = common | own

    def words(name: str) -> frozenset[str]:
        return frozenset(f"{common[name]} {own.get(name, '')}".split())

    def types(name: str) -> dict[str, frozenset[int]]:
        merged = _ranks(common[name]) | _ranks(own.get(name, {}))
        return {word: ranks for word, ranks in merged.items() if ranks}

    forms = (form for form, users in _read("postcodes").items() if country in users.split())
    form, generic = next(forms, "").replace(" ?", " {0,3}"), settings.get("generic_postcode")
    return Spelling(
        types_after=types("types_after"),
        types_before=types("types_before"),
        kinds={word: group.split()[0] for group in settings["kinds"] for word in group.split()},
        attached=tuple(sorted(words("attached"), key=lambda word: (-len(word), word))),
        line_ends=words("line_ends"),
        roads_after=words("roads_after"),
        roads_before=words("roads_before"),
        road_links=words("road_links"),
        directions=words("directions"),
        common_words=words("common_words"),
        also_names=words("also_names"),
        need_type=words("need_type").union(types("types_after"), types("types_before")) - words("also_names"),
        headings=words("headings"),
        rules=tuple((re.compile(old, re.MULTILINE), new) for old, new in settings["rules"]),
        variants=tuple(settings["variants"]),
        optional_ending=re.compile(settings["optional_ending"]),
        grouping_kinds=words("grouping_kinds"),
        exporters={
            code: float(factor) for factor, codes in settings["exporters"].items() for code in codes.split()
        },
        postcode=re.compile(rf"(?<!\d)(?:{form})(?!\d)", re.IGNORECASE) if form else None,
        generic_postcode=re.compile(generic) if generic else None,
        postcodes_are_complete=settings["postcodes_are_complete"],
    )


@cache
def _read(name: str) -> dict[str, Any]:
    path = FOLDER / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


def _ranks(table: dict[str, str]) -> dict[str, frozenset[int]]:
    return {word: frozenset(map(int, ranks)) for ranks, words in table.items() for word in words.split()}


def _respell(folded: str, table: dict[str, str]) -> str:
    replacements = list(table.values())
    pattern = "|".join(f"({old})" for old in table)
    return re.sub(pattern, lambda found: replacements[(found.lastindex or 1) - 1], folded)
