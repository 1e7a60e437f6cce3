"""Deriving a country's index from its gazetteer."""

from collections.abc import Sequence

import numpy as np

from geocordon.data.countries import NAMES
from geocordon.data.folding import unify
from geocordon.data.naming import Naming
from geocordon.data.pack import Pack
from geocordon.data.spelling import spelling_for
from geocordon.gis.resolver.arrays import Array, Texts, lengths_of, marked, numbered, ranges
from geocordon.gis.resolver.circles import touch
from geocordon.gis.resolver.index.hashing import hashes
from geocordon.gis.resolver.index.names import Meaning, all_meanings
from geocordon.gis.resolver.index.postcodes import postcode_tables
from geocordon.gis.resolver.index.sketches import near_names
from geocordon.gis.resolver.index.tables import ABROAD, PLACE, Entries, Index, Names, NearNames, Units
from geocordon.gis.resolver.index.tree import Tree

_SHORTEST_MENDED = 4


def build_index(pack: Pack, is_complete: bool) -> Index:
    spelling, places = spelling_for(pack.country), pack.places.to_pylist()
    tree = Tree(pack.country, pack.units.drop_columns("geometry").to_pylist(), places)
    units, meanings = tree.table(), all_meanings(tree, places, spelling)
    labels, label = numbered([meaning.label for meaning in meanings])
    kinds, kind = numbered([meaning.kind for meaning in meanings])
    names, name_hashes, name = _by_hash([unify(name) for meaning in meanings for name in meaning.names])
    keys, key_hashes, key = _by_hash(spelling.keys(names))
    entries = _entries(meanings, name, label, kind)
    entries = entries[np.lexsort((-entries.share - units.prior[entries.unit], key[name]))]
    _count_namesakes(entries, units)
    _join_parts_of_places(entries)
    _join_cities_and_districts(entries, units, np.array([kind == "city" for kind in kinds]))
    unit_texts = [[unit[field] or "" for unit in tree.rows] for field in ("name", "code", "native_name")]
    unit_texts[0][0] = NAMES.get(pack.country, "")
    key_bounds = key[entries.name].searchsorted(np.arange(len(keys) + 1))
    return Index(
        pack.country,
        is_complete,
        units,
        unit_texts,
        tree.lineages(),
        entries,
        Texts(labels),
        kinds,
        Names(name_hashes, Texts(names), key.astype(np.int32), key_hashes, key_bounds.astype(np.int32)),
        _near_names(entries, names, keys, key),
        postcode_tables(pack, tree),
    )


def _by_hash(texts: Sequence[str]) -> tuple[list[str], Array, Array]:
    """Return the distinct texts and their hashes, in the hashes' order, and each text's position there."""
    hashed, firsts, positions = np.unique(hashes(texts), return_index=True, return_inverse=True)
    return [texts[first] for first in firsts.tolist()], hashed, positions


def _entries(meanings: list[Meaning], name: Array, label: Array, kind: Array) -> Entries:
    of = np.arange(len(meanings)).repeat(lengths_of([meaning.names for meaning in meanings]))

    def column(field: str, dtype: type) -> Array:
        return np.array([getattr(meaning, field) for meaning in meanings], dtype)[of]

    return Entries(
        name=name.astype(np.int32),
        label=label[of].astype(np.int32),
        unit=column("unit", np.int32),
        rank=column("rank", np.int8),
        naming=np.array([naming for meaning in meanings for naming in meaning.names.values()], np.int8),
        kind=kind[of].astype(np.int16),
        share=column("share", np.float32),
        former=column("former", np.int32),
        circle=column("circle", np.float32).reshape(-1, 3),
        population=column("population", np.int32),
        is_seat=column("is_seat", bool),
        order=np.zeros(len(of), np.int32),
        namesakes=np.zeros(len(of), np.int32),
        whole=np.full(len(of), -1, np.int32),
    )


def _count_namesakes(entries: Entries, units: Units) -> None:
    name = entries.name.astype(np.intp)
    by_name = name.argsort(kind="stable")
    entries.order[by_name] = np.arange(len(name)) - name[by_name].searchsorted(name[by_name])
    in_regions = np.unique(name * len(units) + units.path[entries.unit, 1].clip(0)) // len(units)
    counts = np.where(entries.rank == PLACE, np.bincount(name)[name], np.bincount(in_regions)[name])
    entries.namesakes[:] = counts - 1


def _join_parts_of_places(entries: Entries) -> None:
    """A place that straddles a border has the same name and point in each of its units."""
    places = np.flatnonzero((entries.rank == PLACE) & ~np.isnan(entries.circle[:, 0]))
    identities = np.column_stack([entries.name[places], entries.circle[places, :2]])
    _, first, same, counts = np.unique(identities, True, True, True, axis=0)
    entries.whole[places] = np.where(counts[same] > 1, places[first][same], -1)


def _join_cities_and_districts(entries: Entries, units: Units, is_city: Array) -> None:
    """Exporters mix up a city and the district of the same name beside it, so the two count as one thing."""
    is_own_name = np.isin(entries.naming, (Naming.NAME, Naming.ALIAS))
    named = np.flatnonzero((entries.rank < PLACE) & (entries.former < 0) & is_own_name)
    cities, others = named[is_city[entries.kind[named]]], named[~is_city[entries.kind[named]]]
    others = others[entries.name[others].argsort(kind="stable")]
    sides = (entries.name[others].searchsorted(entries.name[cities], side) for side in ("left", "right"))
    city, other = ranges(*sides)
    city, other = cities[city], others[other]
    one, two = entries.unit[city], entries.unit[other]
    are_twins = (units.parent[one] == units.parent[two]) & touch(units.circle[one], units.circle[two])
    entries.whole[city[are_twins]] = entries.whole[other[are_twins]] = city[are_twins]


def _near_names(entries: Entries, names: list[str], keys: list[str], key: Array) -> NearNames:
    """A typo can upset a romanisation rule, so units' names are compared as they are, besides their keys."""
    is_plain = (entries.rank != ABROAD) & ~np.isin(entries.naming, (Naming.ABBREVIATION, Naming.RESPELLING))
    of_units = np.unique(entries.name[is_plain & (entries.rank < PLACE)])
    forms = {keys[at]: at for at in np.unique(key[entries.name[is_plain]]).tolist()}
    forms |= {names[at]: int(key[at]) for at in of_units.tolist()}
    forms = {form: at for form, at in forms.items() if form.isascii() and len(form) >= _SHORTEST_MENDED}
    own_keys = np.array(list(forms.values()), np.int32)
    return near_names(list(forms), own_keys, marked(key[of_units], len(keys))[own_keys])
