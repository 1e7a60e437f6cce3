"""Lists of names by unit: GeoNames' divisions, and Overture's or a country's own municipalities."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from geocordon.data.builders.overture import Named
from geocordon.data.builders.towns import read_divisions
from geocordon.data.builders.world.frame import Entry, Frame
from geocordon.data.builders.world.names import is_latin, keys_of, name_key, split_kind, variants
from geocordon.data.builders.world.sources import municipal_lists
from geocordon.data.geometry import metres_outside

Listed = dict[str, set[str]]
"""Codes of units by the key of a name."""

_NEARER_M = 1500  # than its namesake, for a point to be sure of an entry
_SAME_LEVEL = 0.35  # Overture's counties are the pack's level 2 where their counts differ by less


class Sighting(NamedTuple):
    """A name with a point."""

    names: tuple[str, ...]
    lon: float
    lat: float
    region: str
    error_m: float


def listed_names(frame: Frame, entries: list[Entry]) -> Listed:
    listed = defaultdict(set)
    for unit in frame.at_level(2):
        for key in keys_of(unit):
            listed[key].add(unit.code)
    divisions = read_divisions(frame.country)
    regions = {
        d.geonames_code: d.iso_code for d in divisions if d.geonames_code and d.iso_code in frame.units
    }
    for division in divisions:
        if region := regions.get(division.geonames_code.rpartition(".")[0]):
            for name in (division.name, *division.aliases):
                listed[name_key(name)].add(region)
    for entry in entries:
        for key in entry.keys:
            listed[key].add(entry.holder)
    listed.pop("", None)
    return listed


def read_entries(frame: Frame, located: Iterable[tuple[str, str]]) -> list[Entry]:
    """Return the country's own list, or else Overture's, under the units that the frame has so far.

    `located` has names of places with the unit that each is in, which tells namesake counties apart.
    """
    if frame.entries:
        return frame.entries
    listing = municipal_lists().get(frame.country)
    subtype, level = (listing.overture, listing.level) if listing else ("", None)
    by_id = {named.id: named for named in frame.overture}
    counties = _counties(frame, by_id, located)
    municipalities = defaultdict(list)
    for unit in frame.at_level(level) if level else ():
        for key in keys_of(unit):
            municipalities[unit.parent_code, key].append(unit.code)

    @cache
    def entry(named: Named) -> Entry:
        parent = by_id.get(named.parent_id or "")
        if parent is None or named.subtype == "region":
            return Entry([], named.region if named.region in frame.units else frame.country)
        above = entry(parent).holder
        if subtype == "any" and parent.subtype == "locality":  # it may be a union named after one member
            above = next(code for code in reversed(frame.path(above)) if frame.units[code].level != level)
        found = Entry(_names(named), counties.get(named.id, above))
        found.municipal = named.subtype == subtype and parent.subtype != subtype
        if named.id not in counties and (found.municipal or subtype == "any"):
            same = {code for key in found.keys for code in municipalities.get((above, key), ())}
            found.holder = same.pop() if len(same) == 1 else above
        return found

    return [entry(named) for named in frame.overture if named.subtype not in ("country", "region")]


def label_towns(frame: Frame, entries: list[Entry]) -> None:
    """Give a town without a district the one that lists it, where neither has a namesake in the region."""
    districts = defaultdict(set)
    for entry in entries:
        for key in entry.keys if frame.units[entry.holder].level > 1 else ():
            districts[frame.region(entry.holder), key].add(entry.holder)
    towns = [
        (frame.region(code), name_key(town.name))
        for town, code in zip(frame.towns, frame.holders, strict=True)
    ]
    counts = Counter(towns)
    for position, town in enumerate(towns):
        if frame.holders[position] == town[0] and counts[town] == 1 and len(districts[town]) == 1:
            frame.holders[position] = min(districts[town])


def _names(named: Named) -> list[str]:
    written = [name for name in (named.name_primary, named.name_en) if name]
    names = [part for name in written for part in variants(name.replace(" - ", "/"))]
    return sorted((split_kind(name)[0] for name in names), key=lambda name: not is_latin(name))


def _counties(frame: Frame, by_id: dict[str, Named], located: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Return the level-2 unit that each of Overture's counties is, by its name and the places in it."""
    counties, units = [named for named in frame.overture if named.subtype == "county"], frame.at_level(2)
    if abs(len(counties) - len(units)) > _SAME_LEVEL * len(units):
        return {}
    namesakes, seen = defaultdict(set), defaultdict(set)
    for unit in units:
        for key in keys_of(unit):
            namesakes[unit.parent_code, key].add(unit.code)
            namesakes[None, key].add(unit.code)
    for name, code in located:
        if len(path := frame.path(code)) > 2:
            seen[path[1], name_key(name)].add(path[2])
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for named in frame.overture:
        county: Named | None = named
        while county and county.subtype != "county":
            county = by_id.get(county.parent_id or "")
        if county and county is not named:
            votes[county.id].update(seen.get((named.region or "", name_key(named.name_primary)), ()))
    fits = []
    for county in counties:
        cast = votes[county.id]
        keys = {name_key(name) for name in _names(county)}
        same = {code for key in keys for code in namesakes.get((county.region, key), ())}
        if (
            not same
            and len(anywhere := {code for key in keys for code in namesakes.get((None, key), ())}) == 1
        ):
            fits.append((0.5, county.id, anywhere.pop()))  # a district in two regions
        fits += [(1 + cast[code] / (cast.total() + 1), county.id, code) for code in same]
        fits += [
            (n / cast.total(), county.id, code) for code, n in cast.items() if n > max(0.6 * cast.total(), 1)
        ]
    joined: dict[str, str] = {}
    taken = set()
    for _, county_id, code in sorted(fits, reverse=True):
        if county_id not in joined and code not in taken:
            joined[county_id] = code
            taken.add(code)
    return joined


def find_entries(frame: Frame, entries: list[Entry], sightings: Sequence[Sighting]) -> list[Entry | None]:
    """Return, for each sighting, the entry of its name whose unit lies at its point, if only one does."""
    by_key = defaultdict(list)
    for entry in entries:
        for key in entry.keys if frame.units[entry.holder].level > 1 else ():
            by_key[frame.region(entry.holder), key].append(entry)
            by_key[frame.country, key].append(entry)
    claims = defaultdict(list)
    for position, sighting in enumerate(sightings):
        keys = [(sighting.region, name_key(name)) for name in sighting.names]
        for entry in next((by_key[key] for key in keys if key in by_key), ()):
            claims[entry.holder].append((position, entry))
    near: list[list[tuple[float, Entry]]] = [[] for _ in sightings]
    for code, claimed in claims.items():
        lon, lat = np.transpose([sightings[position][1:3] for position, _ in claimed])
        for (position, entry), metres in zip(
            claimed, metres_outside(frame.polygon(code), lon, lat), strict=True
        ):
            if metres <= sightings[position].error_m:
                near[position].append((metres, entry))
    return [_nearest(frame, found) for found in near]


def _nearest(frame: Frame, found: list[tuple[float, Entry]]) -> Entry | None:
    least = min((metres for metres, _ in found), default=0)
    close = [entry for metres, entry in found if metres < least + _NEARER_M]
    close = [entry for entry in close if entry.municipal] or close
    deepest = max(close, key=lambda entry: frame.units[entry.holder].level, default=None)
    return deepest if deepest and all(entry.holder in frame.path(deepest.holder) for entry in close) else None
