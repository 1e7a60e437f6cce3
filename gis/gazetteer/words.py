"""The words that stand round the names of regions: type words, links and endings."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from geocordon.data.folding import fold, unify
from geocordon.data.spelling import spelling_for
from geocordon.gis.gazetteer.rows import Row

_FACTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def plain(text: str) -> str:
    """Return the form in which names are compared, whichever form of Chinese characters they are in."""
    return unify(fold(text))


@cache
def words(group: str) -> frozenset[str]:
    """Return the fillers, the links, the words for within, or the plurals of type words."""
    texts = [entry[group] for entry in _FACTS["types"]] if group == "plurals" else [_FACTS[group]]
    return frozenset(map(plain, " ".join(texts).split()))


def is_type(word: str) -> bool:
    return word in _types()


def uninflected(word: str) -> Iterator[tuple[str, str]]:
    """Yield each country whose language may have inflected a name to this, and that name."""
    for country, endings in _FACTS["endings"].items():
        for written, meant in endings:
            if word.endswith(written):
                yield country, word.removesuffix(written) + meant


def fit(word: str, row: Row) -> int:
    """Return 2 if the type word is the region's own kind, 1 if it suits its level, and else 0."""
    return _fit(word, row["country"], row["level"], row["kind"] or "")


def _fit(word: str, country: str, level: int, kind: str) -> int:
    spelling = spelling_for(country)
    entries = [entry for entry in _types().get(word, ()) if country in entry.get("countries", country)]
    if (
        word == fold(kind)
        or spelling.kinds.get(word, word) == spelling.kinds.get(kind)
        or any(kind in entry["kinds"] for entry in entries)
    ):
        return 2
    own = spelling.types_after.get(word) or spelling.types_before.get(word)
    return int(level in (own or [each for entry in entries for each in entry.get("levels", ())]))


@cache
def _types() -> dict[str, list[dict[str, Any]]]:
    types = defaultdict(list)
    for entry in _FACTS["types"]:
        for word in f"{entry['words']} {entry['plurals']}".split():
            types[plain(word)].append(entry)
    return dict(types)
