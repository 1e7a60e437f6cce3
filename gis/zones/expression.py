"""A zone is an immutable expression over units, circles, rings and polygons. The SQL takes its JSON."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, reduce
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, ValidationError

from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import ENGLISH, N_, _, current_language, ngettext
from geocordon.gis.terms import term

MAX_KM = 5_000
MAX_DEPTH = 16
MAX_PARTS = 50_000
MAX_SHAPES = 200  # rings and polygons, each of which is judged on its own
MAX_VERTICES = 500_000

_HEX_DIGITS_A_VERTEX = 32
_MOST_POINTS_DESCRIBED = 12


@dataclass(frozen=True)
class Region:
    key: int
    code: str
    name: str
    type: Literal["region"] = "region"


@dataclass(frozen=True)
class Circle:
    lat: float
    lon: float
    km: float
    name: str = ""  # of the outbreak or town at its centre
    type: Literal["circle"] = "circle"

    def __post_init__(self) -> None:
        check_circle(self.lat, self.lon, self.km)


@dataclass(frozen=True)
class Ring:
    lat: float
    lon: float
    inner_km: float
    outer_km: float
    type: Literal["ring"] = "ring"

    def __post_init__(self) -> None:
        check_circle(self.lat, self.lon, self.inner_km)
        check_circle(self.lat, self.lon, self.outer_km)
        if self.inner_km >= self.outer_km:
            raise GeocordonError(_("a ring's inner radius must be less than its outer radius"))


@dataclass(frozen=True)
class Polygon:
    wkb: str  # hexadecimal, in longitude and latitude
    name: str
    no_data: bool = False  # a plume's file cannot tell for this ground, so sites there are undetermined
    cut_edges: tuple[str, ...] = ()  # the sides of its grid that a plume runs off
    type: Literal["polygon"] = "polygon"

    def __post_init__(self) -> None:
        _check_size(self)


@dataclass(frozen=True)
class Union:
    parts: tuple[Zone, ...]
    name: str = ""
    type: Literal["union"] = "union"

    def __post_init__(self) -> None:
        _check_size(self)


@dataclass(frozen=True)
class Intersection:
    parts: tuple[Zone, ...]
    type: Literal["intersection"] = "intersection"

    def __post_init__(self) -> None:
        _check_size(self)


@dataclass(frozen=True)
class Exclusion:
    zone: Zone
    without: Zone
    type: Literal["exclusion"] = "exclusion"

    def __post_init__(self) -> None:
        _check_size(self)


Zone = Annotated[
    Region | Circle | Ring | Polygon | Union | Intersection | Exclusion, Field(discriminator="type")
]


def union(*zones: Zone) -> Zone:
    plain = (zone.parts if isinstance(zone, Union) and not zone.name else (zone,) for zone in zones)
    distinct = tuple(dict.fromkeys(part for parts in plain for part in parts))
    return distinct[0] if len(distinct) == 1 else Union(distinct)


def parts_of(zone: Zone) -> tuple[Zone, ...]:
    if isinstance(zone, Exclusion):
        return zone.zone, zone.without
    return zone.parts if isinstance(zone, Union | Intersection) else ()


def walk(zone: Zone, depth: int = 1) -> Iterator[tuple[Zone, int]]:
    """Yield the zone and all that it is made of, each with its depth."""
    yield zone, depth
    for part in parts_of(zone):
        yield from walk(part, depth + 1)


def describe(zone: Zone) -> str:
    """Put a zone in words, in the current language."""
    match zone:
        case Region() if current_language() != ENGLISH:
            from geocordon.gis.gazetteer.local_names import local_chain

            return f"{local_chain(zone.name)} [{zone.code}]"
        case Region():
            return f"{zone.name} [{zone.code}]"
        case Circle():
            centre = f"{zone.lat:.9g}, {zone.lon:.9g}"
            centre = _("{name} at {centre}", name=zone.name, centre=centre) if zone.name else centre
            return _("{km:g} km around {name}", km=zone.km, name=centre)
        case Ring():
            return _(
                "{inner_km:g} to {outer_km:g} km from {lat:.9g}, {lon:.9g}",
                inner_km=zone.inner_km,
                outer_km=zone.outer_km,
                lat=zone.lat,
                lon=zone.lon,
            )
        case Polygon() if zone.cut_edges:
            sides = _(" and ").join(map(term, zone.cut_edges))
            return _("{name}, which runs off the grid to the {sides}", name=zone.name, sides=sides)
        case Polygon():
            return zone.name
        case Union():
            parts = "; ".join(_describe_parts(zone.parts))
            return f"{zone.name}: {parts}" if zone.name else parts
        case Intersection():
            return reduce(
                lambda one, other: _("{one} within {other}", one=one, other=other),
                map(_describe_part, zone.parts),
            )
        case Exclusion():
            return _(
                "{one} except {other}", one=_describe_part(zone.zone), other=_describe_part(zone.without)
            )


def to_json(zone: Zone) -> str:
    return _adapter().dump_json(zone).decode()


def from_json(text: str) -> Zone:
    try:
        return _adapter().validate_json(text)
    except ValidationError as error:
        raise GeocordonError(_("not a zone: {error}", error=first_fault(error))) from None


def first_fault(error: ValidationError) -> str:
    """Return what is wrong with a document, and where, counting a list's items from 1."""
    fault = error.errors()[0]
    place = " ".join(str(step + 1) if isinstance(step, int) else step for step in fault["loc"])
    message = _("there is no such setting") if fault["type"] == "extra_forbidden" else fault["msg"]
    return f"{place}: {message}" if place else message


@cache
def _adapter() -> TypeAdapter[Zone]:
    return TypeAdapter(Zone)


def _describe_parts(parts: tuple[Zone, ...]) -> list[str]:
    """Name every part but the circles of a table, which each listed row names."""
    points = [part for part in parts if isinstance(part, Circle) and part.name]
    if len(points) <= _MOST_POINTS_DESCRIBED:
        return list(map(_describe_part, parts))
    others = [_describe_part(part) for part in parts if not (isinstance(part, Circle) and part.name)]
    radii = Counter(point.km for point in points)
    return others + [
        ngettext("{km:g} km around {count:,} point", "{km:g} km around {count:,} points", count, km=km)
        for km, count in radii.items()
    ]


def _describe_part(zone: Zone) -> str:
    return f"({describe(zone)})" if parts_of(zone) else describe(zone)


def check_circle(lat: float, lon: float, km: float) -> None:
    if not -90 <= lat <= 90:
        raise GeocordonError(
            _("latitude {lat:g} is not between -90 and 90; the latitude comes first", lat=lat)
        )
    if not -180 <= lon <= 180:
        raise GeocordonError(_("longitude {lon:g} is not between -180 and 180", lon=lon))
    if not 0 < km <= MAX_KM:
        raise GeocordonError(
            _("a radius must be above 0 and at most {max_km:,} km, not {km:g}", max_km=MAX_KM, km=km)
        )


def _check_size(zone: Zone) -> None:
    if isinstance(zone, Union | Intersection) and not zone.parts:
        raise GeocordonError(_("a zone needs at least one part"))
    shapes = vertices = 0
    for parts, (part, depth) in enumerate(walk(zone), 1):
        shapes += isinstance(part, Ring | Polygon)
        vertices += len(part.wkb) // _HEX_DIGITS_A_VERTEX if isinstance(part, Polygon) else 0
        for count, limit, what in (
            (depth, MAX_DEPTH, N_("levels of nesting")),
            (parts, MAX_PARTS, N_("parts")),
            (shapes, MAX_SHAPES, N_("rings and polygons")),
            (vertices, MAX_VERTICES, N_("vertices")),
        ):
            if count > limit:
                raise GeocordonError(_("a zone may have at most {limit:,} {what}", limit=limit, what=_(what)))
