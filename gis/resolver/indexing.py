"""Deriving a country's index from its gazetteer."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from math import log
from typing import Any

from geocordon.data.countries import NAMES, TWINS, english_names, three_letter_code
from geocordon.data.folding import fold
from geocordon.data.pack import Pack, unit_key
from geocordon.data.spelling import Spelling, spelling_for
from geocordon.gis.resolver.entries import ABROAD, PLACE, Circle, Entry, Naming, Prefix, UnitRecord
from geocordon.gis.resolver.priors import log_shares, log_still_written, tilted

Row = dict[str, Any]
Named = tuple[str, tuple[Any, ...]]  # a folded name and its Entry, as the plain tuple that marshal needs

_RETIRED = -1.0  # most addresses have caught up with a change
_FEWEST_PLACES = 15  # that a unit has, however few the gazetteer knows
_MOST_NAMES_WITHIN = 2500  # a misspelling is compared with this many of a unit's likeliest names
_MOST_UNITS_OF_A_START = 4
_STRAY_CODES = 0.03  # large firms keep their codes when they move
_FEWEST_CODES = 5  # from which two leading characters say something
_POSTCODE_STARTS = (2, 3, 4)


def index_items(pack: Pack) -> dict[str, Any]:
    """Return what the store holds for a country."""
    spelling = spelling_for(pack.country)
    units, places = pack.units.drop_columns("geometry").to_pylist(), pack.places.to_pylist()
    tree = _Tree(pack.country, [unit for unit in units if not unit["retired"]], places)
    retired = [unit for unit in units if unit["retired"]]
    named = [
        *_unit_entries(tree, spelling),
        *_retired_entries(tree, retired, spelling),
        *_former_parent_entries(tree, retired, spelling),
        *_place_entries(tree, places, spelling),
        *_country_entries(pack.country),
    ]
    named = list(_without_borrowed_names(named, tree))
    return {
        Prefix.SIZE: len(named),
        **{f"{Prefix.UNIT}{position}": tuple(record) for position, record in enumerate(tree.records)},
        **_name_items(named, tree, spelling),
        **_postcode_items(pack, tree),
    }


class _Tree:
    """Today's units, parents first, with their priors."""

    def __init__(self, country: str, units: list[Row], places: list[Row]) -> None:
        self.country = country
        self.rows = sorted(units, key=lambda unit: (unit["level"], unit["code"]))
        self.positions = {unit["code"]: position for position, unit in enumerate(self.rows)}
        parents = [self.positions.get(unit["parent_code"], 0) if unit["level"] else -1 for unit in self.rows]
        self.paths: list[tuple[int, ...]] = []
        for position, parent in enumerate(parents):
            self.paths.append((*self.paths[parent], position) if position else (0,))
        self.populations = self._populations(places)
        priors, depths = self._priors(parents), [0] * len(self.rows)
        for unit, path in zip(self.rows, self.paths, strict=True):
            for position in path:
                depths[position] = unit["level"]
        self.records = [
            UnitRecord(
                unit_key(country, unit["code"]),
                unit["code"],
                unit["level"],
                parent,
                unit["name"],
                unit["kind"] or "",
                unit["native_name"] or "",
                prior,
                depth,
                _circle(unit),
            )
            for unit, parent, prior, depth in zip(self.rows, parents, priors, depths, strict=True)
        ]

    def entry(self, unit: int, rank: int, row: Row, share: float = 0, former: tuple[int, ...] = ()) -> Entry:
        region = self.paths[unit][:2][-1]
        circle = _circle(row) if rank == PLACE or former else None
        odds = self.records[unit].prior + share
        return Entry(odds, region, unit, rank, 0, row["kind"] or "", row["name"], share, former, circle)

    def _populations(self, places: list[Row]) -> list[int]:
        counted = [0] * len(self.rows)
        for place in places:
            counted[self.positions.get(place["unit_code"], 0)] += place["population"] or 0
        for position in range(len(self.rows) - 1, -1, -1):
            counted[position] = self.rows[position]["population"] or counted[position]
            if position:
                counted[self.paths[position][-2]] += counted[position]
        return counted

    def _priors(self, parents: list[int]) -> list[float]:
        priors, exporters = [0.0] * len(parents), spelling_for(self.country).exporters
        for parent, children in sorted(
            _grouped((parent, child) for child, parent in enumerate(parents) if child)
        ):
            shares = log_shares([self.populations[child] for child in children])
            shares = tilted(shares, [exporters.get(self.rows[child]["code"], 1) for child in children])
            for child, share in zip(children, shares, strict=True):
                priors[child] = priors[parent] + share
        return priors


def _grouped(pairs: Iterable[tuple[Any, Any]]) -> list[tuple[Any, list[Any]]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return list(groups.items())


def _circle(row: Row) -> Circle | None:
    if row["lat"] is None or row["radius_km"] is None:
        return None
    return round(row["lat"], 4), round(row["lon"], 4), round(row["radius_km"], 1)


def _names(row: Row, spelling: Spelling, is_unit: bool) -> dict[str, Naming]:
    """Return each folded name of a unit or place; where two fold alike, the stronger naming stays."""
    name, native = fold(row["name"]), fold(row["native_name"] or "")
    names = {fold(alias): Naming.ALIAS for alias in row["aliases"] or ()}
    if is_unit:
        names = (
            dict.fromkeys(spelling.respellings(name), Naming.RESPELLING)
            | {fold(short): Naming.ABBREVIATION for short in row["abbreviations"] or ()}
            | {fold(former): Naming.FORMER_NAME for former in row["former_names"] or ()}
            | names
        )
    if len(native) > 2 and native[-1] in spelling.types_after:
        names[native[:-1]] = Naming.NAME
    names[native] = Naming.NAME if native.isascii() else Naming.WITH_TYPE
    names[name] = Naming.NAME
    if not is_unit or row["level"] == 3:
        names.setdefault(spelling.optional_ending.sub("", name), Naming.SHORTENED)
    return {name: naming for name, naming in names.items() if len(name) > 1 and not name.isdigit()}


def _each_name(names: dict[str, Naming], entry: Entry) -> Iterator[Named]:
    before, after = entry[:4], entry[5:]
    for name, naming in names.items():
        yield name, (*before, naming.value, *after)


def _unit_entries(tree: _Tree, spelling: Spelling) -> Iterator[Named]:
    for position, unit in enumerate(tree.rows):
        names = _names(unit, spelling, is_unit=True)
        if not position and tree.country:
            names |= dict.fromkeys(map(fold, english_names(tree.country)), Naming.NAME)
            names[fold(three_letter_code(tree.country))] = Naming.ABBREVIATION
        yield from _each_name(names, tree.entry(position, unit["level"], unit))


def _retired_entries(tree: _Tree, retired: list[Row], spelling: Spelling) -> Iterator[Named]:
    by_code = {unit["code"]: unit for unit in retired}
    peers = dict(_grouped((code, unit["level"]) for unit in retired for code in unit["successors"]))
    for unit in retired:
        former, above = [], unit
        while above:
            former.append(unit_key(tree.country, above["code"]))
            above = by_code.get(above["parent_code"], {})
        successors = [tree.positions[code] for code in unit["successors"] if code in tree.positions]
        names = _names(unit, spelling, is_unit=True)
        heirs = [successor for successor in successors if tree.records[successor].name == unit["name"]]
        for successor in successors:
            share = _RETIRED - log(1 + peers[tree.records[successor].code].count(unit["level"]))
            if heirs:
                share += log_still_written(unit["retired"])
            yield from _each_name(names, tree.entry(successor, unit["level"], unit, share, tuple(former)))


def _former_parent_entries(tree: _Tree, retired: list[Row], spelling: Spelling) -> Iterator[Named]:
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
        names = dict.fromkeys(_names(row, spelling, is_unit=False), Naming.FORMER_PARENT)
        yield from _each_name(names, tree.entry(successor, row["level"], row, log_still_written(moved)))


def _place_entries(tree: _Tree, places: list[Row], spelling: Spelling) -> Iterator[Named]:
    for (code, kind), group in _grouped(((place["unit_code"], place["kind"]), place) for place in places):
        if (unit := tree.positions.get(code)) is None:
            continue
        shares = log_shares(
            [place["population"] or 0 for place in group], tree.populations[unit], _FEWEST_PLACES
        )
        namesakes = {fold(tree.records[above].name): above for above in tree.paths[unit][:-1]}
        for place, share in zip(group, shares, strict=True):
            names = _names(place, spelling, is_unit=False)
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


def _without_borrowed_names(named: list[Named], tree: _Tree) -> Iterator[Named]:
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


def _name_items(named: list[Named], tree: _Tree, spelling: Spelling) -> dict[str, Any]:
    named.sort(key=lambda pair: -pair[1][0])
    by_name = _grouped(named)
    keys = spelling.key("\n".join(name for name, _ in by_name)).split("\n")
    items: dict[str, Any] = dict(
        _grouped((Prefix.NAME + key, group) for key, group in zip(keys, by_name, strict=True))
    )
    key_of = {name: key for key, (name, _) in zip(keys, by_name, strict=True) if key.isascii()}
    within: dict[int, dict[str, None]] = defaultdict(dict)
    for name, (_, _, unit, rank, naming, *_) in named:
        if name in key_of and rank != ABROAD and naming not in (Naming.ABBREVIATION, Naming.RESPELLING):
            for position in tree.paths[unit]:
                if len(within[position]) < _MOST_NAMES_WITHIN:
                    within[position][key_of[name]] = None
    return items | {f"{Prefix.WITHIN}{position}": "\n".join(keys) for position, keys in within.items()}


def _postcode_items(pack: Pack, tree: _Tree) -> dict[str, Any]:
    codes: dict[str, list[tuple[int, Circle | None]]] = defaultdict(list)
    starts: dict[str, Counter[int]] = defaultdict(Counter)
    for row in pack.postcodes.to_pylist():
        if (unit := tree.positions.get(row["unit_code"])) is not None:
            codes[row["postcode"]].append((unit, _circle(row)))
    for code, holders in codes.items():
        for length in _POSTCODE_STARTS:
            if length < len(code):
                starts[code[:length]].update(unit for unit, _ in holders)
    return {Prefix.POSTCODE + code: holders for code, holders in codes.items()} | {
        Prefix.POSTCODE_START + start: _few_holders(units, tree)
        for start, units in starts.items()
        if len(start) > 2 or units.total() >= _FEWEST_CODES
    }


def _few_holders(counts: Counter[int], tree: _Tree) -> list[int]:
    """Return a few units, as deep as may be, that hold nearly all of the codes counted."""
    while True:
        likeliest = counts.most_common(_MOST_UNITS_OF_A_START)
        units = sorted(unit for unit, count in likeliest if count >= _STRAY_CODES * counts.total())
        if sum(counts[unit] for unit in units) >= (1 - _STRAY_CODES) * counts.total():
            return [unit for unit in units if set(tree.paths[unit][:-1]).isdisjoint(units)]
        depth = max(len(tree.paths[unit]) for unit in counts) - 1
        counts = Counter(tree.paths[unit][:depth][-1] for unit in counts.elements())
