"""The records of a country's index, as `building` writes them and `clues.lookup` reads them."""

from typing import NamedTuple

from geocordon.data.naming import Naming as Naming

PLACE = 4  # the rank below level 3: a town, township or village
ABROAD = 5  # the rank of another country's name

Circle = tuple[float, float, float]


class UnitRecord(NamedTuple):
    key: int
    code: str
    level: int
    parent: int  # position of the parent's record; -1 for the country
    name: str
    kind: str
    native_name: str
    prior: float  # the log of its expected share of the country's sites
    depth: int  # the deepest level at or under it
    circle: Circle | None


class Entry(NamedTuple):
    """One thing that a name may mean. A retired unit has an entry for each successor."""

    odds: float  # the unit's prior plus `share`; a name's entries are sorted by it
    region: int  # position of the level-1 unit that holds it
    unit: int
    rank: int  # a level, PLACE or ABROAD
    naming: int
    kind: str
    name: str
    share: float  # the log of its share of the unit's sites; 0 for the unit itself
    former: tuple[int, ...]  # keys of the retired unit and of the retired units above it
    circle: Circle | None


class Prefix:
    """What each kind of key in the store starts with."""

    NAME = "n"  # + romanisation key -> [(folded name, [Entry])]
    WORD = "k"  # + a folded name in Latin letters -> nothing
    POSTCODE = "p"  # + code -> [(unit, circle)]
    POSTCODE_START = "s"  # + the length of the codes + their leading characters -> [unit]
    UNIT = "u"  # + position -> UnitRecord
    WITHIN = "w"  # + unit's position -> keys of the names in it; units' names unlike their keys
    SIZE = "c"  # -> the number of entries
