"""Recognising what each column holds from its heading."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from geocordon.data.folding import fold
from geocordon.gis.errors import GeocordonError

_FACTS = tomllib.loads((Path(__file__).parent / "roles.toml").read_text(encoding="utf-8"))

ROLES: tuple[str, ...] = tuple(_FACTS["roles"])
ADDRESS_PARTS = ("street", "district", "city", "state", "postcode")
BLANKS = frozenset(_FACTS["blanks"])
NOT_STATES = frozenset(_FACTS["not_states"])
TOTALS = frozenset(_FACTS["totals"])

_SEVERAL_COLUMNS = ("street", "district", "country", "products")
_PLACES = ("address", *ADDRESS_PARTS, "country")
_LONGEST_HEADING = 100

NamedColumns = Mapping[str, str | Sequence[str]]
"""The user's own word on which headings have which role; no headings means that none has it."""

Roles = dict[str, tuple[int, ...]]


def recognise(headings: Sequence[str], named: NamedColumns) -> Roles:
    """Return the positions of the columns that have each role."""
    folded = [fold(heading) for heading in headings]
    roles = {role: _find_named(role, names, folded) for role, names in named.items()}
    taken = {position for positions in roles.values() for position in positions}
    for role in ROLES:
        if role in named or not set(folded).isdisjoint(_FACTS["unless"].get(role, ())):
            continue
        if role in ADDRESS_PARTS and "address" in named:
            continue
        found = [position for position in _matches(role, headings) if position not in taken]
        if role in _PLACES:
            found = [position for position in found if re.search(_FACTS["plant"], folded[position])] or found
        roles[role] = tuple(sorted(found) if role in _SEVERAL_COLUMNS else found[:1])
        taken.update(roles[role])
    return {role: roles[role] for role in ROLES if roles.get(role)}


def has_role(roles: Roles, role: str) -> bool:
    """An address may also be spread over several columns."""
    return role in roles or (role == "address" and any(part in roles for part in ADDRESS_PARTS))


def headings_named(named: NamedColumns) -> list[str]:
    return [name for names in named.values() for name in _listed(names)]


def _listed(names: str | Sequence[str]) -> list[str]:
    return [name for name in ([names] if isinstance(names, str) else names) if name]


def _find_named(role: str, names: str | Sequence[str], folded: list[str]) -> tuple[int, ...]:
    if role not in ROLES:
        raise GeocordonError(f"a column cannot have the role {role!r}; the roles are {', '.join(ROLES)}")
    return tuple(folded.index(fold(name)) for name in _listed(names) if fold(name) in folded)


def _matches(role: str, headings: Sequence[str]) -> list[int]:
    """Return the headings that fit a role, best first; `Name (local)` fits, but after `Name (English)`."""
    ranked = []
    for position, heading in enumerate(headings):
        if len(heading) > _LONGEST_HEADING:
            continue
        last_part = heading.rpartition(".")[2]  # of a nested JSON key
        forms = (fold(heading), fold(re.split(r"[(\[（]", heading)[0]), fold(last_part))
        ranked += [
            (looseness, rank, position)
            for looseness, form in enumerate(forms)
            for rank, pattern in enumerate(_patterns(role))
            if form and pattern.fullmatch(form)
        ]
    return list(dict.fromkeys(position for *_, position in sorted(ranked)))


@cache
def _patterns(role: str) -> list[re.Pattern[str]]:
    return [re.compile(pattern.replace("OWNER", _FACTS["owner"])) for pattern in _FACTS["roles"][role]]
