"""Every name that a country's addresses may use, with what it stands for."""

from collections.abc import Iterator
from math import log
from typing import Any

from geocordon.data.countries import NAMES, TWINS, english_names, three_letter_code
from geocordon.data.folding import fold
from geocordon.data.naming import names_of
from geocordon.data.pack import unit_key
from geocordon.data.spelling import Spelling
from geocordon.gis.resolver.index.entries import ABROAD, PLACE, Entry, Naming
from geocordon.gis.resolver.index.priors import log_shares, log_still_written
from geocordon.gis.resolver.index.tree import Row, Tree, grouped

Named = tuple[str, tuple[Any, ...]]  # a folded name and its Entry, as the plain tuple that marshal needs
_RETIRED = -1.0  # most addresses have caught up with a change
_NAME_LIVES_ON = -1.0  # Taipei is now far likelier the city than the former county
_FEWEST_PLACES = 15  # that a unit has, however few the gazetteer knows


def all_names(tree: Tree, retired: list[Row], places: list[Row], spelling: Spelling) -> list[Named]:
    named = [
        *_unit_entries(tree, spelling),
        *_retired_entries(tree, retired, spelling),
        *_former_parent_entries(tree, retired, spelling),
        *_place_entries(tree, places, spelling),
        *_country_entries(tree.country),
    ]
    return list(_without_borrowed_names(named, tree))


def _each_name(names: dict[str, int], entry: Entry) -> Iterator[Named]:
    before, after = entry[:4], entry[5:]
    for name, naming in names.items():
        yield name, (*before, naming, *after)


def _unit_entries(tree: Tree, spelling: Spelling) -> Iterator[Named]:
    for position, unit in enumerate(tree.rows):
        names = names_of(unit, spelling, is_unit=True)
        if not position and tree.country:
            names |= dict.fromkeys(map(fold, english_names(tree.country)), Naming.NAME)
            names[fold(three_letter_code(tree.country))] = Naming.ABBREVIATION
        yield from _each_name(names, tree.entry(position, unit["level"], unit))


def _retired_entries(tree: Tree, retired: list[Row], spelling: Spelling) -> Iterator[Named]:
    by_code = {unit["code"]: unit for unit in retired}
    peers = dict(grouped((code, unit["level"]) for unit in retired for code in unit["successors"]))
    regions = {record.name for record in tree.records if record.level == 1}
    for unit in retired:
        former, above = [], unit
        while above:
            former.append(unit_key(tree.country, above["code"]))
            above = by_code.get(above["parent_code"], {})
        successors = [tree.positions[code] for code in unit["successors"] if code in tree.positions]
        names = names_of(unit, spelling, is_unit=True)
        heirs = [successor for successor in successors if tree.records[successor].name == unit["name"]]
        for successor in successors:
            share = _RETIRED - log(1 + peers[tree.records[successor].code].count(unit["level"]))
            if heirs:
                share += log_still_written(unit["retired"])
            elif unit["level"] == 1 and unit["name"] in regions:
                share += _NAME_LIVES_ON
            yield from _each_name(names, tree.entry(successor, unit["level"], unit, share, tuple(former)))


def _former_parent_entries(tree: Tree, retired: list[Row], spelling: Spelling) -> Iterator[Named]:
    moves = {
        (tree.positions[code], parent): unit["retired"]
        for unit in retired
        for code in unit["successors"]
        if code in tree.positions
        for parent in tree.paths[tree.positions.get(unit["parent_code"], 0)]
        if parent not in tree.paths[tree.positions[code]]
    }
    for (successor, parent), moved in moves.items():
        row = tree.rows[parent]
        names = dict.fromkeys(names_of(row, spelling, is_unit=False), Naming.FORMER_PARENT)
        yield from _each_name(names, tree.entry(successor, row["level"], row, log_still_written(moved)))


def _place_entries(tree: Tree, places: list[Row], spelling: Spelling) -> Iterator[Named]:
    for (code, kind), group in grouped(((place["unit_code"], place["kind"]), place) for place in places):
        if (unit := tree.positions.get(code)) is None:
            continue
        shares = log_shares(
            [place["population"] or 0 for place in group], tree.populations[unit], _FEWEST_PLACES
        )
        namesakes = {fold(tree.records[above].name): above for above in tree.paths[unit][:-1]}
        for place, share in zip(group, shares, strict=True):
            names = names_of(place, spelling, is_unit=False)
            # The seat of a region bears its name, but writing the region does not put a site in the seat.
            holder = namesakes.get(fold(place["name"]), unit)
            share = 0 if kind in spelling.grouping_kinds else share
            share += tree.records[unit].prior - tree.records[holder].prior
            yield from _each_name(names, tree.entry(holder, PLACE, place, share))


def _country_entries(country: str) -> Iterator[Named]:
    for code in NAMES if country else ():
        names = dict.fromkeys(map(fold, english_names(code)), Naming.NAME)
        if code in TWINS and TWINS[code].parent == country:
            names[code.lower()] = Naming.ABBREVIATION
        if code != country:
            yield from _each_name(names, Entry(0, 0, 0, ABROAD, 0, "", code, 0, (), None))


def _without_borrowed_names(named: list[Named], tree: Tree) -> Iterator[Named]:
    """Drop an alias that is the name of another region, as gazetteers give Taipei to its suburbs."""
    regions = {
        fold(record.name): position for position, record in enumerate(tree.records) if record.level == 1
    }
    for name, entry in named:
        _, region, _, rank, naming, *_ = entry
        is_borrowed = regions.get(name.removesuffix("city"), region) != region and (
            rank > 1 or name not in regions
        )
        if not (is_borrowed and naming == Naming.ALIAS and tree.country):
            yield name, entry
