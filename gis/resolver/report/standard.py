"""The standard address: the street in standard form, then the gazetteer's own names."""

import numpy as np

from geocordon.classifier.labels import AREA_LABELS, INDEX, LABELS
from geocordon.classifier.parsing.street_line import street_lines
from geocordon.gis.resolver.arrays import Array, marked, objects, ranges
from geocordon.gis.resolver.index.tables import PLACE, POSTCODE, Index
from geocordon.gis.resolver.ranking.chains import Ranking
from geocordon.gis.resolver.report.filled import Filled

# An area that the gazetteer does not have is kept, as a locality.
_UNMATCHED = np.array(
    [INDEX["locality" if label in AREA_LABELS - {"country"} else label] for label in LABELS]
)


def standard_addresses(ranking: Ranking, filled: Filled) -> Array:
    index, text = ranking.index, ranking.words.text
    spellings, spelling, labels = _left_over(ranking, filled)
    streets = objects(
        street_lines(spellings, spelling, text.gaps, text.gap, labels, text.bounds, index.country)
    )
    distinct, unit = np.unique(filled.unit, return_inverse=True)
    units = objects([_above(index, one) for one in distinct.tolist()])[unit]
    streets[streets != ""] += ", "
    postcodes = filled.postcode.copy()
    postcodes[postcodes != ""] += ", "
    return streets + _towns(index, filled, ranking.size) + units + postcodes + index.unit_name(0)


def _above(index: Index, unit: int) -> str:
    return index.chain(unit).removesuffix(index.unit_name(0))


def _towns(index: Index, filled: Filled, size: int) -> Array:
    """Return each row's towns, the smallest first, except those that bear the name of one of its units."""
    entries = filled.entries
    at = np.flatnonzero(
        (entries.rank == PLACE) & ~index.is_kind(*index.spelling.grouping_kinds)[entries.kind]
    )
    at = at[entries.share[at].argsort(kind="stable")]
    row, names = filled.names.row[at], objects(index.labels[entries.label[at]])
    is_new = (index.unit_columns[index.units.path[filled.unit[row], 1:], 0] != names[:, None]).all(axis=1)
    towns = np.full(size, "", object)
    np.add.at(towns, row[is_new], names[is_new] + ", ")
    return towns


def _left_over(ranking: Ranking, filled: Filled) -> tuple[list[str], Array, Array]:
    """Return the tokens and their labels, with the chain's names, their repeats and type words taken out."""
    words, clues, text = ranking.words, ranking.clues, ranking.words.text
    labels = _UNMATCHED[text.labels.argmax(axis=1)]
    agrees = (ranking.chain_of_clue >= 0) & ranking.index.units.holds(clues.unit, filled.unit[clues.row])
    is_area = labels[words.token[clues.start]] == INDEX["locality"]
    names = filled.names + clues[agrees & is_area & (clues.rank < POSTCODE)]
    has_second_type = (names.last > names.end) & ~words.starts_field[names.last]
    has_second_type &= words.roles.types_after[names.last] > 0
    is_used = marked(ranges(names.first, names.last + has_second_type)[1], words.count + 1)
    labels[words.token[is_used]] = INDEX["other"]

    # In a script without spaces, one token runs on from the units into the street.
    is_cut = marked(words.token[is_used & ~words.is_latin], len(labels) + 1)[words.token] & ~is_used
    rests: dict[int, str] = {}
    for token, character in zip(words.token[is_cut].tolist(), words.typed[is_cut].tolist(), strict=True):
        rests[token] = rests.get(token, "") + character
    spelling = text.spelling.copy()
    spelling[list(rests)] = len(text.spellings) + np.arange(len(rests))
    labels[list(rests)] = INDEX["street_name"]
    return [*text.spellings, *rests.values()], spelling, labels
