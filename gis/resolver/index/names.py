"""Every name that a country's addresses may use, with what it stands for."""

from collections.abc import Iterator
from math import log
from typing import NamedTuple

from geocordon.data.countries import NAMES, TWINS, english_names, three_letter_code, unspaced_names
from geocordon.data.folding import fold
from geocordon.data.naming import Naming, names_of
from geocordon.data.spelling import Spelling
from geocordon.gis.resolver.index.priors import log_shares, log_still_written
from geocordon.gis.resolver.index.tables import ABROAD, PLACE
from geocordon.gis.resolver.index.tree import NO_CIRCLE, Circle, Row, Tree, circle_of, grouped

_RETIRED = -1.0  # most addresses have caught up with a change
_NAME_LIVES_ON = -1.0  # Taipei is now far likelier the city than the former county
_FEWEST_PLACES = 15  # that a unit has, however few the gazetteer knows


class Meaning(NamedTuple):
    """`tables.Entries` explains the fields."""

    names: dict[str, int]  # each folded name, with its Naming
    label: str
    kind: str
    unit: int
    rank: int
    share: float = 0
    former: int = -1
    circle: Circle = NO_CIRCLE
    population: int = 0
    is_seat: bool = False


def all_meanings(tree: Tree, places: list[Row], spelling: Spelling) -> list[Meaning]:
    meanings = [
        *_units(tree, spelling),
        *_retired_units(tree, spelling),
        *_former_parents(tree, spelling),
        *_places(tree, places, spelling),
    ]
    if tree.country:
        _drop_borrowed_names(meanings, tree)
        meanings += _other_countries(tree.country)
    return meanings


def _label(row: Row) -> tuple[str, str]:
    return row["name"], (row["kind"] or "").rpartition(" ")[2]  # an autonomous city is a city


def _units(tree: Tree, spelling: Spelling) -> Iterator[Meaning]:
    for position, unit in enumerate(tree.rows):
        names = names_of(unit, spelling, is_unit=True)
        if not position and tree.country:
            names |= dict.fromkeys(map(fold, english_names(tree.country)), Naming.NAME)
            names |= dict.fromkeys(unspaced_names(tree.country), Naming.NAME)
            names[fold(three_letter_code(tree.country))] = Naming.ABBREVIATION
        yield Meaning(names, *_label(unit), position, unit["level"])


def _retired_units(tree: Tree, spelling: Spelling) -> Iterator[Meaning]:
    peers = grouped((code, unit["level"]) for unit in tree.retired for code in unit["successors"])
    regions = {unit["name"] for unit in tree.rows if unit["level"] == 1}
    for former, unit in enumerate(tree.retired):
        successors = [tree.positions[code] for code in unit["successors"] if code in tree.positions]
        names = names_of(unit, spelling, is_unit=True)
        has_heir = any(tree.rows[successor]["name"] == unit["name"] for successor in successors)
        for successor in successors:
            share = _RETIRED - log(1 + peers[tree.rows[successor]["code"]].count(unit["level"]))
            if has_heir:
                share += log_still_written(unit["retired"])
            elif unit["level"] == 1 and unit["name"] in regions:
                share += _NAME_LIVES_ON
            yield Meaning(
                dict(names), *_label(unit), successor, unit["level"], share, former, circle_of(unit)
            )


def _former_parents(tree: Tree, spelling: Spelling) -> Iterator[Meaning]:
    moves = {
        (tree.positions[code], parent): unit["retired"]
        for unit in tree.retired
        for code in unit["successors"]
        if code in tree.positions
        for parent in tree.paths[tree.positions.get(unit["parent_code"], 0)]
        if parent not in tree.paths[tree.positions[code]]
    }
    for (successor, parent), moved in moves.items():
        row = tree.rows[parent]
        names = dict.fromkeys(names_of(row, spelling, is_unit=False), Naming.FORMER_PARENT)
        yield Meaning(names, *_label(row), successor, row["level"], log_still_written(moved))


def _places(tree: Tree, places: list[Row], spelling: Spelling) -> Iterator[Meaning]:
    for (code, kind), group in grouped(((row["unit_code"], row["kind"]), row) for row in places).items():
        if (unit := tree.positions.get(code)) is None:
            continue
        populations = [place["population"] or 0 for place in group]
        shares = log_shares(populations, tree.populations[unit], _FEWEST_PLACES)
        namesakes = {fold(tree.rows[above]["name"]): above for above in tree.paths[unit][:-1]}
        for place, population, share in zip(group, populations, shares, strict=True):
            # The seat of a region bears its name, but writing the region does not put a site in the seat.
            holder = namesakes.get(fold(place["name"]), unit)
            share = 0 if kind in spelling.grouping_kinds else share
            share += tree.priors[unit] - tree.priors[holder] + log(place["share"] or 1)
            is_seat = tree.rows[holder]["level"] < 2 and place["name"] == tree.rows[holder]["name"]
            names = names_of(place, spelling, is_unit=False)
            yield Meaning(
                names, *_label(place), holder, PLACE, share, -1, circle_of(place), population, is_seat
            )


def _other_countries(country: str) -> Iterator[Meaning]:
    for code in sorted(NAMES.keys() - {country}):
        names = dict.fromkeys(map(fold, english_names(code)), Naming.NAME)
        if code in TWINS and TWINS[code].parent == country:
            names[code.lower()] = Naming.ABBREVIATION
        yield Meaning(names, code, "", 0, ABROAD)


def _drop_borrowed_names(meanings: list[Meaning], tree: Tree) -> None:
    """Drop an alias that is the name of another region, as gazetteers give Taipei to its suburbs."""
    regions = {fold(unit["name"]): position for position, unit in enumerate(tree.rows) if unit["level"] == 1}
    for meaning in meanings:
        region = tree.paths[meaning.unit][:2][-1]
        for name in [name for name, naming in meaning.names.items() if naming == Naming.ALIAS]:
            is_anothers = regions.get(name.removesuffix("city"), region) != region
            if is_anothers and (meaning.rank > 1 or name not in regions):
                del meaning.names[name]
