"""Turns the rows of a file into features."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from geocordon.data.countries import country_code
from geocordon.gis.gazetteer.formats.columns import Columns, Naming
from geocordon.gis.gazetteer.imports.layer import Feature, Parent

Row = Mapping[str, str]

_BLANKS = {"", "NA", "N/A", "n.a.", "None", "NULL", "null", "-", "?"}
_LONGEST_NAME = 200
_TYPE_WORD_SHARE = 0.6
_country_code = lru_cache(maxsize=1000)(country_code)


def is_in(country: str, row: Row, columns: Columns) -> bool:
    """Tell whether the row is of this country, or does not say."""
    return (columns.country and _country_code(row[columns.country])) in (country, None)


def feature(row: Row, columns: Columns, level: int) -> Feature | None:
    """Return what the row says of its unit at one level, or None if it names none."""
    naming = columns.levels[level]
    if not (names := _cells(row, naming.names)):
        return None
    parents = [
        Parent(above, parent_names[0], _code(row, upper))
        for above, upper in columns.levels.items()
        if 0 < above < level and (parent_names := _cells(row, upper.names))
    ]
    kind = "".join(_cells(row, naming.kinds)[:1]).lower()
    return Feature(names[0], names[1:], _code(row, naming), kind, parents)


def split_type_word(features: Sequence[Feature]) -> None:
    """Make a kind of the word that most names begin or end with: Jaffna District, Inkhundla Hosea."""
    for at in (-1, 0) if len(features) > 3 else ():
        word, count = Counter(feature.name.split()[at] for feature in features).most_common(1)[0]
        for feature in features if count > _TYPE_WORD_SHARE * len(features) else ():
            words = feature.name.split()
            if words.pop(at) == word and re.search(r"[^\W\d]{2}", rest := " ".join(words)):
                feature.aliases.append(feature.name)
                feature.name, feature.kind = rest, feature.kind or word.lower()


def _code(row: Row, naming: Naming) -> str:
    return "".join("".join(_cells(row, naming.codes)[:1]).split())


def _cells(row: Row, headings: Iterable[str]) -> list[str]:
    parts = (_printable(part) for heading in headings for part in row[heading].split("|"))
    return list(dict.fromkeys(part[:_LONGEST_NAME] for part in parts if part not in _BLANKS))


def _printable(text: str) -> str:
    return " ".join("".join(filter(str.isprintable, word)) for word in text.split()).strip()
