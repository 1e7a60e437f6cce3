"""The units that a name means: one unit's name, with those of any of its ancestors before or after it."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from geocordon.data.countries import country_code
from geocordon.data.folding import UNSPACED_SCRIPTS, fold
from geocordon.data.pack import unit_key
from geocordon.data.spelling import spelling_for
from geocordon.gis.gazetteer.directory import Directory
from geocordon.gis.gazetteer.rows import Row

_PIECE = re.compile(rf"[{UNSPACED_SCRIPTS}]|[^\s,;/()\-、{UNSPACED_SCRIPTS}]+")
_MOST_PIECES = 40


def meanings(directory: Directory, text: str) -> list[Row]:
    """Return the units that the text means under the strictest reading that gives any."""
    phrase = _Phrase(text)
    rows = directory.named(phrase.spans())
    exact = [row for row in rows if phrase.text in row["names"]]
    if "(" not in text and (code := country_code(text)):
        # Georgia is also a state; Mexico's own state and a town called China need a qualifier.
        # Granada is Grenada only in Spanish, so there every namesake counts.
        deepest = 1 if any(row["code"] == code for row in exact) else 3
        abroad = [row for row in exact if row["country"] != code and not row["retired"]]
        rivals = sorted((row for row in abroad if row["level"] <= deepest), key=prominence)
        if found := list(directory.keyed([unit_key(code, code)]).values()):
            return found + rivals
    found = (
        exact
        or [row for row in rows if phrase.text in _typed_names(row)]
        or _qualified(directory, phrase, rows, lambda row: row["names"])
        or _qualified(directory, phrase, rows, _typed_names)
        or directory.named([phrase.text], "short_names")
    )
    found = [row for row in found if _has_its_own_type(row, phrase.text)] or found
    return sorted(_in_force_first(found), key=prominence)


def prominence(row: Row) -> tuple[bool, int, int, str, str]:
    return bool(row["retired"]), row["level"], -(row["population"] or 0), row["country"], row["code"]


class _Phrase:
    """Folded text, and the places where it may be cut into names."""

    def __init__(self, text: str) -> None:
        pieces = [fold(piece) for piece in _PIECE.findall(text)]
        self.text = "".join(pieces)
        self._cuts = sorted({0, *accumulate(map(len, pieces))})

    def spans(self) -> set[str]:
        cuts = self._cuts[:_MOST_PIECES]
        return {self.text[start:end] for start in cuts for end in cuts if start < end}

    def consists_of(
        self, names: Sequence[set[str]], start: int = 0, used: frozenset[int] = frozenset()
    ) -> bool:
        """Tell whether the text is one of the first set's names and at most one of each other set's."""
        if start == len(self.text):
            return 0 in used
        return any(
            self.consists_of(names, end, used | {place})
            for end in self._cuts
            for place, own in enumerate(names)
            if end > start and place not in used and self.text[start:end] in own
        )


def _qualified(
    directory: Directory,
    phrase: _Phrase,
    rows: list[Row],
    own_names: Callable[[Row], Sequence[str] | set[str]],
) -> list[Row]:
    ancestors = directory.keyed({key for row in rows for key in row["path"][:-1]})
    names = {key: _typed_names(row) | {*row["short_names"]} for key, row in ancestors.items()}
    foreign = {span: unit_key(code, code) for span in phrase.spans() if (code := country_code(span))}
    for span, key in foreign.items():
        names.setdefault(key, set()).add(span)
    return [
        row
        for row in rows
        if phrase.consists_of([{*own_names(row)}, *(names.get(key, set()) for key in row["path"][:-1])])
    ]


def _typed_names(row: Row) -> set[str]:
    """Return the unit's names, bare and with each type word that fits its level: Fukushima-ken."""
    spelling = spelling_for(row["country"])
    after = ["", *(word for word, levels in spelling.types_after.items() if row["level"] in levels)]
    before = [word for word, levels in spelling.types_before.items() if row["level"] in levels]
    before += [f"{word}of" for word in [*after, fold(row["kind"] or "")] if word]
    names = row["names"]
    return {name + word for name in names for word in after} | {
        word + name for name in names for word in before
    }


def _has_its_own_type(row: Row, text: str) -> bool:
    """Iwaki City is the city, and not the towns of that name and level."""
    kinds = spelling_for(row["country"]).kinds
    words = [word for word, kind in kinds.items() if kind == kinds.get(row["kind"])]
    return any(name + word in text for name in row["names"] for word in words)


def _in_force_first(rows: list[Row]) -> Iterator[Row]:
    """Leave out a retired unit that lives on in a namesake."""
    keys = {row["key"] for row in rows}
    return (row for row in rows if keys.isdisjoint(row["successors"]))
