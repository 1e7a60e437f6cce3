"""A pack's rows as objects, for the builders and for imports. `geocordon.data.pack` explains the columns."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

import pyarrow as pa
from shapely.geometry.base import BaseGeometry

DECIMALS = 4  # of a degree: 11 m


class Spot(NamedTuple):
    """A circle that very likely holds a site."""

    lat: float
    lon: float
    radius_km: float


@dataclass(slots=True, eq=False)
class Unit:
    code: str
    level: int
    parent_code: str | None
    name: str
    kind: str = ""
    native_name: str = ""
    aliases: list[str] = field(default_factory=list)
    abbreviations: list[str] = field(default_factory=list)
    former_names: list[str] = field(default_factory=list)
    other_codes: list[str] = field(default_factory=list)
    retired: date | None = None
    successors: list[str] = field(default_factory=list)
    population: int | None = None
    spot: Spot | None = None  # left out, or larger: the smallest circle around the boundary
    geometry: BaseGeometry | None = None  # left out: the children's union, else the parent's is borrowed
    boundary_origin: str = "own"
    boundary_set: str | None = None
    tolerance_m: float | None = None  # left out: that of the boundary set
    former_code: str | None = None


@dataclass(slots=True, eq=False)
class Place:
    name: str
    kind: str
    unit_code: str
    native_name: str = ""
    aliases: list[str] = field(default_factory=list)
    population: int | None = None
    spot: Spot | None = None
    share: float | None = None


class Postcode(NamedTuple):
    postcode: str
    unit_code: str
    spot: Spot | None = None
    share: float | None = None


def pack_rows(records: Iterable[Unit | Place | Postcode], schema: pa.Schema) -> list[dict[str, Any]]:
    plain = [name for name in schema.names if name not in Spot._fields]
    rows = []
    for record in records:
        row = {name: None if (value := getattr(record, name)) == "" else value for name in plain}
        if spot := record.spot:
            row |= {"lat": round(spot.lat, DECIMALS), "lon": round(spot.lon, DECIMALS)}
            row["radius_km"] = round(spot.radius_km + 0.05, 1)  # upwards
        if share := row.get("share"):
            row["share"] = max(round(share, 3), 0.001)
        if geometry := row.get("geometry"):
            row["geometry"] = geometry.wkb
        rows.append(row)
    return rows
