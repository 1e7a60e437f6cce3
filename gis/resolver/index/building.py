"""Deriving a country's index from its gazetteer."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from geocordon.data.pack import Pack
from geocordon.data.spelling import Spelling, spelling_for
from geocordon.gis.resolver.index.entries import ABROAD, PLACE, Naming, Prefix
from geocordon.gis.resolver.index.names import Named, all_names
from geocordon.gis.resolver.index.postcodes import postcode_items
from geocordon.gis.resolver.index.tree import Tree, grouped

_MOST_NAMES_WITHIN = 2500  # a misspelling is compared with this many of a unit's likeliest names


def index_items(pack: Pack) -> dict[str, Any]:
    """Return what the store holds for a country."""
    spelling = spelling_for(pack.country)
    units, places = pack.units.drop_columns("geometry").to_pylist(), pack.places.to_pylist()
    tree = Tree(pack.country, [unit for unit in units if not unit["retired"]], places)
    retired = [unit for unit in units if unit["retired"]]
    named = all_names(tree, retired, places, spelling)
    return {
        Prefix.SIZE: len(named),
        **{f"{Prefix.UNIT}{position}": tuple(record) for position, record in enumerate(tree.records)},
        **_name_items(named, tree, spelling),
        **postcode_items(pack, tree),
    }


def _name_items(named: list[Named], tree: Tree, spelling: Spelling) -> dict[str, Any]:
    named.sort(key=lambda pair: -pair[1][0])
    by_name = grouped(named)
    keys = spelling.key("\n".join(name for name, _ in by_name)).split("\n")
    items: dict[str, Any] = dict(
        grouped((Prefix.NAME + key, group) for key, group in zip(keys, by_name, strict=True))
    )
    key_of = {name: key for key, (name, _) in zip(keys, by_name, strict=True) if key.isascii()}
    within: dict[int, tuple[dict[str, None], dict[str, None]]] = defaultdict(lambda: ({}, {}))
    for name, (_, _, unit, rank, naming, *_) in named:
        if name in key_of and rank != ABROAD and naming not in (Naming.ABBREVIATION, Naming.RESPELLING):
            for position in tree.paths[unit]:
                its_keys, respelt = within[position]
                if len(its_keys) < _MOST_NAMES_WITHIN:
                    its_keys[key_of[name]] = None
                    if rank < PLACE and name != key_of[name]:
                        respelt[name] = None
    items |= dict.fromkeys(Prefix.WORD + name for name in key_of)
    return items | {f"{Prefix.WITHIN}{unit}": tuple(map(_by_length, names)) for unit, names in within.items()}


def _by_length(names: Iterable[str]) -> str:
    return " ".join(sorted(names, key=len))
