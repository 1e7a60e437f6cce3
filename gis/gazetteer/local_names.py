"""The names of regions in the reader's language, where the packs have them."""

from functools import cache

import pyarrow.compute as pc
import pyarrow.parquet as pq
from babel import Locale
from babel.languages import get_official_languages

from geocordon.data import pack
from geocordon.data.countries import country_code
from geocordon.gis.language import ENGLISH, _, current_language


def local_name(country: str, code: str, name: str) -> str:
    """Return the name of a country's unit in the current language, or else `name`."""
    language = current_language()
    return name if language == ENGLISH else _names(country, language).get(code, name)


def local_chain(chain: str) -> str:
    """Return a chain such as `Iwaki, Fukushima, Japan` in the current language, as far as it is known."""
    language = current_language()
    return chain if language == ENGLISH else _local_chain(chain, language)


def _local_chain(chain: str, language: str) -> str:
    name, _comma, above = chain.partition(", ")
    country = country_code(chain.rpartition(", ")[2]) or ""
    name = _names_by_chain(country, language).get(chain, name)
    return _("{unit}, {parent}", unit=name, parent=_local_chain(above, language)) if above else name


@cache
def _names(country: str, language: str) -> dict[str, str]:
    is_spoken = language in get_official_languages(country, de_facto=True)
    names = {
        unit["code"]: unit["native_name"] for unit in _units(country) if is_spoken and unit["native_name"]
    }
    wanted = (pc.field("country") == country) & (pc.field("language") == language)
    # A unit's first row is its usual name.
    names |= {row["code"]: row["name"] for row in pack.read_translations().filter(wanted).to_pylist()[::-1]}
    if own := Locale.parse(language).territories.get(country):
        names[country] = own
    return names


@cache
def _names_by_chain(country: str, language: str) -> dict[str, str]:
    """A chain that two units share, as a city and its regency may, is left in English."""
    names, chains, found = _names(country, language), dict[str, str](), dict[str, set[str | None]]()
    for unit in sorted(_units(country), key=lambda unit: unit["level"]):
        above = chains.get(unit["parent_code"]) if unit["level"] else None
        chain = chains[unit["code"]] = f"{unit['name']}, {above}" if above else unit["name"]
        if not unit["retired"]:
            found.setdefault(chain, set()).add(names.get(unit["code"]))
    return {chain: name for chain, (name, *others) in found.items() if name and not others}


def _units(country: str) -> list[dict[str, str]]:
    path = pack.PACKS / country / "units.parquet"
    columns = ["code", "level", "parent_code", "name", "native_name", "retired"]
    return list(pq.read_table(path, columns=columns).to_pylist()) if path.exists() else []
