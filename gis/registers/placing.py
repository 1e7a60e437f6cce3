"""Putting a site where a reviewer has decided that it is."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import text

from geocordon.gis.database import Database
from geocordon.gis.gazetteer import Unit, get_units
from geocordon.gis.registers.nearby import Near, units_near
from geocordon.gis.resolver.result import Candidate, Spot, Verification


class Placement(NamedTuple):
    """A decision for a unit, a pin, or a pin in a unit."""

    unit_key: int | None
    pin: Spot | None
    actor: str
    decided_at: datetime


def read_placements(database: Database, decision_keys: Sequence[int]) -> dict[int, Placement]:
    statement = text(
        "SELECT key, unit_key, lat, lon, radius_km, actor, decided_at FROM geocordon.decision"
        " WHERE key = ANY(CAST(:keys AS bigint[]))"
    )
    with database.begin() as connection:
        return {
            key: Placement(unit_key, None if lat is None else Spot(lat, lon, km), actor, at)
            for key, unit_key, lat, lon, km, actor, at in connection.execute(
                statement, {"keys": decision_keys}
            )
        }


def placed(database: Database, verification: Verification, placement: Placement) -> Verification | None:
    """Return the verification as the decision leaves it, or None if the gazetteer has lost that place."""
    units = [
        unit
        for unit in get_units(database, _unit_keys(database, verification, placement))
        if not unit.retired
    ]
    if not units:
        return None
    agreed = [key for key in units[0].path if all(key in unit.path for unit in units)]
    chain = get_units(database, agreed or units[0].path[:1])
    fields = _levels(chain) | _circle(placement.pin, units[0], verification)
    return verification._replace(
        **fields,
        standard_address=chain[-1].chain,
        status="reviewed",  # type: ignore[arg-type]
        confidence=1.0,
        candidates=tuple(
            Candidate(unit.key, None, 1 / len(units), unit.chain, placement.pin) for unit in units
        ),
        notes=(f"Placed by {placement.actor} on {placement.decided_at:%Y-%m-%d}",),
    )


def _unit_keys(database: Database, verification: Verification, placement: Placement) -> list[int]:
    chosen = [] if placement.unit_key is None else [placement.unit_key]
    if placement.pin is None:
        return chosen
    (near,) = units_near(database, [placement.pin], whole_circle=True)
    if chosen:
        return _within(near, chosen) or chosen
    # Where the pin's circle crosses a border, the address has a say in which side the site is on.
    named = [candidate.unit_key for candidate in verification.candidates]
    sides = _within(near, named)
    return [unit.key for unit in near if unit.holds or unit.key in sides or not sides] or named


def _within(near: list[Near], keys: list[int]) -> list[int]:
    return [unit.key for unit in near if not set(unit.path).isdisjoint(keys)]


def _levels(chain: list[Unit]) -> dict[str, Any]:
    fields = {f"level{level}{part}": "" for level in (1, 2, 3) for part in ("", "_code", "_native")}
    for unit in chain:
        if level := unit.level and f"level{unit.level}":
            fields |= {
                level: unit.name,
                f"{level}_code": unit.code,
                f"{level}_native": unit.native_name or "",
            }
    return fields | {"country_code": chain[-1].country}


def _circle(pin: Spot | None, unit: Unit, verification: Verification) -> dict[str, Any]:
    fields: dict[str, Any] = (pin or Spot._make((unit.lat, unit.lon, unit.radius_km)))._asdict()
    is_as_read = any(candidate.unit_key in unit.path for candidate in verification.candidates[:1])
    return fields if is_as_read else fields | {"postcode": ""}
