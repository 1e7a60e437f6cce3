"""What a builder hands to the pack writer."""

from dataclasses import dataclass, field
from typing import NamedTuple

from geocordon.data.records import Place, Postcode, Unit


class BuildError(Exception):
    """A source could not be fetched, or a pack failed its checks."""


class Source(NamedTuple):
    id: str
    title: str
    vintage: str
    licence: str
    attribution: str
    tolerance_m: float | None = None


@dataclass(slots=True)
class Draft:
    """A pack that has not been written yet."""

    country: str
    sources: list[Source]
    units: list[Unit]
    places: list[Place] = field(default_factory=list)
    postcodes: list[Postcode] = field(default_factory=list)
    complete: bool = False
