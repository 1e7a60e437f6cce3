"""A unit as commands and pages see it."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import Connection, text

from geocordon.data.folding import fold
from geocordon.gis.database import Database


class Unit(NamedTuple):
    key: int
    country: str
    code: str
    level: int
    name: str
    kind: str
    native_name: str
    chain: str  # Laoshan, Qingdao, Shandong, China
    path: tuple[int, ...]
    retired: date | None
    lat: float | None
    lon: float | None
    radius_km: float | None

    @property
    def region(self) -> str:
        """The text that names this unit and no other: KH, JP-07, CN:370212."""
        is_iso = not self.level or self.code.startswith(f"{self.country}-")
        return self.code if is_iso else f"{self.country}:{self.code}"

    @property
    def label(self) -> str:
        """The chain with the unit's kind: Laoshan (district), Qingdao, Shandong, China."""
        kind = self.kind if self.level and fold(self.kind) not in fold(self.name) else ""
        remark = ", ".join(filter(None, [kind, f"retired {self.retired.year}" if self.retired else ""]))
        return self.chain.replace(self.name, f"{self.name} ({remark})", 1) if remark else self.chain


def get_units(database: Database, keys: Iterable[int]) -> list[Unit]:
    """Return the loaded units that have these keys, in the same order."""
    wanted = list(keys)
    with database.begin() as connection:
        found = {unit.key: unit for unit in select_units(connection, "key = ANY(:keys)", keys=wanted)}
    return [found[key] for key in wanted if key in found]


def select_units(connection: Connection, condition: str, **parameters: object) -> list[Unit]:
    statement = f"SELECT {', '.join(Unit._fields)} FROM geocordon.unit WHERE {condition} ORDER BY level, name"
    return [as_unit(row) for row in connection.execute(text(statement), parameters).mappings()]


def as_unit(row: Mapping[Any, Any]) -> Unit:
    unit = Unit(*(row[name] for name in Unit._fields))
    return unit._replace(kind=unit.kind or "", native_name=unit.native_name or "", path=tuple(unit.path))
