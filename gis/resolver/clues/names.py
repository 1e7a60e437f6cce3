"""The clues that names give, and their features."""

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from geocordon.data.naming import Naming
from geocordon.gis.resolver.arrays import Array, among, marked, ranges
from geocordon.gis.resolver.clues.mentions import Mentions, find_mentions
from geocordon.gis.resolver.clues.setting import Setting
from geocordon.gis.resolver.clues.table import Clues
from geocordon.gis.resolver.clues.words import RULED_OUT, Words, kind_number
from geocordon.gis.resolver.index.tables import ABROAD, PLACE, Entries, Index
from geocordon.gis.resolver.weights import Features, Weights

_LIKELIEST = 5  # a name's other meanings count in regions that the address suggests, or if it suggests none
_MOST_LETTERS = 6
_LETTERS_OF_A_CHARACTER = 3
_RETIRED_SLOTS, _PLACE_SLOTS = 8, 16
_SURELY_AN_AREA = 0.3
_MAYBE_AN_AREA = 0.02
_CITY_PEOPLE = 100_000


def name_clues(words: Words, index: Index, weights: Weights, postcodes: Clues) -> tuple[Clues, Features]:
    mentions = _worth_weighing(find_mentions(words, index), words)
    mention, source = _likely_entries(mentions, words, index, postcodes)
    entries = index.entries[source]
    names_unit = marked(mention[entries.rank != PLACE], len(mentions))
    setting = Setting(words, mentions, names_unit)
    shared = {name: values[mention] for name, values in setting.features().items()}
    mentions = mentions[mention]
    vars(setting).update({name: values[mention] for name, values in vars(setting).items()})

    rank, naming = entries.rank, entries.naming
    is_typed = setting.type_ranks >> rank & 1 > 0
    in_road = setting.in_road & ~is_typed  # in China, Street is also the type word of a subdistrict
    is_misspelt = entries.name != mentions.name
    is_former_parent = naming == Naming.FORMER_PARENT
    is_former = is_former_parent | (entries.former >= 0)
    is_unit = (rank < PLACE) & ~is_former
    is_municipality = is_unit | index.is_kind("municipality")[entries.kind]
    row, text = words.row[mentions.start], words.hashes_of(mentions.start, mentions.end)
    spelt = text + row.astype(np.uint64)
    is_own_name = (naming == Naming.NAME) | ((naming == Naming.ALIAS) & (rank == 1))
    is_well_known = is_municipality | (entries.population >= _CITY_PEOPLE)
    is_town = is_well_known & ~is_misspelt & setting.is_field & (rank > 0) & (rank <= PLACE)
    is_lesser = ((rank == PLACE) & ~is_well_known) | mentions.is_mended
    features = {
        **_of_name(entries, mentions, words, index),
        **_of_spelling(entries, mentions, is_misspelt, words, index),
        **_of_type(entries, setting, is_typed, index),
        **_of_position(entries, setting, words),
        **shared,
        "road or firm": in_road,
        "a municipality has the last name": among(spelt, spelt[is_town & is_own_name & setting.is_last])
        & is_lesser
        & index.is_complete,
    }
    is_short = naming == Naming.ABBREVIATION
    slot = np.where((entries.former >= 0) | (is_short & (rank == 0)), _RETIRED_SLOTS + rank, rank)
    is_hidden = (
        in_road | setting.in_unit_name | setting.in_place_name | setting.in_word | setting.is_type_word
    )
    clues = Clues(
        row=row,
        start=mentions.start,
        end=mentions.end,
        first=setting.first,
        last=setting.last,
        unit=entries.unit,
        rank=rank,
        slot=np.where(rank == PLACE, _PLACE_SLOTS + entries.kind, slot),
        source=source,
        label=entries.label,
        text=text,
        weight=np.where(is_misspelt & (is_short | (rank == ABROAD)), 0, weights.score(features)),
        is_typed=is_typed | (naming == Naming.WITH_TYPE),
        is_misspelt=is_misspelt,
        is_mended=mentions.is_mended,
        is_former=is_former,
        is_plain=(setting.area > _SURELY_AN_AREA) & ~is_hidden & ~is_former_parent,
        is_field=setting.is_field,
        is_town=is_town & ~is_hidden & (setting.area > _MAYBE_AN_AREA),
        areas_after=setting.areas_after,
        is_exact=is_municipality,
        whole=entries.whole,
        circle=entries.circle,
    )
    return clues, features


def _worth_weighing(mentions: Mentions, words: Words) -> Mentions:
    """Words that the tagger rules out are passed over when it finds enough others."""
    middle, row = (mentions.start + mentions.end - 1) // 2, words.row[mentions.start]
    area = words.area[middle]
    found = np.bincount(row[(area > 0.5) & (mentions.name >= 0)], minlength=len(words.text))
    return mentions[(area + words.park[middle] > RULED_OUT) | (found[row] < 2)]


def _likely_entries(mentions: Mentions, words: Words, index: Index, postcodes: Clues) -> tuple[Array, Array]:
    """Return the pairs of a mention and an entry that are worth weighing."""
    bounds, entries, regions = index.names.key_bounds, index.entries, index.units.path[:, 1]
    mention, entry = ranges(bounds[mentions.key], bounds[mentions.key + 1])
    is_exact, is_mended = entries.name[entry] == mentions.name[mention], mentions.is_mended[mention]
    order = np.where(is_exact, entries.order[entry], entry - bounds[mentions.key][mention])
    rank, row = entries.rank[entry], words.row[mentions.start][mention]
    is_area = (words.area[mentions.start] > _SURELY_AN_AREA)[mention]
    in_region = row * len(regions) + regions[entries.unit[entry]]

    suggests = (order < _LIKELIEST) & is_area & ~is_mended
    suggested = np.append(in_region[suggests], postcodes.row * len(regions) + regions[postcodes.unit])
    anchors = np.append(row[is_exact & is_area & (rank == 1)], postcodes.row[postcodes.is_plain])
    is_adrift = ~marked(anchors, len(words.text))[row]
    is_likely = (order < _LIKELIEST) & (~is_mended | is_adrift | (rank <= 2))
    kept = is_likely | (is_adrift & is_area & ~is_mended) | among(in_region, suggested)
    return mention[kept], entry[kept]


def _of_name(entries: Entries, mentions: Mentions, words: Words, index: Index) -> Features:
    rank, naming, is_place = entries.rank, entries.naming, entries.rank == PLACE
    is_latin = words.is_latin[mentions.start]
    letters = words.letters(mentions.start, mentions.end) * np.where(is_latin, 1, _LETTERS_OF_A_CHARACTER)
    letters *= naming != Naming.ABBREVIATION
    namesakes = np.log1p(entries.namesakes)
    return {
        "country": (rank == 0) | (rank == ABROAD),
        "level 1": rank == 1,
        "level 2": rank == 2,
        "level 3": rank == 3,
        "place": is_place,
        "municipality": index.is_kind("municipality")[entries.kind],
        "estate or port": index.is_kind("zone", "port")[entries.kind],
        "log share of the unit": entries.share,
        "log thousands of people": np.log1p(entries.population / 1000),
        "letters, up to six": np.minimum(letters, _MOST_LETTERS),
        "letters beyond six": (letters - _MOST_LETTERS).clip(0, _MOST_LETTERS),
        "script without spaces": ~is_latin,
        "has namesakes": entries.namesakes > 0,
        "log namesakes of a unit": namesakes * ~is_place,
        "log namesakes of a place": namesakes * is_place,
        "alias": naming == Naming.ALIAS,
        "abbreviation": naming == Naming.ABBREVIATION,
        "former name": naming == Naming.FORMER_NAME,
        "old romanisation": naming == Naming.RESPELLING,
        "shortened name": naming == Naming.SHORTENED,
        "former parent": naming == Naming.FORMER_PARENT,
        "retired unit": entries.former >= 0,
    }


def _of_spelling(
    entries: Entries, mentions: Mentions, is_misspelt: Array, words: Words, index: Index
) -> Features:
    at = np.flatnonzero(is_misspelt & ~mentions.is_cut)
    typed, names = words.folded(mentions.start[at], mentions.end[at]), index.names.texts[entries.name[at]]
    changed = np.zeros(len(entries))
    changed[at] = process.cpdist(typed, names, scorer=OSA.distance) - mentions.typos[at]
    bounds = index.names.key_bounds
    return {
        "other spelling": is_misspelt,
        "letters respelt": changed.clip(0),
        "log names that sound alike": is_misspelt * np.log(bounds[mentions.key + 1] - bounds[mentions.key]),
        "typo": mentions.typos > 0,
        "more typos": (mentions.typos - 1).clip(0),
        "cut short": mentions.is_cut,
        "mended to a minor name": mentions.is_mended & (entries.rank > 2),
        "another name as typed": is_misspelt & (mentions.name >= 0),
    }


def _of_type(entries: Entries, setting: Setting, is_typed: Array, index: Index) -> Features:
    rank = entries.rank
    kind = np.array([kind_number(index.spelling.kinds, kind) for kind in index.kinds])[entries.kind]
    has_own_type = entries.naming == Naming.WITH_TYPE
    is_own = is_typed & (kind == setting.typed_kind)
    is_untyped = ~is_typed & ~has_own_type
    is_bare = is_untyped & (setting.type_ranks == 0)
    return {
        "name with its type": has_own_type,
        "type word fits a unit": is_typed & (rank < PLACE),
        "type word fits a place": is_typed & (rank == PLACE),
        "type word is its own": is_own,
        "type word is another kind's": is_typed
        & ~is_own
        & (rank < PLACE)
        & (kind & setting.typed_kind & 1 > 0),
        "type word does not fit": is_untyped & ~is_bare,
        "type word missing": is_untyped & setting.needs_type,
        "bare level 2": is_bare & (rank == 2),
        "bare level 3": is_bare & (rank == 3),
        "bare place": is_bare & (rank == PLACE),
        "bare city": is_bare & index.is_kind("city")[entries.kind],
        "common word": setting.is_common & (rank > 0) & (entries.naming != Naming.ABBREVIATION),
        "another number follows": setting.precedes_number & (entries.naming == Naming.SHORTENED),
    }


def _of_position(entries: Entries, setting: Setting, words: Words) -> Features:
    rank, is_town = entries.rank, (entries.rank > 1) & (entries.rank <= PLACE)
    as_rank = words.ranks[setting.middle, np.where(rank == ABROAD, 0, rank)] / (setting.area + 1e-6)
    later = np.log1p(setting.areas_after)
    return {
        "tagger: log chance of this level": np.log(as_rank + 0.03),
        "tagger: log chance of an abbreviation": np.log(setting.area + 0.002)
        * (entries.naming == Naming.ABBREVIATION),
        "log areas after a region": later * (rank == 1),
        "log areas after a town": later * is_town,
        "park named after a unit": setting.park * (rank < PLACE),
        "place among other words": (rank == PLACE) & (setting.joins_before | setting.joins_after),
    }
