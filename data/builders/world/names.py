"""Cleaning the sources' names: type words, scripts, and the alternate names worth keeping."""

import re
import tomllib
import unicodedata
from collections.abc import Container, Iterable
from functools import cache

from anyascii import anyascii
from babel.core import get_global
from rapidfuzz.fuzz import ratio

from geocordon.data.builders.towns import Town
from geocordon.data.builders.world.sources import HERE
from geocordon.data.folding import distinct, fold
from geocordon.data.records import Unit

_KINDS = tomllib.loads((HERE / "kinds.toml").read_text(encoding="utf-8"))
_KIND_OF = {
    word: kind for side in ("before", "after") for kind, words in _KINDS[side].items() for word in words
}
_TOO_LITTLE = frozenset(_KINDS["too_little"].split())
_NOT_LATIN = re.compile("[\u0370-\u1dff\u2c00-\uffff]")
_CITY = re.compile(r"(?<=\w{3}) (?:[Cc]ity|Town|Shi)$")
_BRACKETS = re.compile(r"\s*[(\[]([^)\]]*)[)\]]?")
# Marks of a name that went through Cyrillic, Greek, Latin or Esperanto on its way back to Latin letters.
_ROUND_TRIP = re.compile(r"eh[^aeiou]|dzh|'$|'[^aeiou]|^Nt|^Mp|(?:um|ium|polis)$|[0-9?]")
_LARGE_TOWN = 50_000


def _either(side: str) -> str:
    words = sorted((word for words in _KINDS[side].values() for word in words), key=len, reverse=True)
    return "|".join(map(re.escape, words))


_BEFORE = re.compile(rf"({_either('before')})(?: |(?<='))")
_AFTER = re.compile(rf",? ({_either('after')})$")


def is_latin(name: str) -> bool:
    return not _NOT_LATIN.search(name)


def writes_latin(country: str) -> bool:
    return "Latn" in get_global("likely_subtags").get(f"und_{country}", "Latn")


def split_kind(full_name: str) -> tuple[str, str]:
    """Return a name without its type word, and the kind that the word means."""
    name = unicodedata.normalize("NFC", " ".join(full_name.split()))
    plain = name.lower() if name.isascii() else "".join((anyascii(c) or "_")[0] for c in name).lower()
    if found := _AFTER.search(plain):
        bare = name[: found.start()]
    elif found := _BEFORE.match(plain):
        bare = name[found.end() :]
    else:
        return name, ""
    left = fold(bare)
    return (name if left in _TOO_LITTLE or len(left) < 3 or left.isdigit() else bare), _KIND_OF[found[1]]


@cache
def name_key(name: str) -> str:
    """Return the form in which two sources' names for one unit are compared."""
    return fold(_CITY.sub("", split_kind(_BRACKETS.sub("", name))[0]))


def keys_of(unit: Unit) -> set[str]:
    return {name_key(name) for name in (unit.name, unit.native_name, *unit.aliases)} - {""}


def variants(name: str) -> list[str]:
    """Return the names in one that ISO writes as `Wales [Cymru GB-CYM]`, `Murcia, Región de` or `A / B`."""
    name = re.sub(r" ?\b[A-Z]{2}-[A-Z0-9]+|[*†]", "", name)
    outside = _BRACKETS.sub("", name)
    parts = [*re.split(" ?/ ?|; ", outside), *re.findall(r"\[([^\]]+)\]", name)]
    names = []
    for part in filter(None, map(str.strip, parts)):
        if inverted := re.fullmatch(r"(.+), ((?:.+ )?(?:of|de|d'|The|Comunidad|oblast'|Respublika))", part):
            names += [inverted[1], f"{inverted[2]} {inverted[1]}"]
        else:
            names.append(part)
    return names


def add_aliases(unit: Unit, names: Iterable[str | None]) -> None:
    """Teach a unit the names that an address in Latin letters might use."""
    for name in (variant for given in names if given for variant in variants(given)):
        bare = split_kind(name)[0]
        if len(fold(bare)) > 3 and is_latin(bare) and "?" not in bare and not bare.isupper():
            unit.aliases += [bare, name] if unit.level == 1 else [bare]


def town_aliases(town: Town, romanised: bool, taken: Container[str]) -> list[str]:
    """Return the alternate names that an exporter might type. `taken` has the names of other towns."""
    own, large = fold(town.name), (town.population or 0) >= _LARGE_TOWN
    kept = []
    for alias in distinct(filter(_is_typed, town.aliases), town.name):
        key = fold(alias)
        shortened = town.name.lower().startswith(f"{alias.lower()} ") or town.name.endswith(f" {alias}")
        if key in taken and not (shortened and large):
            continue
        inflected = re.fullmatch(f"{own.rstrip('aeiou')}(?:as|is|[ao])", key) and not romanised
        # The resolver mends a near miss by itself, which is enough for a small town.
        if shortened or (not inflected and (large or romanised or ratio(key, own) < 70)):
            kept.append(alias)
    return kept if large else kept[:6]


def _is_typed(alias: str) -> bool:
    # GeoNames writes its machine transliterations in lower case, and airport codes in upper case.
    proper = alias[0].isupper() and not alias.isupper() and 3 < len(alias) < 32
    return proper and is_latin(alias) and not _ROUND_TRIP.search(alias)
