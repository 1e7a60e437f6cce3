"""What any imported file is read into."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from shapely.geometry.base import BaseGeometry

DEEPEST = 3


@dataclass(frozen=True)
class Options:
    """What a file does not say for itself."""

    level: int | None = None
    name_columns: tuple[str, ...] = ()  # the name, then other names
    code_column: str | None = None
    parent_columns: tuple[str, ...] = ()  # from the top down
    layer: str | None = None
    crs: str | None = None
    encoding: str | None = None
    tolerance_m: float | None = None
    vintage: str | None = None
    licence: str | None = None
    add: bool = False  # what matches nothing becomes a unit even where the gazetteer has others


class Parent(NamedTuple):
    level: int
    name: str
    code: str


@dataclass(slots=True, eq=False)
class Feature:
    """A unit, a town or a postcode as a file has it."""

    name: str
    aliases: list[str] = field(default_factory=list)
    code: str = ""
    kind: str = ""
    parents: list[Parent] = field(default_factory=list)  # from the top down
    geometry: BaseGeometry | None = None
    lat: float | None = None
    lon: float | None = None
    population: int | None = None

    @property
    def chain(self) -> str:
        return ", ".join([self.name or self.code, *(parent.name for parent in reversed(self.parents))])


@dataclass
class Layer:
    title: str
    content: str  # boundaries, names (units without polygons), places or postcodes
    level: int | None  # as the file numbers it, which may not be as the gazetteer does
    features: list[Feature]
    vintage: str = ""
    licence: str = ""
    attribution: str = ""
    tolerance_m: float | None = None
    level_is_fixed: bool = False  # by the user
    tolerance_is_fixed: bool = False
    add: bool = False
    imported_on: date = field(default_factory=date.today)
    number: int = 0  # given when it is stored

    @property
    def source_id(self) -> str:
        return f"import-{self.number}"
