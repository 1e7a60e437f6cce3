"""Applies layers of towns and postcodes, and finds the units that hold their points."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
import shapely

from geocordon.data.folding import distinct, fold
from geocordon.data.geometry import circle_around, metres_between, metres_outside, reach_km
from geocordon.data.records import Place, Postcode, Spot, Unit
from geocordon.data.spelling import spelling_for
from geocordon.gis.gazetteer.imports.layer import Feature, Layer, Parent
from geocordon.gis.gazetteer.imports.naming import latin_and_native
from geocordon.gis.gazetteer.imports.overlaps import METRES_PER_DEGREE, is_near
from geocordon.gis.gazetteer.imports.parents import named_parent
from geocordon.gis.gazetteer.imports.report import Report
from geocordon.gis.gazetteer.imports.tree import Tree

_STRAY_M = 25_000  # a point this far from its stated unit is a wrong one
_SAME_TOWN_M = 10_000
_POSTCODE_KM = 5
_MOST_HOLDERS = 4
_CORE = 0.5  # of a circle's radius, which is generous: where the town itself lies


def apply_places(tree: Tree, layer: Layer, report: Report) -> None:
    places = []
    for feature, unit, point in _located(tree, layer, report):
        name, native = latin_and_native([feature.name, *feature.aliases])
        aliases = distinct([feature.name, *feature.aliases], name, native)
        spot = point and Spot(*point, reach_km(feature.population))
        places.append(Place(name, "town", unit.code, native, aliases, feature.population, spot))
    report.added = add_places(tree, places)
    report.matched = len(places) - report.added


def add_places(tree: Tree, places: Sequence[Place]) -> int:
    """Add those that are new, each in the units that hold it, and return how many. The rest give aliases."""
    known: dict[str, list[Place]] = defaultdict(list)
    for place in tree.places if places else ():
        for name in {fold(place.name), fold(place.native_name), *map(fold, place.aliases)}:
            known[name].append(place)
    new = []
    for place in places:
        same = [other for other in known[fold(place.name)] if _is_same(place, other)]
        for other in same:
            other.aliases += distinct(place.aliases, other.name, other.native_name, *other.aliases)
        if not same:
            new.append(place)
    holders = _holders(tree, [(tree.units[place.unit_code], place.spot) for place in new])
    tree.places += [
        replace(place, unit_code=unit.code) for at, place in enumerate(new) for unit in holders[at]
    ]
    return len(new)


def apply_postcodes(tree: Tree, layer: Layer, report: Report) -> None:
    points: dict[tuple[str, Unit], list[tuple[float, float]]] = defaultdict(list)
    known: dict[str, set[Unit]] = defaultdict(set)
    for row in tree.postcodes:
        known[row.postcode].update(tree.lineage(tree.units[row.unit_code]))
    for feature, unit, point in _located(tree, layer, report):
        code = _stored_form(tree.country, feature.name)
        points[code, unit] += [point[::-1]] if point else []
        report.matched += code in known
        report.added += code not in known
    spots = [
        (unit, circle_around(shapely.multipoints(found), _POSTCODE_KM) if found else None)
        for (_, unit), found in points.items()
    ]
    holders = _holders(tree, spots)
    rows = [(code, unit, spots[at][1]) for at, (code, _) in enumerate(points) for unit in holders[at]]
    for code, unit, spot in sorted(rows, key=lambda row: -row[1].level):
        if unit not in known[code]:
            known[code].update(tree.lineage(unit))
            tree.postcodes.append(Postcode(code, unit.code, spot))


def widen_to_towns(tree: Tree, units: Collection[Unit]) -> None:
    """Widen the tolerance of each unit whose polygon misses a town known to lie in it."""
    rows = Counter((place.name, place.spot) for place in tree.places)
    points: dict[Unit, list[tuple[float, float]]] = defaultdict(list)
    for place in tree.places:
        for unit in tree.lineage(tree.units[place.unit_code]):
            if unit in units and place.spot and rows[place.name, place.spot] == 1:
                points[unit].append((place.spot.lon, place.spot.lat))
    for unit, known in points.items():
        misses = metres_outside(tree.ground(unit), *np.transpose(known))
        needed = math.ceil(misses[misses < _STRAY_M].max(initial=0) / 100) * 100
        if needed > (unit.tolerance_m or 0):
            tree.draw(unit, tree.ground(unit), unit.boundary_origin, unit.boundary_set, needed)


def rehome(tree: Tree, starts: Mapping[Unit, Unit]) -> None:
    """Place afresh the towns and postcodes of each key of `starts`, from its value downwards."""

    def homes(records: Sequence[Place] | Sequence[Postcode]) -> Iterator[list[Unit]]:
        units = [tree.units[record.unit_code] for record in records]
        moved = [at for at, unit in enumerate(units) if unit in starts and records[at].spot]
        found = dict(
            zip(moved, _holders(tree, [(starts[units[at]], records[at].spot) for at in moved]), strict=True)
        )
        for at, unit in enumerate(units):
            heirs = [tree.units[code] for code in unit.successors] if unit in starts else []
            yield found.get(at) or heirs or [unit]

    places = zip(tree.places, homes(tree.places), strict=True)
    moved = (replace(place, unit_code=unit.code) for place, units in places for unit in units)
    tree.places = list({(one.name, one.native_name, one.unit_code, one.spot): one for one in moved}.values())
    postcodes = zip(tree.postcodes, homes(tree.postcodes), strict=True)
    rows = (row._replace(unit_code=unit.code) for row, units in postcodes for unit in units)
    tree.postcodes = list({row[:2]: row for row in rows}.values())


def _located(
    tree: Tree, layer: Layer, report: Report
) -> Iterator[tuple[Feature, Unit, tuple[float, float] | None]]:
    """Yield each feature with the unit that its file names, and its point unless that is far from there."""

    @cache
    def stated(parents: tuple[Parent, ...]) -> Unit:
        return named_parent(tree, parents)[0]

    for feature in tree.tracked(f"Placing {layer.content}", layer.features):
        unit, point = stated(tuple(feature.parents)), None
        if feature.lat is not None and feature.lon is not None:
            near = is_near(tree.ground(unit), shapely.Point(feature.lon, feature.lat), _STRAY_M)
            point = (feature.lat, feature.lon) if near else None
        if not fold(feature.name):
            report.leave_out(feature.chain, "it has no name")
        elif point or unit.level:
            yield feature, unit, point
        else:
            report.leave_out(feature.chain, f"it has no point in {tree.root.name}, and no known unit")


def _stored_form(country: str, typed: str) -> str:
    """Return the part of a postcode that addresses are looked up by: 4906 of L-4906."""
    form, typed = spelling_for(country).postcode, typed.removeprefix(f"{country}-")
    found = form.search(typed) if form else None
    return re.sub(r"\W", "", found[found.lastindex or 0] if found else typed).upper()


def _is_same(one: Place, other: Place) -> bool:
    if not (one.spot and other.spot):
        return one.unit_code == other.unit_code
    return bool(metres_between(one.spot.lon, one.spot.lat, other.spot.lon, other.spot.lat) < _SAME_TOWN_M)


def _holders(tree: Tree, located: Sequence[tuple[Unit, Spot | None]]) -> list[list[Unit]]:
    """Return for each circle the deepest unit sure to hold it, or the few that share it."""
    holders = [[unit] for unit, _ in located]
    waiting: dict[Unit, dict[int, Spot]] = defaultdict(dict)
    for at, (unit, spot) in enumerate(located):
        if spot:
            waiting[unit][at] = spot
    while waiting:
        unit, spots = waiting.popitem()
        if not tree.is_filled(unit, tree.children(unit)):
            continue
        for at, touched in zip(spots, _touched(tree.children(unit), list(spots.values())), strict=True):
            if 0 < len(touched) <= _MOST_HOLDERS:
                holders[at] = touched
            if len(touched) == 1:
                waiting[touched[0]][at] = spots[at]
    return holders


def _touched(units: list[Unit], spots: list[Spot]) -> list[list[Unit]]:
    touched: list[list[Unit]] = [[] for _ in spots]
    lat, lon, radius_km = np.array(spots).T
    points = np.asarray(shapely.points(lon, lat))
    degree_m = METRES_PER_DEGREE * np.cos(np.radians(lat)).clip(0.1)
    for unit in units:
        shapely.prepare(unit.geometry)
        reach = (radius_km * 1000 * _CORE + (unit.tolerance_m or 0)) / degree_m
        west, south, east, north = shapely.bounds(unit.geometry)
        boxed = np.flatnonzero(
            (lon + reach > west) & (lon - reach < east) & (lat + reach > south) & (lat - reach < north)
        )
        for at in boxed[shapely.dwithin(unit.geometry, points[boxed], reach[boxed])]:
            touched[at].append(unit)
    return touched
