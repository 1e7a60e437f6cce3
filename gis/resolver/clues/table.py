"""Clues: each says that some words of an address speak for a unit."""

from dataclasses import dataclass

from geocordon.gis.resolver.arrays import Array, Table


@dataclass
class Clues(Table):
    row: Array
    start: Array  # its words
    end: Array
    first: Array  # the same, with their type words
    last: Array
    unit: Array
    rank: Array
    slot: Array  # a chain takes one clue for each slot
    source: Array  # a name's entry, or a postcode's number
    label: Array  # equal for clues that repeat a name
    text: Array  # the hash of its words
    weight: Array
    is_typed: Array  # it has a type word that fits
    is_misspelt: Array
    is_mended: Array  # of typos
    is_former: Array  # it names a retired unit, or one that its own was moved out of
    is_plain: Array  # its words are surely meant as a name or a postcode, and as this one
    is_field: Array  # no other words stand in its field
    is_town: Array  # its field is exactly the name of a unit, a municipality or a city
    areas_after: Array  # how many the tagger finds later in the address
    is_exact: Array  # it puts the site in its unit, where a town's name may be used beyond the town
    whole: Array  # clues of the same words share this number when they are parts of one thing; else -1
    circle: Array
