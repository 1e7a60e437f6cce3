"""A country's frame: the units that code lists name, and the towns known to lie in them."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

import pycountry
from shapely.geometry.base import BaseGeometry

from geocordon.data.builders.overture import OVERTURE, Named, read_overture
from geocordon.data.builders.records import BuildError, Source
from geocordon.data.builders.towns import Division, Town, read_divisions, read_towns
from geocordon.data.builders.world.knowledge import add_own_names
from geocordon.data.builders.world.names import add_aliases, is_latin, keys_of, name_key, split_kind, variants
from geocordon.data.builders.world.sources import boundary_sets
from geocordon.data.countries import TWINS, english_names
from geocordon.data.records import Unit

# ISO lists these beside the unit that holds them, or they have a pack of their own. As top-level units
# they would take their firms off the list of the region around them.
_NESTED = re.compile(r"NL-BQ\d|PE-LMA|TH-S|FR-6AE|FR-69M|ID-(?:JW|KA|ML|NU|PP|SL|SM)")
_NESTED_KINDS = {"City with county rights"}
_CODES_ARE_WRITTEN = {"AU", "BR", "CA", "CH", "IN", "IT", "MX", "US", "ZA"}
_UNTYPED = {"PL": "city"}  # what a second-level unit is whose name has no type word
_GEONAMES_HAS_NATIONAL_CODES = {"AT", "AU", "BR", "CO", "DK", "ID", "NL", "NO", "PL", "PT", "SE"}


@dataclass(eq=False)
class Entry:
    """A municipality or a smaller place, as a list without points has it."""

    names: list[str]
    holder: str
    municipal: bool = False

    @cached_property
    def keys(self) -> set[str]:
        return set(map(name_key, self.names)) - {""}


@dataclass
class Frame:
    country: str
    units: dict[str, Unit]
    towns: list[Town]
    holders: list[str]  # for each town, the deepest unit known to hold it
    overture: list[Named]
    sources: list[Source] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    listed_towns: dict[int, Entry] = field(default_factory=dict)  # by the town's id

    def add(self, unit: Unit) -> None:
        if self.units.setdefault(unit.code, unit) is not unit:
            raise BuildError(f"{self.country} has two units with the code {unit.code}")

    def path(self, code: str) -> list[str]:
        """Return the codes from the country down to the unit."""
        parent = self.units[code].parent_code
        return [*self.path(parent), code] if parent else [code]

    def region(self, code: str) -> str:
        """Return the level-1 unit that holds a unit; for the country, the country."""
        return self.path(code)[:2][-1]

    def polygon(self, code: str) -> BaseGeometry:
        """Return the unit's polygon, or that of its nearest ancestor with one."""
        return next(found for above in reversed(self.path(code)) if (found := self.units[above].geometry))

    def at_level(self, level: int) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.level == level]

    def child(self, parent: str, *names: str) -> str | None:
        """Return the one child of a unit that has one of these names."""
        keys = set(map(name_key, names))
        found = [unit for unit in self.units.values() if unit.parent_code == parent and keys & keys_of(unit)]
        found = [unit for unit in found if name_key(unit.name) in keys] or found
        return found[0].code if len(found) == 1 else None

    def narrow(self, deeper: Callable[[Town, str], str | None]) -> None:
        """Move each town down to the unit that `deeper` finds for it and its holder, if there is one."""
        for position, (town, holder) in enumerate(zip(self.towns, self.holders, strict=True)):
            if town.divisions and (code := deeper(town, holder)) in self.units and holder in self.path(code):
                self.holders[position] = code

    def sole_holder(
        self, found: Counter[str], totals: Counter[str], names: Iterable[str], code: str = ""
    ) -> str:
        """Return the deepest unit that an area is, or lies in, by its names, its code and the points in it.

        Both counters are by unit, ancestors included. An area that has most of the points of two
        siblings is older than their split, and is neither.
        """
        keys, holder = set(map(name_key, names)), self.country
        for level in (1, 2):
            children = [unit for unit in self.at_level(level) if unit.parent_code == holder]
            counted = sum(found[unit.code] for unit in children)
            taken = [unit.code for unit in children if found[unit.code] > max(0.6 * totals[unit.code], 1)]
            named = [unit.code for unit in children if keys & keys_of(unit)]
            named.sort(key=lambda namesake: -found[namesake])
            coded = [unit.code for unit in children if code in self.units and unit.code in self.path(code)]
            fitting = [
                *(namesake for namesake in named if found[namesake] >= 0.3 * counted or not totals[namesake]),
                *(unit.code for unit in children if found[unit.code] >= max(0.85 * counted, 2)),
                *(claimed for claimed in coded if found[claimed] >= 0.5 * counted),
            ]
            if not fitting or len(taken) > 1:
                break
            holder = fitting[0]
        return holder

    def tally(self, codes: Iterable[str]) -> Counter[str]:
        """Count units together with their ancestors."""
        counts: Counter[str] = Counter()
        for code, count in Counter(codes).items():
            counts.update(dict.fromkeys(self.path(code), count))
        return counts


def read_frame(country: str) -> Frame:
    name, *aliases = english_names(country)
    units = {country: Unit(country, 0, None, name, "country", aliases=aliases)}
    frame = Frame(country, units, read_towns(country), [], [])
    # Overture's licence and a share-alike one each demand the whole pack, so they cannot be mixed.
    if not ((chosen := boundary_sets().get(country)) and "BY-SA" in chosen.source.licence):
        frame.overture = read_overture(country)
        frame.sources.append(OVERTURE)
    divisions = read_divisions(country)
    _add_iso_units(frame)
    if len(frame.units) == 1:
        _add_geonames_level_1(frame, divisions)
    _add_other_names(frame, divisions)
    add_own_names(units)
    codes = {
        division.geonames_code: code
        for division in divisions
        if division.geonames_code and (code := _unit_of(frame, division))
    }
    if chosen and chosen.geonames_level_2:
        codes |= _add_geonames_level_2(frame, divisions, codes)
    for town in frame.towns:
        known = [d.iso_code if d.iso_code in units else codes.get(d.geonames_code) for d in town.divisions]
        frame.holders.append(max(filter(None, [country, *known]), key=lambda code: units[code].level))
    return frame


def _unit_of(frame: Frame, division: Division) -> str | None:
    code = division.iso_code or division.geonames_code
    if code in frame.units:
        return code
    return frame.child(frame.country, division.name) if division.level == 1 else None


def division_code(country: str, division: Division) -> str:
    """Return the code of a second-level unit that GeoNames lists: the national one where it has that."""
    _, region, own = division.geonames_code.split(".")
    return own if country in _GEONAMES_HAS_NATIONAL_CODES else f"{region}.{own}"


@cache
def _iso_entries() -> dict[str, list[Any]]:
    entries = defaultdict(list)
    for entry in sorted(pycountry.subdivisions, key=lambda entry: str(entry.code)):
        entries[entry.country_code].append(entry)
    return entries


def _is_left_out(entry: Any) -> bool:
    is_twin = any(entry.code == twin.code for twin in TWINS.values())
    return is_twin or bool(_NESTED.fullmatch(entry.code)) or entry.type in _NESTED_KINDS


def _add_iso_units(frame: Frame) -> None:
    entries = {entry.code: entry for entry in _iso_entries()[frame.country]}
    kept = {code: entry for code, entry in entries.items() if not _is_left_out(entry)}
    for entry in kept.values():
        parent = entry.parent_code
        while parent and parent not in kept:
            parent = entries[parent].parent_code
        name, kind = split_kind(variants(entry.name)[0])
        kind = kind or split_kind(f"Any {entry.type}")[1] or entry.type.lower()
        unit = Unit(entry.code, 2 if parent else 1, parent or frame.country, name, kind)
        add_aliases(unit, [entry.name])
        if frame.country in _CODES_ARE_WRITTEN and entry.code[3:].isalpha():
            unit.abbreviations.append(entry.code[3:])
        frame.add(unit)


def _add_geonames_level_1(frame: Frame, divisions: list[Division]) -> None:
    top = [division for division in divisions if division.level == 1 and division.geonames_code]
    for division in top if len(top) > 1 else ():
        name, kind = split_kind(division.name)
        frame.add(Unit(division.geonames_code, 1, frame.country, name, kind or "district"))


def _add_geonames_level_2(frame: Frame, divisions: list[Division], codes: dict[str, str]) -> dict[str, str]:
    added = {}
    for division in divisions:
        parent = codes.get(division.geonames_code.rpartition(".")[0])
        if division.level == 2 and parent and parent != frame.country:
            name, kind = split_kind(variants(division.name)[0])
            kind = kind or _UNTYPED.get(frame.country, "district")
            unit = Unit(division_code(frame.country, division), 2, parent, name, kind)
            add_aliases(unit, [division.name, *division.aliases])
            frame.add(unit)
            added[division.geonames_code] = unit.code
    return added


def _add_other_names(frame: Frame, divisions: list[Division]) -> None:
    for division in divisions:
        if unit := frame.units.get(division.iso_code or division.geonames_code):
            add_aliases(unit, [division.name, *division.aliases])
    for named in frame.overture:
        unit = frame.units.get(named.region or "")
        if unit and named.subtype == "region":
            adopt_names(unit, named, rename=True)
    owners = {(unit.parent_code, name_key(unit.name)) for unit in frame.units.values()}
    for unit in frame.units.values():
        # The sources mix up neighbours such as Taipei and New Taipei.
        others = {key for key in keys_of(unit) - {name_key(unit.name)} if (unit.parent_code, key) in owners}
        unit.aliases = [alias for alias in unit.aliases if name_key(alias) not in others]


def adopt_names(unit: Unit, named: Named, rename: bool) -> None:
    """Give a unit Overture's names. With `rename`, the English one becomes its usual name."""
    english = split_kind(next(iter(variants(named.name_en or "")), ""))[0]
    if english and is_latin(english) and (rename or unit.name == f"{english}s"):  # Swedish has the genitive
        unit.aliases.append(unit.name)
        unit.name = english
    add_aliases(unit, [named.name_en, named.name_primary])
    if name_key(named.name_primary) != name_key(unit.name):
        unit.native_name = named.name_primary
