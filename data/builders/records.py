"""What a builder hands to the pack writer. `geocordon.data.pack` explains the columns."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from shapely.geometry.base import BaseGeometry


class BuildError(Exception):
    """A source could not be fetched, or a pack failed its checks."""


class Spot(NamedTuple):
    """A circle that very likely holds a site."""

    lat: float
    lon: float
    radius_km: float


class Source(NamedTuple):
    id: str
    title: str
    vintage: str
    licence: str
    attribution: str
    tolerance_m: float | None = None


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


@dataclass(slots=True)
class Draft:
    """A pack that has not been written yet."""

    country: str
    sources: list[Source]
    units: list[Unit]
    places: list[Place] = field(default_factory=list)
    postcodes: list[Postcode] = field(default_factory=list)
    complete: bool = False
