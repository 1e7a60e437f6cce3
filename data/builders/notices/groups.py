"""Well-known groups of units, and the ISO 3166-2 codes that are not a unit's own."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pycountry

from geocordon.data.builders.notices.cldr import Units, replaced_codes, subdivision_names
from geocordon.data.builders.notices.translations import cldr_names
from geocordon.data.builders.records import BuildError
from geocordon.data.builders.tables import listed, read_rows
from geocordon.data.countries import TWINS
from geocordon.data.folding import distinct, fold

Row = dict[str, Any]

_HERE = Path(__file__).parent
# Elsewhere CLDR leads a unit that was split to only one of its successors.
_NEVER_SPLIT = {"CN", "CZ", "FR", "LA", "PL", "TT"}
# These countries gave units new codes and left their land as it was, so a unit's name leads to its code.
_RECODED = {"FR", "GT", "IN", "MK", "MX", "PH", "ZA"}


def build_groups(units: Units) -> list[Row]:
    groups = list(_from_table(units))
    taken = {code for _, code in units} | {twin.code for twin in TWINS.values()}
    taken |= {code for group in groups for code in group["codes"]}
    for code, members, wider in (*_replaced(), *_recoded(units), *_left_out(units)):
        if code not in taken and all((code[:2], member) in units for member in members):
            taken.add(code)
            name = ", ".join(units[code[:2], member]["name"] for member in members)
            groups.append(_row(code[:2], [name], [code], members, wider))
    return groups


def _row(country: str, names: list[str], codes: list[str], members: list[str], wider: bool) -> Row:
    return {
        "name": names[0],
        "aliases": distinct(names[1:], names[0]),
        "codes": codes,
        "country": country or None,
        "members": [f"{country or member}:{member}" for member in members],
        "wider": wider,
    }


def _from_table(units: Units) -> Iterator[Row]:
    for row in read_rows(_HERE / "groups.tsv"):
        country, codes, members = row["country"], row["codes"].split(), row["members"].split()
        if unknown := [member for member in members if (country or member, member) not in units]:
            raise BuildError(f"The group {row['names']} has members that are no units: {', '.join(unknown)}")
        names = listed(row["names"])
        names += [name for code in codes for name in cldr_names(code) if len(names) > 1]
        yield _row(country, names, codes, members, bool(row["wider"]))


def _replaced() -> Iterator[tuple[str, list[str], bool]]:
    replaced = {old: news for old, news in replaced_codes().items() if old[:2] in _NEVER_SPLIT}
    forebears = Counter(new for news in replaced.values() for new in news)
    return ((old, news, any(forebears[new] > 1 for new in news)) for old, news in replaced.items())


def _recoded(units: Units) -> Iterator[tuple[str, list[str], bool]]:
    coded = defaultdict(set)
    for (country, code), unit in units.items():
        if country in _RECODED and code.startswith(f"{country}-") and not unit["retired"]:
            for name in (unit["name"], *unit["aliases"]):
                coded[country, fold(name)].add(code)
    for old, name in subdivision_names("en").items():
        if len(found := coded.get((old[:2], fold(name)), ())) == 1:
            yield old, list(found), False


def _left_out(units: Units) -> Iterator[tuple[str, list[str], bool]]:
    """Yield today's codes of cities and islands that the packs have under another code."""
    named = defaultdict(list)
    for (country, code), unit in units.items():
        if unit["level"] == 2:
            named[country, fold(unit["name"])].append(code)
    for entry in sorted(pycountry.subdivisions, key=lambda entry: str(entry.code)):
        if len(found := named.get((entry.country_code, fold(entry.name)), [])) == 1:
            yield entry.code, found, False
