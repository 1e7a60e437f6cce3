"""The lowest level: units made from pieces, joined to the lists that give their codes and other names."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import shapely
from rapidfuzz import fuzz

from geocordon.data.builders.towns import Division, read_divisions
from geocordon.data.builders.world.frame import Frame, adopt_names, division_code
from geocordon.data.builders.world.names import add_aliases, keys_of, name_key, split_kind, writes_latin
from geocordon.data.builders.world.pieces import Piece
from geocordon.data.builders.world.sources import BoundarySet
from geocordon.data.records import Unit

_SAME_UNIT_DEGREES = 0.1  # pieces of one name and parent that lie this close are one unit


def add_lower_units(frame: Frame, pieces: list[Piece], chosen: BoundarySet, level: int) -> None:
    """Make a unit of each named piece whose parent is sure, and make that unit the piece's holder."""
    groups = _grouped(
        [piece for piece in pieces if piece.name and not piece.maybe and piece.holder != frame.country]
    )
    siblings = Counter(piece.holder for piece in pieces)
    made = {}
    for group in groups:
        first = group[0]
        if siblings[first.holder] > len(group):  # else it is its parent over again
            code = f"G{first.id.partition('B')[2][-9:]}"
            unit = Unit(code, level, first.holder, first.name, first.kind or chosen.kind, first.native_name)
            made[unit] = group
    joined = _join_geonames(frame, made) if level == 2 else {}
    for unit, group in made.items():
        frame.add(unit)
        for piece in group:
            piece.holder = unit.code
    for position, town in enumerate(frame.towns):
        if town.divisions and (known := joined.get(town.divisions[-1].geonames_code)):
            frame.holders[position] = known.code


def add_overture_names(frame: Frame) -> None:
    """Give second-level units the English and native names of Overture's counties."""
    units = _unique(((unit.parent_code, key), unit) for unit in frame.at_level(2) for key in keys_of(unit))
    for named in frame.overture:
        keys = (name_key(name) for name in (named.name_primary, named.name_en) if name)
        unit = next((units[named.region, key] for key in keys if (named.region, key) in units), None)
        if unit and named.subtype == "county":
            adopt_names(unit, named, rename=not writes_latin(frame.country))


def _grouped(pieces: list[Piece]) -> list[list[Piece]]:
    namesakes: dict[tuple[str, str, str], list[list[Piece]]] = defaultdict(list)
    for piece in pieces:
        groups = namesakes[piece.holder, piece.name, piece.kind]
        near = (g for g in groups if any(piece.geometry.dwithin(p.geometry, _SAME_UNIT_DEGREES) for p in g))
        if group := next(near, None):
            group.append(piece)
        else:
            groups.append([piece])
    return [group for groups in namesakes.values() for group in groups]


def _unique[Key](pairs: Iterable[tuple[Key, Unit]]) -> dict[Key, Unit]:
    found: dict[Key, set[Unit]] = defaultdict(set)
    for key, unit in pairs:
        found[key].add(unit)
    return {key: units.pop() for key, units in found.items() if len(units) == 1}


def _join_geonames(frame: Frame, made: dict[Unit, list[Piece]]) -> dict[str, Unit]:
    """Return the unit that each GeoNames division is, having given it the division's code and names."""
    divisions = read_divisions(frame.country)
    regions = {division.geonames_code: division.iso_code or division.geonames_code for division in divisions}
    children = defaultdict(list)
    for unit in made:
        children[unit.parent_code].append(unit)
    towns_in = _towns_by_division(frame, made)
    fits = [
        (fit, division, unit)
        for division in divisions
        if division.level == 2 and division.geonames_code.count(".") == 2
        for fit, unit in _fits(
            division,
            children[regions.get(division.geonames_code.rpartition(".")[0])],
            towns_in[division.geonames_code],
        )
    ]
    joined: dict[str, Unit] = {}
    done = set()
    for _, division, unit in sorted(fits, key=lambda fit: -fit[0]):
        if division.geonames_code not in joined and unit not in done:
            joined[division.geonames_code] = unit
            done.add(unit)
            unit.code = division_code(frame.country, division)
            unit.kind = split_kind(division.name)[1] or unit.kind
            add_aliases(unit, [division.name, *division.aliases])
    return joined


def _fits(division: Division, units: list[Unit], towns: Counter[Unit]) -> Iterator[tuple[float, Unit]]:
    """Yield the units that a division may be: the less its towns say, the closer the names must be."""
    keys = {name_key(name) for name in (division.name, *division.aliases)}
    for unit in units:
        own = name_key(unit.native_name or unit.name)
        share = towns[unit] / towns.total() if towns else 0
        if share >= 0.5:
            likeness = max(fuzz.ratio(own, key) for key in keys)
            if likeness >= 72:
                yield likeness + 20 * share, unit
        elif own in keys and (share >= 0.3 or towns.total() < 2):
            yield 100, unit


def _towns_by_division(frame: Frame, made: dict[Unit, list[Piece]]) -> dict[str, Counter[Unit]]:
    counts: dict[str, Counter[Unit]] = defaultdict(Counter)
    owners = [(unit, piece.geometry) for unit, group in made.items() for piece in group]
    towns = [town for town in frame.towns if town.divisions]
    if towns and owners:
        tree = shapely.STRtree(shapely.points([(town.lon, town.lat) for town in towns]))
        for piece, town in tree.query([geometry for _, geometry in owners], "intersects").T:
            counts[towns[town].divisions[-1].geonames_code][owners[piece][0]] += 1
    return counts
