"""Reads a pasted list of regions. The list's own country, level and parents settle its homonyms."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer.clauses import Item, read_items, split_notice
from geocordon.gis.gazetteer.directory import PLACE, SMALLEST_TOWN, open_directory, sounds
from geocordon.gis.gazetteer.finding import by_code, in_scope, nearest, open_names
from geocordon.gis.gazetteer.names import Meaning
from geocordon.gis.gazetteer.regions import NamedRegion, as_region, best_known, list_choices
from geocordon.gis.gazetteer.words import fit, plain
from geocordon.gis.language import N_, _
from geocordon.gis.progress import Progress, silent

MAX_CHARACTERS = 100_000
MAX_NAMES = 5_000
_MOST_SOUGHT = 10  # unknown names that are offered the nearest
_CODE = re.compile(r"[A-Z]{2}[-:]\w+")

PROBLEMS = {
    "unknown": N_("is no region that the gazetteer knows"),
    "elsewhere": N_("is not known in the region or country that the list puts it in"),
    "ambiguous": N_("has several meanings"),
    "smaller": N_("is known only as a place, which may be smaller than the unit that the list means"),
    "holds others": N_("may be a region of the list, or only say where others are"),
}


class Reading(NamedTuple):
    """What one name of a notice was taken for."""

    text: str
    region: NamedRegion | None
    is_parent: bool = False  # it only says where other names are
    problem: str = ""  # a key of PROBLEMS
    choices: tuple[NamedRegion, ...] = ()

    def __str__(self) -> str:
        if not self.region:
            advice = _('; if the second, write "in" before it') if self.problem == "holds others" else ""
            choices = (
                _(" (choices: {choices})", choices=list_choices(self.choices[:5])) if self.choices else ""
            )
            return f'"{self.text}" {_(PROBLEMS[self.problem])}{advice}{choices}'
        remark = _(", which only says where the others are") if self.is_parent else ""
        remark += _(", taken as the wider unit that holds it") if self.region.is_wider else ""
        return f"{self.text} = {self.region.label} [{self.region.text}]{remark}"


def read_notice(
    database: Database,
    text: str,
    countries: Collection[str] = (),
    chosen: Mapping[int, NamedRegion] | None = None,
    progress: Progress = silent,
) -> list[Reading]:
    """Return a reading of every name in the text. `chosen` holds a person's choices, by position."""
    if len(text) > MAX_CHARACTERS:
        raise GeocordonError(
            _(
                "a list of regions may have at most {max_characters:,} characters",
                max_characters=MAX_CHARACTERS,
            )
        )
    chunks = list(split_notice(text))
    if len(chunks) > MAX_NAMES:
        raise GeocordonError(_("a list of regions may have at most {max_names:,} names", max_names=MAX_NAMES))

    def read(near: Collection[str]) -> list[Item]:
        names = open_names(database, [chunk.text for chunk in chunks], progress, near)

        def meanings(name: str) -> list[Meaning]:
            coded = by_code(database, name, progress) if _CODE.fullmatch(name) else []
            return [Meaning(row) for row in coded] or in_scope(names.meanings(name), countries)

        items = read_items(chunks, meanings)
        _settle(items)
        return items

    items = read(())
    known = Counter(item.meanings[0].row["country"] for item in items if item.meanings)
    near = countries or [country for country, _ in known.most_common(3)]
    if near and not all(item.meanings for item in items):
        items = read(near)
    _respell(database, items)
    readings = list(_readings(database, items, near))
    for at, region in (chosen or {}).items():
        readings[at] = Reading(readings[at].text, region)
    return readings


def _settle(items: Sequence[Item]) -> None:
    """Narrow each name's meanings to the list's country, its type words, its level and its parents."""
    targets = [item for item in items if not item.is_parent]
    if (country := _list_country(targets)) is not None:
        for item in targets:
            item.narrow(lambda row: (row["country"] if row["level"] else "") == country)
            if all(_is_stray(meaning, item, country) for meaning in item.meanings):
                item.drop_all()
    for item in targets:
        item.meanings = [each._replace(fit=each.fit or fit(item.hint, each.row)) for each in item.meanings]
        item.keep_best(lambda meaning: meaning.fit)
        item.narrow(lambda row: row["level"] < PLACE or (row["population"] or 0) >= SMALLEST_TOWN)
    levels = Counter(
        level for item in targets for level in {meaning.row["level"] for meaning in item.meanings}
    )
    level = min(levels, key=lambda each: (-levels[each], each), default=0)
    for item in targets if levels[level] > 1 else ():
        item.narrow(lambda row: row["level"] == level and not row["retired"])
    sure = [item.meanings[0].row for item in targets if len(best_known(item.meanings)) == 1]
    neighbours = Counter(key for row in sure for key in row["path"][1:-1])
    for item in targets:
        if (
            len({meaning.row["level"] for meaning in item.meanings}) == 1
            and len(best_known(item.meanings)) > 1
        ):
            item.keep_best(lambda meaning: sum(neighbours[key] > 1 for key in meaning.row["path"][1:-1]))
    for parent in (item for item in items if item.is_parent):
        parent.keep_holders()


def _respell(database: Database, items: Sequence[Item]) -> None:
    """Take an unknown name for another romanisation of a unit, if that is a sibling of the list's own."""
    rows = [item.meanings[0].row for item in items if len(item.meanings) == 1 and not item.is_parent]
    parents = {row["path"][-2] for row in rows if row["level"] in range(1, PLACE)}
    countries = {row["country"] for row in rows if row["country"]}
    for item in (item for item in items if not (item.meanings or item.dropped or item.parents)):
        keys = [key for country in countries for key in sounds(country, [plain(item.text)])]
        alike = open_directory(database, silent).named(keys, "sounds")
        item.meanings = [Meaning(row) for row in alike if row["level"] and row["path"][-2] in parents]


def _list_country(items: Sequence[Item]) -> str | None:
    """Return the country that most of the names are in, "" if most are countries, or None if none leads."""
    names: Counter[str] = Counter()
    highest: Counter[str] = Counter()
    for item in items:
        levels: dict[str, int] = {}
        for row in (meaning.row for meaning in item.meanings):
            country = row["country"] if row["level"] else ""
            levels[country] = min(row["level"], levels.get(country, PLACE))
        names.update(levels.keys())
        highest.update(country for country, level in levels.items() if level <= 1)
    ranks = sorted(((count, highest[country], country) for country, count in names.items()), reverse=True)
    if not ranks or ranks[0][0] < 2 or (ranks[1:] and ranks[0][:2] == ranks[1][:2]):
        return None
    return ranks[0][2]


def _is_stray(meaning: Meaning, item: Item, country: str) -> bool:
    """A misspelt name is often some small place abroad."""
    is_placed = meaning.ancestors or meaning.fit >= 2 or item.parents or "names" not in meaning.row
    return meaning.row["country"] != country and meaning.row["level"] > 1 and not is_placed


def _readings(database: Database, items: Sequence[Item], countries: Collection[str]) -> Iterator[Reading]:
    found = [best_known(item.meanings) for item in items]
    sure = [
        item.meanings[0].row
        for item, regions in zip(items, found, strict=True)
        if len(regions) == 1 and not item.is_parent
    ]
    above = {key for row in sure for key in row["path"][:-1]}
    sought = 0
    for item, regions in zip(items, found, strict=True):
        if not regions:
            sought += 1
            choices = nearest(database, item.text, countries) if sought <= _MOST_SOUGHT else []
            choices = best_known(item.dropped) + choices
            problem = "elsewhere" if item.dropped else "unknown"
            yield Reading(
                item.text,
                None,
                problem=problem,
                choices=tuple({each.text: each for each in choices}.values()),
            )
        elif item.is_parent:
            yield Reading(item.text, regions[0], is_parent=True)
        elif len(regions) > 1:
            yield Reading(item.text, None, problem="ambiguous", choices=tuple(regions))
        elif item.hint and all(each.row["level"] == PLACE and not each.fit for each in item.meanings):
            holders = open_directory(database, silent).keyed([each.row["path"][-2] for each in item.meanings])
            choices = [*map(as_region, holders.values()), *regions]
            yield Reading(item.text, None, problem="smaller", choices=tuple(choices))
        elif item.doubts or (len(regions[0].units) == 1 and above & regions[0].units.keys()):
            yield Reading(
                item.text, None, problem="holds others", choices=(*regions, *best_known(item.doubts))
            )
        else:
            yield Reading(item.text, regions[0])
