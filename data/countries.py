"""Countries: their codes, their names in common languages, and territories that have two codes."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from geocordon.data.folding import fold

_FACTS = tomllib.loads((Path(__file__).parent / "countries.toml").read_text(encoding="utf-8"))


class Twin(NamedTuple):
    """The subdivision code that a territory also answers to."""

    code: str
    parent: str | None  # the country whose zone takes the territory in


NAMES: dict[str, str] = {code: names[0] for code, names in _FACTS["names"].items()}
TWINS: dict[str, Twin] = {
    territory: Twin(code, None if territory in _FACTS["screened_apart"] else code[:2])
    for territory, code in _FACTS["twins"].items()
}


def english_names(code: str) -> list[str]:
    """Return the names by which a country is written in an English address, the usual one first."""
    return list(_FACTS["names"][code])


def unspaced_names(code: str) -> list[str]:
    """Return a country's folded names in Chinese, Japanese, Korean, Khmer and Thai."""
    return [name for name, own in _other_languages().items() if own == code and not name.isascii()]


def three_letter_code(code: str) -> str:
    import pycountry

    return str(getattr(pycountry.countries.get(alpha_2=code), "alpha_3", code))


def country_code(text: str) -> str | None:
    """Return the ISO 3166-1 alpha-2 code for a code or a name in a common language, or None."""
    key = fold(text)
    if not key:
        return None
    if key.upper() in NAMES:
        return key.upper()
    if found := _english().get(key) or _other_languages().get(key):
        return found
    before, bracket, _ = text.partition("(")
    return country_code(before) if bracket else None


@cache
def _english() -> dict[str, str]:
    return {fold(name): code for code, names in _FACTS["names"].items() for name in names}


@cache
def _other_languages() -> dict[str, str]:
    import pycountry
    from babel import Locale

    codes = {str(country.alpha_3).lower(): country.alpha_2 for country in pycountry.countries}
    codes |= {str(country.numeric): country.alpha_2 for country in pycountry.countries}
    codes |= {fold(name): code for code, names in _FACTS["other_names"].items() for name in names}
    for language in _FACTS["languages"]:
        for code, name in Locale.parse(language).territories.items():
            if code in NAMES:
                codes.setdefault(fold(name), code)
    return codes
