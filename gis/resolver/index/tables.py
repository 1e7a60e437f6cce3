"""The tables of a country's index."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from geocordon.data.spelling import Spelling, spelling_for
from geocordon.gis.resolver.arrays import Array, Table, Texts, objects

# An entry's rank is its unit's level, or one of these.
PLACE = 4  # a town, village or estate
ABROAD = 5  # another country
POSTCODE = 6


@dataclass
class Units(Table):
    """Today's units. The country comes first, and each unit is followed by all that lie in it."""

    key: Array
    level: Array
    parent: Array  # -1 for the country
    end: Array  # the position after the last unit that lies in it
    path: Array  # a column for each level, with the unit or the one that holds it; -1 for none
    prior: Array  # the log of its expected share of the country's sites
    depth: Array  # the deepest level at or under it
    circle: Array  # columns for latitude, longitude and radius; not a number when unknown
    former: Array  # the retired unit that wholly holds it, or -1

    def holds(self, outer: Array, inner: Array) -> Array:
        return (outer <= inner) & (inner < self.end[outer])

    def shared(self, one: Array, other: Array) -> Array:
        """Return the deepest unit that holds both."""
        paths = self.path[one]
        return np.where(paths == self.path[other], paths, 0).max(axis=1, initial=0)


@dataclass
class Entries(Table):
    """What each name may mean. A retired unit has an entry for each successor."""

    name: Array
    label: Array  # the name as it is shown
    unit: Array
    rank: Array
    naming: Array
    kind: Array
    share: Array  # the log of its share of the unit's sites; 0 for the unit itself
    former: Array  # the retired unit that it names, or -1
    circle: Array
    population: Array
    is_seat: Array  # a town that bears its region's name
    order: Array  # how many entries of the same name are likelier
    namesakes: Array  # in how many other regions a unit's name is used; for a place, by how many others
    whole: Array  # entries that are parts of one thing, across a border, share this number; else -1


@dataclass
class Names:
    """Folded names in the order of their hashes. Romanisations of one name share a key."""

    hashes: Array
    texts: Texts
    keys: Array
    key_hashes: Array  # sorted
    key_bounds: Array  # of each key's entries, which come likeliest first


@dataclass
class NearNames:
    """The forms that misspellings are compared with."""

    sketches: Array  # sorted; each has a hash in its high bits, and its form's position in the low ones
    forms: Texts
    keys: Array


@dataclass
class Holders(Table):
    """The units that hold each postcode, and the units above those."""

    code: Array
    unit: Array
    steps: Array  # by how many levels it lies above the nearest of the code's own units
    share: Array  # the log of its share of the code's sites
    circle: Array
    is_part: Array  # the code has other units of its own


@dataclass
class Postcodes:
    hashes: Array  # sorted; of whole codes, and of their starts with a question mark for each other character
    texts: Texts
    bounds: Array  # of each code's holders
    holders: Holders


@dataclass(eq=False)
class Index:
    country: str
    is_complete: bool  # it has every municipality
    units: Units
    unit_texts: list[list[str]]  # the units' names, codes and native names
    retired: list[tuple[int, ...]]  # keys of each retired unit and of the retired units above it
    entries: Entries
    labels: Texts
    kinds: list[str]
    names: Names
    near_names: NearNames
    postcodes: Postcodes

    @cached_property
    def spelling(self) -> Spelling:
        return spelling_for(self.country)

    @cached_property
    def unit_columns(self) -> Array:
        """Each unit's name, code and native name. A last row, of empty texts, stands for no unit."""
        return np.column_stack([objects([*texts, ""]) for texts in self.unit_texts])

    def unit_name(self, unit: int) -> str:
        return self.unit_texts[0][unit]

    def chain(self, unit: int) -> str:
        """Return a unit's name and those above it: Laoshan, Qingdao, Shandong, China."""
        if unit not in self._chains:
            self._chains[unit] = f"{self.unit_name(unit)}, {self.chain(int(self.units.parent[unit]))}"
        return self._chains[unit]

    def top_ranks(self, keys: Array) -> Array:
        """Return the rank of each key's likeliest entry."""
        return self.entries.rank.take(self.names.key_bounds[keys], mode="clip")

    def postcodes_in(self, unit: int) -> list[str]:
        if unit not in self._postcodes_in:
            holders = self.postcodes.holders
            self._postcodes_in[unit] = self.postcodes.texts[holders.code[holders.unit == unit]]
        return self._postcodes_in[unit]

    def is_kind(self, *kinds: str) -> Array:
        """Mark these among the index's kinds."""
        return np.array([kind in kinds for kind in self.kinds])

    @cached_property
    def _chains(self) -> dict[int, str]:
        return {0: self.unit_name(0)}

    @cached_property
    def _postcodes_in(self) -> dict[int, list[str]]:
        return {}
