"""Telling plants from offices, post boxes and vessels, whose plant may be elsewhere."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path

from sqlalchemy import Connection

from geocordon.gis.database import run
from geocordon.gis.registers.storage import hashed
from geocordon.gis.resolver.result import Verification

_FACTS = tomllib.loads((Path(__file__).parent / "site_types.toml").read_text(encoding="utf-8"))
_LONGEST = 500
_SHORTEST_LOCAL_POSTCODE = 7  # shorter ones cover a whole town


def _any_of(kind: str) -> str:
    return rf"(?:{'|'.join(_FACTS[kind])})\b"


_VESSEL = re.compile(rf"\b{_any_of('vessel')}")
_TYPES = ("vessel", "plant", "post box", "office")
_ANY_TYPE = re.compile(
    rf"\b(?=\w)(?:{'|'.join(f'(?P<t{at}>{_any_of(kind)})' for at, kind in enumerate(_TYPES))})"
)
_STREET = re.compile(rf"\b([a-z]+)[ -]{_any_of('after_street')}|\b{_any_of('before_street')}\W+([a-z ]+)")


def type_in_words(name: str, address: str) -> str | None:
    """Return the site type that a site's own words suggest, if any."""
    if _VESSEL.search(name[:_LONGEST].lower()):
        return "vessel"
    said = [found.lastgroup or "" for found in _ANY_TYPE.finditer(address[:_LONGEST].lower())]
    return _TYPES[int(min(said)[1:])] if said else None


def neighbourhood(address: str, verification: Verification) -> int | None:
    """Return a key that sites share when they are in the same street, or small postcode, of one unit."""
    if not verification.level1_code:
        return None
    if street := _STREET.search(address[:_LONGEST].lower()):
        within = street[1] or street[2]
    elif len(verification.postcode) >= _SHORTEST_LOCAL_POSTCODE:
        within = verification.postcode
    else:
        return None
    unit = verification.level3_code or verification.level2_code or verification.postcode
    return hashed(f"{verification.level1_code} {unit} {within}")


def settle_site_types(connection: Connection, registers: Sequence[int]) -> None:
    """Weigh each site's words with the firms that share its address and with its neighbours."""
    limits = {name: _FACTS[name] for name in ("firms_sharing", "office_neighbours")}
    run(connection, "registers/site_types", registers=list(registers), **limits)
