"""The units that hold each postcode, and each start of one."""

from collections import Counter, defaultdict
from typing import Any

from geocordon.data.pack import Pack
from geocordon.gis.resolver.index.entries import Circle, Prefix
from geocordon.gis.resolver.index.tree import Tree, circle_of

_MOST_UNITS_OF_A_START = 4
_STRAY_CODES = 0.03  # large firms keep their codes when they move
_FEWEST_CODES = 5  # from which two leading characters say something
_POSTCODE_STARTS = (2, 3, 4)


def postcode_items(pack: Pack, tree: Tree) -> dict[str, Any]:
    codes: dict[str, list[tuple[int, Circle | None]]] = defaultdict(list)
    starts: dict[str, Counter[int]] = defaultdict(Counter)
    for row in pack.postcodes.to_pylist():
        if (unit := tree.positions.get(row["unit_code"])) is not None:
            codes[row["postcode"]].append((unit, circle_of(row)))
    for code, holders in codes.items():
        for length in _POSTCODE_STARTS:
            if length < len(code):
                starts[f"{len(code)}{code[:length]}"].update(unit for unit, _ in holders)
    return {Prefix.POSTCODE + code: holders for code, holders in codes.items()} | {
        Prefix.POSTCODE_START + start: _few_holders(units, tree)
        for start, units in starts.items()
        if len(start) > 3 or units.total() >= _FEWEST_CODES
    }


def _few_holders(counts: Counter[int], tree: Tree) -> list[int]:
    """Return a few units, as deep as may be, that hold nearly all of the codes counted."""
    while True:
        likeliest = counts.most_common(_MOST_UNITS_OF_A_START)
        units = sorted(unit for unit, count in likeliest if count >= _STRAY_CODES * counts.total())
        if sum(counts[unit] for unit in units) >= (1 - _STRAY_CODES) * counts.total():
            return [unit for unit in units if set(tree.paths[unit][:-1]).isdisjoint(units)]
        depth = max(len(tree.paths[unit]) for unit in counts) - 1
        counts = Counter(tree.paths[unit][:depth][-1] for unit in counts.elements())
