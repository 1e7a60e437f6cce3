"""A country's units, places and postcodes, arranged for drawing at random."""

import re
from collections import Counter, defaultdict
from itertools import accumulate
from random import Random
from typing import Any, NamedTuple

import pyarrow as pa

from geocordon.classifier.training.recipe import TrainingError
from geocordon.data.folding import fold
from geocordon.data.pack import Pack

PLACE = 4
_USUAL_POPULATION = 1000
_MARKUP = re.compile(r"[<>;\t]")
_SYLLABLE_END = re.compile(
    r"(?<=[aeiou])(?=[^aeiou ][aeiou])|(?<=[nrl])(?=[^aeioug ]h?[aeiou])|(?<=ng)(?=[^aeiou ])"
)


class Area(NamedTuple):
    code: str  # for a place, that of its unit
    level: int  # 0 to 3, or PLACE
    name: str
    kind: str = ""
    native_name: str = ""
    aliases: tuple[str, ...] = ()  # in Latin script, with former names
    abbreviations: tuple[str, ...] = ()
    population: int = 0
    lat: float | None = None
    lon: float | None = None


class _Lottery:
    """Draws populous areas more often, though less than in proportion."""

    def __init__(self, areas: list[Area]) -> None:
        self._areas = areas
        self._weights = list(accumulate((area.population or _USUAL_POPULATION) ** 0.6 for area in areas))

    def draw(self, rng: Random) -> Area:
        return rng.choices(self._areas, cum_weights=self._weights)[0]


class Areas:
    def __init__(self, pack: Pack) -> None:
        rows = [row for row in _rows(pack.units) if not row["retired"]]
        self.units = {row["code"]: _area(row, row["code"], row["level"]) for row in rows}
        self._parents = {row["code"]: row["parent_code"] for row in rows}
        places = defaultdict(list)
        for row in _rows(pack.places):
            if row["unit_code"] in self.units and row["kind"] != "road":
                places[row["unit_code"]].append(_area(row, row["unit_code"], PLACE))
        self._places = {code: _Lottery(areas) for code, areas in places.items()}
        self._children = Counter(self._parents.values())
        self.leaves = [unit for code, unit in self.units.items() if code not in self._children]
        self._homes = [
            unit._replace(population=self._residents(unit, places.get(code, [])))
            for code, unit in self.units.items()
            if code in places or code not in self._children
        ]
        self._homes_within: dict[str, _Lottery] = {}
        self._towns = [place for areas in places.values() for place in areas] or list(self.units.values())
        self._postcodes = defaultdict(list)
        for row in pack.postcodes.select(["unit_code", "postcode"]).to_pylist():
            self._postcodes[row["unit_code"]].append(row["postcode"])

    def chain(self, code: str) -> tuple[Area, ...]:
        """Return the unit and those that hold it, from level 1 down."""
        unit = self.units.get(code)
        return (*self.chain(self._parents[code]), unit) if unit and unit.level else ()

    def draw_chain(self, rng: Random, within: str = "") -> tuple[Area, ...]:
        if within not in self._homes_within:
            homes = [home for home in self._homes if not within or self._holds(within, home.code)]
            if not homes:
                raise TrainingError(f"the gazetteer has no unit {within}")
            self._homes_within[within] = _Lottery(homes)
        return self.chain(self._homes_within[within].draw(rng).code)

    def draw_place(self, rng: Random, code: str) -> Area | None:
        return self._places[code].draw(rng) if code in self._places else None

    def draw_postcode(self, rng: Random, chain: tuple[Area, ...]) -> str:
        """Return a postcode, or the leading part of one, of the deepest unit that has any."""
        codes = next(
            (self._postcodes[unit.code] for unit in chain[::-1] if unit.code in self._postcodes), [""]
        )
        return max(rng.choices(codes, k=4), key=len)

    def draw_town(self, rng: Random) -> Area:
        return rng.choice(self._towns)

    def coin(self, rng: Random) -> str:
        """Return a word that starts like one local name and ends like another."""
        first, second = (syllables(max(self.draw_town(rng).name.split(), key=len)) for _ in range(2))
        ending = second[-1] if rng.random() < 0.6 else "".join(second[len(second) // 2 :])
        return "".join(first[: rng.randint(1, max(1, len(first) - 1))]) + ending.lower()

    def _residents(self, unit: Area, places: list[Area]) -> int:
        """Estimate how many live in the unit and in no smaller one."""
        in_places = sum(place.population or _USUAL_POPULATION for place in places)
        return in_places if unit.code in self._children else max(in_places, self._population(unit))

    def _population(self, unit: Area) -> int:
        parent = self.units.get(self._parents[unit.code])
        if unit.population or not parent or not parent.level:
            return unit.population
        return self._population(parent) // self._children[parent.code]

    def _holds(self, outer: str, code: str) -> bool:
        return any(unit.code == outer for unit in self.chain(code))


def syllables(word: str) -> list[str]:
    return _SYLLABLE_END.split(word)


def _rows(table: pa.Table) -> list[dict[str, Any]]:
    return list(table.select([name for name in table.column_names if name != "geometry"]).to_pylist())


def _area(row: dict[str, Any], code: str, level: int) -> Area:
    others = (row["aliases"] or []) + (row.get("former_names") or [])
    return Area(
        code,
        level,
        _MARKUP.sub(" ", row["name"]),
        row["kind"] or "",
        row["native_name"] or "",
        tuple(name for name in others if fold(name).isascii() and not _MARKUP.search(name)),
        tuple(row.get("abbreviations") or ()),
        row["population"] or 0,
        row["lat"],
        row["lon"],
    )
