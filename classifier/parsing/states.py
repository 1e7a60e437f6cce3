"""The full names of states and provinces, from the shipped gazetteer."""

from functools import cache

from geocordon.data.folding import fold
from geocordon.data.pack import read_pack
from geocordon.data.spelling import spelling_for

# Where an address with no country is likely to be, if it abbreviates its state.
_ABBREVIATING = ("AU", "CA", "US")


def state_name(typed: str, country: str, postcode: str) -> str | None:
    """Return VICTORIA for VIC. With no country, the postcode's form must leave one meaning."""
    countries = [country] if country else [code for code in _ABBREVIATING if _fits(postcode, code)]
    names = {_states(code).get(fold(typed)) for code in countries} - {None}
    return names.pop() if len(names) == 1 else None


def _fits(postcode: str, country: str) -> bool:
    form = spelling_for(country).postcode
    return not postcode or bool(form and form.fullmatch(postcode))


@cache
def _states(country: str) -> dict[str, str]:
    units = read_pack(country).units.select(["level", "retired", "name", "abbreviations"]).to_pylist()
    states = [unit for unit in units if unit["level"] == 1 and not unit["retired"]]
    return {fold(short): unit["name"].upper() for unit in states for short in unit["abbreviations"] or ()}
