"""The units that a text may mean: as typed, as begun, in another romanisation, or misspelt."""

import pyarrow.compute as pc
from rapidfuzz import process
from rapidfuzz.distance import OSA

from geocordon.gis.gazetteer.directory import Directory, sounds
from geocordon.gis.gazetteer.names import Names, prominence
from geocordon.gis.gazetteer.rows import Row
from geocordon.gis.gazetteer.words import plain

_MOST_READ = 2000


def suggestions(directory: Directory, text: str, limit: int) -> list[Row]:
    name, *parents = [plain(part) for part in text.split(",")]
    if not name:
        return []
    found = sorted(Names(directory, [], [text]).meanings(text), key=lambda meaning: -meaning.fit)
    rows = [meaning.row for meaning in found]
    keys = {key for country in directory.countries for key in sounds(country, [name])}
    loose = directory.named([name]) + directory.named(keys, "sounds")
    loose += directory.starting(name, _MOST_READ if parents else limit)
    loose += _misspelt(directory, name) if not rows else []
    loose.sort(key=lambda row: (_remoteness(row, name, keys), prominence(row)))
    rows += _under(directory, loose, parents) or ([] if rows else loose)
    return list({row["key"]: row for row in rows}.values())[:limit]


def _remoteness(row: Row, name: str, keys: set[str]) -> float:
    """Rank by how well the name fits and how high the unit is, so that a hamlet does not hide a province."""
    if name in row["names"]:
        misfit = 0
    elif not keys.isdisjoint(row["sounds"]) or any(own.startswith(name) for own in row["names"]):
        misfit = 2
    else:
        misfit = 2 + 2 * min(OSA.distance(name, own) for own in row["names"])
    return float(misfit + 1.1 * row["level"] + 2 * bool(row["retired"]))


def _misspelt(directory: Directory, name: str) -> list[Row]:
    edits = min(2, len(name) // 4)
    names = directory.all()
    alike = names.filter(pc.less_equal(pc.abs(pc.subtract(pc.utf8_length(names), len(name))), edits))
    near = process.extract(name, alike.to_pylist(), scorer=OSA.distance, score_cutoff=edits, limit=200)
    return directory.named([found[0] for found in near])


def _under(directory: Directory, rows: list[Row], parents: list[str]) -> list[Row]:
    """Keep the units that have, for each of the parents, an ancestor whose name begins so."""
    ancestors = directory.keyed({key for row in rows for key in row["path"][:-1]} if parents else ())

    def lies_in(row: Row, parent: str) -> bool:
        above = (ancestors[key] for key in row["path"][:-1] if key in ancestors)
        return any(name.startswith(parent) for unit in above for name in unit["names"] + unit["short_names"])

    return [row for row in rows if all(lies_in(row, parent) for parent in parents if parent)]
