"""Land that lies under two regions: a district that straddles them, or a unit that no polygon shows."""

from collections.abc import Callable
from dataclasses import replace

import shapely

from geocordon.data.builders.records import Draft
from geocordon.data.builders.tables import read_rows
from geocordon.data.builders.world.frame import Frame
from geocordon.data.builders.world.locator import disc
from geocordon.data.builders.world.names import keys_of, name_key
from geocordon.data.builders.world.neighbours import km_from
from geocordon.data.builders.world.outlines import Outline
from geocordon.data.builders.world.pieces import on_grid
from geocordon.data.builders.world.sources import HERE
from geocordon.data.geometry import merge, reach_km
from geocordon.data.records import Place, Postcode, Spot, Unit

_OUTLINE_DEGREES = 0.05
_NAMED_SHARE = 0.1  # of the sites that give only a straddling district, in its lesser region

Holds = Callable[[str, Spot | None], bool]
"""Tells whether a row, by its unit and its circle, may belong elsewhere too."""


def move_to_main_regions(frame: Frame) -> None:
    for row in read_rows(HERE / "straddling.tsv"):
        if row["country"] == frame.country:
            frame.units[row["unit"]].parent_code = row["region"]


def share_straddling_districts(frame: Frame, outlines: list[Outline], draft: Draft) -> None:
    """Put a district's far part, its places and its name in the other regions that it reaches."""
    for row in read_rows(HERE / "straddling.tsv"):
        for code in row["also_in"].split() if row["country"] == frame.country else ():
            district, region = frame.units[row["unit"]], frame.units[code]
            drawn = merge(outline.geometry for outline in outlines if outline.holder == code)
            land = drawn.buffer(_OUTLINE_DEGREES)
            region.geometry = on_grid(merge([frame.polygon(code), land & frame.polygon(district.code)]))
            _also_in(draft, code, _lies_on(district, land))
            draft.places.append(
                Place(district.name, district.kind, code, spot=district.spot, share=_NAMED_SHARE)
            )


def _lies_on(district: Unit, land: shapely.Geometry) -> Holds:
    return lambda code, spot: (
        code == district.code and (spot is None or bool(shapely.intersects_xy(land, spot.lon, spot.lat)))
    )


def share_with_undrawn_units(frame: Frame, draft: Draft) -> None:
    """Add a unit that has no polygon to the places round it, which the sources leave in the unit it left."""
    circles = {
        row["code"]: Spot(*map(float, row["circle"].split())) for row in read_rows(HERE / "undrawn.tsv")
    }
    for unit in frame.units.values():
        if unit.geometry is not None or not unit.level:
            continue
        if circle := circles.get(unit.code):
            hull = shapely.MultiPoint(
                disc(circle.lon, circle.lat, 1.15 * circle.radius_km)[:, :2]
            ).convex_hull
            unit.geometry, unit.boundary_origin = on_grid(hull), "predecessors"
            unit.boundary_set = frame.units[frame.country].boundary_set
        if reaches := [circle] if circle else _reaches(frame, unit):
            _also_in(draft, unit.code, _lies_round(frame, unit, reaches))


def _reaches(frame: Frame, unit: Unit) -> list[Spot]:
    keys = keys_of(unit)
    return [
        Spot(town.lat, town.lon, reach_km(town.population))
        for town, holder in zip(frame.towns, frame.holders, strict=True)
        if holder == unit.code or (name_key(town.name) in keys and unit.parent_code in frame.path(holder))
    ]


def _lies_round(frame: Frame, unit: Unit, reaches: list[Spot]) -> Holds:
    points, radii = [(spot.lon, spot.lat) for spot in reaches], [spot.radius_km for spot in reaches]
    related = {code for code in frame.units if code in frame.path(unit.code) or unit.code in frame.path(code)}
    # Another unit without a polygon has its places by their labels, not by a stale polygon.
    related |= {code for code, other in frame.units.items() if other.geometry is None}

    def holds(code: str, spot: Spot | None) -> bool:
        if spot is None or code in related or abs(spot.lat - points[0][1]) > 2:
            return False
        return bool((km_from((spot.lon, spot.lat), points) <= radii).any())

    return holds


def _also_in(draft: Draft, code: str, holds: Holds) -> None:
    """Give the unit half of each row that it may hold, unless it has a part of that place already."""
    there = {(place.name, place.spot) for place in draft.places if place.unit_code == code}
    added: dict[tuple[str, Spot | None], Place] = {}
    for place in draft.places[:]:
        if holds(place.unit_code, place.spot) and (key := (place.name, place.spot)) not in there:
            place.share, place.population = (place.share or 1) / 2, place.population and place.population // 2
            if other := added.get(key):
                other.share = (other.share or 0) + place.share
            else:
                added[key] = replace(place, unit_code=code)
    draft.places += added.values()
    served = {row.postcode for row in draft.postcodes if row.unit_code == code}
    halves: dict[str, Postcode] = {}
    for position, row in enumerate(draft.postcodes):
        if row.postcode not in served and holds(row.unit_code, row.spot):
            half = (row.share or 1) / 2
            draft.postcodes[position] = row._replace(share=half)
            before = halves[row.postcode].share if row.postcode in halves else 0
            halves[row.postcode] = row._replace(unit_code=code, share=half + (before or 0))
    draft.postcodes += halves.values()
