"""Saying in plain words what was corrected, and what is in doubt."""

from collections.abc import Iterator
from functools import cache, partial

import numpy as np

from geocordon.data.naming import Naming
from geocordon.gis.resolver.index.tables import POSTCODE, Index
from geocordon.gis.resolver.ranking.decision import Decision
from geocordon.gis.resolver.report.filled import Filled

Notes = Iterator[tuple[int, str]]  # each after its row


def write_notes(decision: Decision, filled: Filled) -> list[tuple[str, ...]]:
    notes: list[tuple[str, ...]] = [()] * decision.ranking.size
    for write in (_names, _gaps, _leftovers, _doubts):
        for row, note in write(decision, filled):
            notes[row] += (note,)
    return notes


def _names(decision: Decision, filled: Filled) -> Notes:
    index, at = decision.ranking.index, np.flatnonzero(filled.is_respelt | filled.is_former)
    names, entries = filled.names[at], filled.entries[at]
    typed, labels = decision.ranking.words.as_typed(names.start, names.end), index.labels[names.label]
    for one, (row, text, name) in enumerate(zip(names.row.tolist(), typed, labels, strict=True)):
        unit = index.unit_name(names.unit[one])
        if filled.is_respelt[at[one]]:
            yield row, f'Read "{text}" as {name}'
        if entries.former[one] >= 0:
            yield row, f"{name} no longer exists; this part of it is now in {unit}"
        elif entries.naming[one] == Naming.FORMER_NAME:
            yield row, f'"{text}" is a former name of {name}'
        elif entries.naming[one] == Naming.FORMER_PARENT:
            yield row, f"{unit} is no longer in {name}"


def _gaps(decision: Decision, filled: Filled) -> Notes:
    rows = np.flatnonzero(filled.unnamed.any(axis=1))
    filled_in = cache(partial(_filled_in, decision.ranking.index))
    for row, units in zip(rows.tolist(), filled.unnamed[rows].tolist(), strict=True):
        yield row, filled_in(*units)
    for row in np.flatnonzero(filled.postcode != filled.typed_postcode).tolist():
        typed, code = filled.typed_postcode[row], filled.postcode[row]
        yield row, f"Postcode {typed} does not exist; the nearest that fits is {code}"


def _filled_in(index: Index, *units: int) -> str:
    return f"Filled in {', '.join(index.unit_name(unit) for unit in reversed(units) if unit)}"


def _leftovers(decision: Decision, filled: Filled) -> Notes:
    ranking, leftovers = decision.ranking, decision.leftovers
    clues, said = ranking.clues[leftovers.clue], set()
    texts = np.array(ranking.words.as_typed(clues.start, clues.end), object)
    texts[clues.rank == POSTCODE] = ranking.numbers.written[clues.source[clues.rank == POSTCODE]]
    columns = clues.row, texts, ranking.chains.unit[leftovers.chain], leftovers.is_part
    for row, text, unit, is_part in zip(*(column.tolist() for column in columns), strict=True):
        if (row, text) not in said:
            said.add((row, text))
            yield row, f'"{text}" {"is also used in" if is_part else "points to"} {ranking.index.chain(unit)}'


def _doubts(decision: Decision, filled: Filled) -> Notes:
    ranking, candidates = decision.ranking, decision.candidates
    for row in np.flatnonzero(decision.is_ambiguous).tolist():
        units = ranking.chains.unit[candidates.chain[slice(*candidates.row.searchsorted([row, row + 1]))]]
        yield row, f"It fits {'; '.join(map(ranking.index.chain, units.tolist()))}"
    for row in np.flatnonzero((filled.unit == 0) & ~decision.is_ambiguous & ~decision.is_conflict).tolist():
        yield row, "Nothing below the country was found"
