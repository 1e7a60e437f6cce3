"""What a file's columns mean: each publisher's spellings of them, or the ones that the user names."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from geocordon.data.folding import fold
from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer.imports.layer import Options

# Matched against folded headings; the group is the level. Of several names, the earlier pattern's leads.
_BY_LEVEL = (
    ("codes", r"adm(?:in)?(\d)pcode?|iso(1)|gid(\d)|level(\d)code"),
    ("kinds", r"engtype(\d)"),
    ("names", r"adm(?:in)?(\d)(?:name)?en|adm(?:in)?(\d)name|name(\d)|level(\d)"),
    ("names", r"adm(?:in)?(\d)(?:name)?(?!id)[a-z]{2}|adm(\d)name\d|level(\d)native"),
    ("names", r"adm(?:in)?(\d)(?:ref|alt)\w*|(?:var|nl)name(\d)"),
)
_WITHOUT_LEVEL = (
    ("codes", "shapeiso|pcode|code|iso31662"),
    ("names", "shapename|nameen"),
    ("names", "name"),
)
_COUNTRY = "iso2|iso3|shapegroup|gid0|adm0pcode|admin0pcode|country|countrycode"


@dataclass
class Naming:
    """The columns that describe one level."""

    names: list[str] = field(default_factory=list)
    codes: list[str] = field(default_factory=list)
    kinds: list[str] = field(default_factory=list)


@dataclass
class Columns:
    levels: dict[int, Naming]  # from the top down
    has_levels: bool  # false where the keys above only give the order
    country: str | None


def recognise(headings: Sequence[str], options: Options, title: str) -> Columns:
    country = next((found for key in _COUNTRY.split("|") for found in headings if fold(found) == key), None)
    if options.name_columns:
        return Columns(_named(headings, options, title), bool(options.parent_columns), country)
    if options.code_column or options.parent_columns:
        raise GeocordonError("--code-column and --parent-column go with --name-column")
    levels: dict[int, Naming] = defaultdict(Naming)
    for role, pattern in _BY_LEVEL:
        # GADM's ISO code, where it has one, comes before its own.
        for heading in sorted(headings, key=lambda heading: not fold(heading).startswith("iso")):
            if found := re.fullmatch(pattern, fold(heading)):
                getattr(levels[int(found[found.lastindex or 1])], role).append(heading)
    named = {level: levels[level] for level in sorted(levels) if levels[level].names}
    if any(named):
        return Columns(named, True, country)
    naming = Naming()
    for role, pattern in _WITHOUT_LEVEL:
        getattr(naming, role).extend(heading for heading in headings if re.fullmatch(pattern, fold(heading)))
    if naming.names:
        return Columns({1: naming}, False, country)
    if named or "gid0" in map(fold, headings):
        return Columns({0: Naming([country or ""])}, True, country)
    raise GeocordonError(f"{title} has no known column of names among {_list(headings)}; add --name-column")


def _named(headings: Sequence[str], options: Options, title: str) -> dict[int, Naming]:
    def column(name: str) -> str:
        for heading in sorted(headings, key=lambda heading: heading != name):
            if heading.casefold() == name.casefold():
                return heading
        raise GeocordonError(f"{title} has no column {name!r} among {_list(headings)}")

    own = Naming([*map(column, options.name_columns)], [*map(column, filter(None, [options.code_column]))])
    chain = [*(Naming([column(name)]) for name in options.parent_columns), own]
    top = max(1, (options.level or 0) - len(chain) + 1)
    return dict(enumerate(chain, top))


def _list(headings: Sequence[str]) -> str:
    return ", ".join(repr(heading[:30]) for heading in headings[:30]) or "none"
