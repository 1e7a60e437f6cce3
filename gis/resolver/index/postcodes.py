"""The units that hold each postcode, and each start of one."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import log

import numpy as np

from geocordon.data.pack import Pack
from geocordon.data.spelling import spelling_for
from geocordon.gis.resolver.arrays import Texts
from geocordon.gis.resolver.index.hashing import hashes
from geocordon.gis.resolver.index.tables import Holders, Postcodes
from geocordon.gis.resolver.index.tree import NO_CIRCLE, Circle, Tree, circle_of

START_LENGTHS = (4, 3, 2)

_MOST_UNITS_OF_A_START = 4
_STRAY_CODES = 0.03  # large firms keep their codes when they move
_FEWEST_CODES = 5  # from which two leading characters say something

_Area = dict[int, tuple[float, Circle]]  # each unit's part of a code's sites, and their circle


def start_of(code: str, length: int) -> str:
    return code[:length].ljust(len(code), "?")


def postcode_tables(pack: Pack, tree: Tree) -> Postcodes:
    areas, spelling = _areas(pack, tree), spelling_for(pack.country)
    if not spelling.postcodes_are_complete:
        areas |= _starts(areas, tree)
    for code in filter(spelling.generic_postcode.search, areas) if spelling.generic_postcode else ():
        cities = (tree.paths[unit][-2] if tree.rows[unit]["level"] == 3 else unit for unit in areas[code])
        areas[code] = dict.fromkeys(cities, (1, NO_CIRCLE))
    codes = list(areas)
    hashed = hashes(codes)
    codes = [codes[position] for position in hashed.argsort().tolist()]
    rows = [(at, *holder) for at, code in enumerate(codes) for holder in _holders(areas[code], tree)]
    columns = np.array(rows, float).reshape(-1, 8)
    holders = Holders(
        code=columns[:, 0].astype(np.int32),
        unit=columns[:, 1].astype(np.int32),
        steps=columns[:, 2].astype(np.int8),
        share=columns[:, 3].astype(np.float32),
        circle=columns[:, 4:7].astype(np.float32),
        is_part=columns[:, 7].astype(bool),
    )
    bounds = holders.code.searchsorted(np.arange(len(codes) + 1))
    return Postcodes(np.sort(hashed), Texts(codes), bounds, holders)


def _areas(pack: Pack, tree: Tree) -> dict[str, _Area]:
    areas: dict[str, _Area] = defaultdict(dict)
    for row in pack.postcodes.to_pylist():
        if (unit := tree.positions.get(row["unit_code"])) is not None:
            areas[row["postcode"]][unit] = row["share"] or 1, circle_of(row)
    return areas


def _holders(area: _Area, tree: Tree) -> Iterator[tuple[float, ...]]:
    total = sum(part for part, _ in area.values())
    found: dict[int, tuple[int, float]] = {}
    for unit, (part, _) in area.items():
        for steps, above in enumerate(tree.paths[unit][:0:-1]):
            nearest, others = found.get(above, (steps, 0))
            found[above] = min(nearest, steps), others + part
    for unit, (steps, part) in found.items():
        circle = NO_CIRCLE if steps else area[unit][1]
        yield unit, steps, log(part / total), *circle, not steps and len(area) > 1


def _starts(areas: dict[str, _Area], tree: Tree) -> dict[str, _Area]:
    counts: dict[str, Counter[int]] = defaultdict(Counter)
    for code, area in areas.items():
        for length in START_LENGTHS:
            if length < len(code):
                counts[start_of(code, length)].update(area.keys())
    return {
        start: _few_holders(units, tree)
        for start, units in counts.items()
        if start[2] != "?" or units.total() >= _FEWEST_CODES
    }


def _few_holders(counts: Counter[int], tree: Tree) -> _Area:
    """Return a few units, as deep as may be, that hold nearly all of the codes counted."""
    while True:
        likeliest = counts.most_common(_MOST_UNITS_OF_A_START)
        units = sorted(unit for unit, count in likeliest if count >= _STRAY_CODES * counts.total())
        if sum(counts[unit] for unit in units) >= (1 - _STRAY_CODES) * counts.total():
            outermost = (unit for unit in units if set(tree.paths[unit][:-1]).isdisjoint(units))
            return {unit: (counts[unit], NO_CIRCLE) for unit in outermost}
        depth = max(len(tree.paths[unit]) for unit in counts) - 1
        counts = Counter(tree.paths[unit][:depth][-1] for unit in counts.elements())
