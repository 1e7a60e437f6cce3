"""What a name may mean: one region's name, with type words and any of its ancestors before or after it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from geocordon.data.countries import NAMES, country_code
from geocordon.data.folding import UNSPACED_SCRIPTS
from geocordon.data.pack import unit_key
from geocordon.data.spelling import spelling_for
from geocordon.gis.gazetteer.directory import PLACE, Directory, groups
from geocordon.gis.gazetteer.rows import Row
from geocordon.gis.gazetteer.words import fit, is_type, plain, uninflected, words

_PIECE = re.compile(rf"[{UNSPACED_SCRIPTS}]|[^\s,;:/()'’\-、{UNSPACED_SCRIPTS}]+")
_LONGEST_NAME = 20  # words, or characters of a script without spaces
_MOST_PIECES = 40
_TYPE_PIECES = 4
_WHOLE_NAME = 3


class Meaning(NamedTuple):
    row: Row
    fit: int = 0  # of its type word, if it has one; highest where that word is part of its name
    type_word: str = ""
    type_leads: bool = False
    ancestors: int = 0  # how many are named with it


class _Phrase:
    """Folded text, and the places where it may be cut into words."""

    def __init__(self, text: str) -> None:
        pieces = [plain(piece) for piece in _PIECE.findall(text)]
        self.text = "".join(pieces)
        self.cuts = sorted({0, *accumulate(map(len, pieces))})

    def spans(self) -> Iterator[tuple[int, int]]:
        for at, start in enumerate(self.cuts):
            for end in self.cuts[at + 1 : at + 1 + _LONGEST_NAME]:
                yield start, end

    def after(self, start: int) -> list[int]:
        return [end for end in self.cuts if end > start][:_TYPE_PIECES]

    def before(self, end: int) -> list[int]:
        return [start for start in self.cuts if start < end][-_TYPE_PIECES:]


class Names:
    """All that the words of some texts may name, fetched at once from the directories."""

    def __init__(self, units: Directory, places: Sequence[Directory], texts: Iterable[str]) -> None:
        phrases = list(map(_Phrase, texts))
        spans = {phrase.text[start:end] for phrase in phrases for start, end in phrase.spans()}
        wanted = {name for span in spans for name, _, _ in _forms(span)}
        self._named: dict[str, list[Row]] = defaultdict(list)
        self._short: dict[str, list[Row]] = defaultdict(list)
        rows = [row for directory in (units, *places) for row in directory.named(wanted)]
        for row in [*rows, *groups()]:
            for name in wanted.intersection(row["names"]):
                self._named[name].append(row)
        for row in units.named(spans, "short_names"):
            for name in spans.intersection(row["short_names"]):
                self._short[name].append(row)
        self._countries = units.keyed([unit_key(code, code) for code in units.countries])

    def meanings(self, text: str) -> list[Meaning]:
        """Return what the whole text may mean, the most prominent first."""
        phrase = _Phrase(text)
        if len(phrase.cuts) > _MOST_PIECES:
            return []
        if "(" not in text and (country := self._country(text)):
            # Georgia is also a state; Mexico's own state and a town called China need a qualifier.
            # Granada is Grenada only in Spanish, so there every namesake counts.
            deepest = 1 if phrase.text in country["names"] else 3
            rivals = [
                row
                for row in self._named.get(phrase.text, ())
                if row["country"] != country["code"] and not row["retired"] and "members" not in row
            ]
            found = [Meaning(row) for row in (country, *rivals) if row["level"] <= deepest]
        else:
            found = self._read(phrase) or [Meaning(row) for row in self._short.get(phrase.text, ())]
        return sorted(found, key=lambda meaning: prominence(meaning.row))

    def mentioned(self, text: str) -> list[Row]:
        """Return the units that any words of the text name, the most prominent first."""
        rows = [row for row, *_ in self._mentions(_Phrase(text)) if row["level"] < PLACE]
        return sorted(rows, key=prominence)

    def _country(self, text: str) -> Row | None:
        code = None if text.strip().isdigit() else country_code(text)
        return self._countries.get(unit_key(code, code)) if code else None

    def _mentions(self, phrase: _Phrase) -> Iterator[tuple[Row, int, int, str, bool]]:
        """Yield each region that some words name, their place, their type word, and if they are weak."""
        for start, end in phrase.spans():
            span = phrase.text[start:end]
            for name, country, ending in _forms(span):
                for row in self._named.get(name, ()):
                    if country in ("", row["country"]) and (not ending or fit(ending, row)):
                        yield row, start, end, ending, False
            for row in self._short.get(span, ()):
                yield row, start, end, "", True
            if country_row := self._country(span):
                yield country_row, start, end, "", len(span) <= 3 and span.isascii()

    def _read(self, phrase: _Phrase) -> list[Meaning]:
        stretches: dict[int, list[_Stretch]] = defaultdict(list)
        rows = {}
        for row, start, end, ending, is_weak in self._mentions(phrase):
            stretches[row["key"]] += _with_type_words(phrase, row, start, end, ending, is_weak)
            rows[row["key"]] = row
        wholes = [row for row in rows.values() if "members" in row]
        # Quezon City is that city before it is any city called Quezon, and Tohoku is no ward called Toho.
        typed = {each[:2] for own in stretches.values() for each in own if each.type_word}
        found = []
        for key, row in rows.items():
            above = [*row["path"][:-1], *(whole["key"] for whole in wholes if holds(whole, row))]
            others = {each: stretches[each] for each in above if each in stretches}
            readings = [
                Meaning(
                    row, own.fit or _WHOLE_NAME * (own[:2] in typed), own.type_word, own.type_leads, ancestors
                )
                for own in stretches[key]
                if not own.is_weak
                for ancestors in _rest(phrase, own, others | {key: stretches[key]}, key)
            ]
            if readings:
                found.append(min(readings, key=lambda reading: (reading.ancestors, -reading.fit)))
        # "New Mexico" is one name before it is two.
        fewest = min((meaning.ancestors for meaning in found), default=0)
        return [meaning for meaning in found if meaning.ancestors == fewest]


class _Stretch(NamedTuple):
    """The words that name one region."""

    start: int
    end: int
    is_weak: bool  # an abbreviation or a code
    fit: int = 0
    type_word: str = ""
    type_leads: bool = False


def _forms(span: str) -> Iterator[tuple[str, str, str]]:
    """Yield the names that a span may be, each with the country of its inflection and its type word."""
    yield span, "", ""
    for country, name in uninflected(span):
        yield name, country, ""
    for ending in _attached() if span.endswith(_attached()) else ():
        if len(span) > len(ending) + 2 and span.endswith(ending):
            yield span.removesuffix(ending), "", ending


@cache
def _attached() -> tuple[str, ...]:
    rules = map(spelling_for, NAMES)
    return tuple({word for each in rules for word in each.attached if word in each.types_after})


def _with_type_words(
    phrase: _Phrase, row: Row, start: int, end: int, ending: str, is_weak: bool
) -> Iterator[_Stretch]:
    """Yield a name's stretch alone, and with each type word beside it that fits: Provincia di Parma."""
    yield _Stretch(start, end, is_weak, fit(ending, row) if ending else 0, ending)
    for stop in phrase.after(end):
        if score := fit(word := phrase.text[end:stop], row):
            yield _Stretch(start, stop, is_weak, score, word)
    links = [start, *(at for at in phrase.before(start) if phrase.text[at:start] in words("fillers"))]
    for link in links:
        for first in phrase.before(link):
            if score := fit(word := phrase.text[first:link], row):
                yield _Stretch(first, end, is_weak, score, word, type_leads=True)


def _rest(phrase: _Phrase, own: _Stretch, others: dict[int, list[_Stretch]], key: int) -> Iterator[int]:
    """Yield the number of ancestors for each way in which they and fillers make up the rest of the phrase."""
    waiting, seen = [(0, frozenset[int]())], set()
    while waiting:
        at, used = state = waiting.pop()
        if state in seen or own.start < at < own.end:
            continue
        seen.add(state)
        if at == len(phrase.text):
            yield len(used - {key})
        elif at == own.start:
            waiting.append((own.end, used))
        else:
            steps = [(end, used) for end in phrase.after(at) if phrase.text[at:end] in words("fillers")]
            steps += [
                (stretch.end, used | {other})
                for other, stretches in others.items()
                for stretch in stretches
                # A region's own name may be repeated in another script: Fukushima (福島県).
                if stretch.start == at
                and other not in used
                and (other != key or _differs(phrase, stretch, own))
            ]
            waiting += [step for step in steps if not at < own.start < step[0]]


def _differs(phrase: _Phrase, one: _Stretch, other: _Stretch) -> bool:
    scripts = {phrase.text[stretch.start : stretch.end].isascii() for stretch in (one, other)}
    return one.is_weak or len(scripts) == 2


def holds(whole: Row, row: Row) -> bool:
    """Tell whether a region lies in another."""
    if whole["key"] == row["key"]:
        return False
    return any(key in row["path"] for key in whole.get("members", [whole["key"]]))


def only_type_word(text: str) -> str | None:
    """Return the type word of a text that has only fillers besides, "" if it has only those, or None."""
    rest = "".join(piece for piece in map(plain, _PIECE.findall(text)) if piece not in words("fillers"))
    return rest if not rest or is_type(rest) else None


def prominence(row: Row) -> tuple[bool, int, int, str, str]:
    return bool(row["retired"]), row["level"], -(row["population"] or 0), row["country"], row["code"] or ""
