"""A country's index: its units, and what a span of text may mean there."""

from dataclasses import dataclass
from math import exp, inf, log
from operator import itemgetter
from typing import Any

from rapidfuzz.distance import OSA

from geocordon.data.countries import NAMES
from geocordon.data.spelling import spelling_for
from geocordon.gis.resolver import weights
from geocordon.gis.resolver.clues.memo import Memo
from geocordon.gis.resolver.index.entries import ABROAD, PLACE, Circle, Entry, Naming, Prefix, UnitRecord
from geocordon.gis.resolver.index.store import Store

# Meaning.slot has four bits for the levels, four for retired units' levels, and eight for kinds of place.
REGION_SLOT = 0b10
UNIT_SLOTS = 0b1110_1110
NAME_SLOTS = 0b1111_1111_1110_1110

_LIKELIEST = 5  # other meanings are tried in regions that the address suggests, or for a lone name
_KEY_SLACK = 2  # the last letters of a key may change when more letters follow
_MAY_GROW, _DEAD_END = (None, True), (None, False)


class Unit:
    """One of today's units. There is one object for each, so they compare by identity."""

    __slots__ = (
        "chain",
        "circle",
        "code",
        "depth",
        "key",
        "kind",
        "level",
        "name",
        "native_name",
        "parent",
        "path",
        "position",
        "prior",
        "region",
    )

    def __init__(self, position: int, record: UnitRecord, parent: "Unit | None") -> None:
        self.position, self.parent = position, parent
        self.key, self.code, self.level, _, self.name, self.kind, self.native_name = record[:7]
        self.prior, self.depth, self.circle = record[7:]
        self.path: tuple[Unit, ...] = (*parent.path, self) if parent else (self,)
        self.region: int = parent.region if parent and parent.level else position
        self.chain: str = f"{self.name}, {parent.chain}" if parent else self.name


@dataclass(slots=True, eq=False)
class Meaning:
    """A unit that a span of text supports, and by how much before its context is weighed."""

    unit: Unit
    rank: int
    weight: float
    slot: int  # a bit; a chain takes one mention for each slot
    kind: str
    naming: int
    name: str
    misspelt: bool
    share: float
    former: tuple[int, ...]
    circle: Circle | None
    needs_type: bool  # the span is a word such as Park, which seldom stands alone as a name


# Its odds before the context is weighed, its name's worth, whether that is misspelt, and an Entry's fields.
Weighed = tuple[float, float, bool, tuple[Any, ...]]
_REGION, UNIT_FIELD, _RANK, _NAME = map(Entry._fields.index, ("region", "unit", "rank", "name"))
_odds, _region = itemgetter(0), itemgetter(_REGION)


class Match:
    """All the meanings of a span of text."""

    __slots__ = (
        "_index",
        "_rest",
        "_text",
        "abroad",
        "is_convincing",
        "is_exact",
        "is_guess",
        "likeliest",
        "names_unit",
        "odds_of_rest",
        "others",
    )

    def __init__(self, index: "Index", text: str, weighed: list[Weighed], is_guess: bool = False) -> None:
        self.is_guess = is_guess  # of typos mended
        self.abroad = ""
        self.is_exact = self.is_convincing = self.names_unit = False
        self.likeliest: list[Meaning] = []
        self.odds_of_rest = 0.0
        self.others: dict[int, list[Meaning] | None] = {}  # by region; made when first asked for
        self._rest: list[Weighed] = []
        self._index, self._text = index, text
        weighed.sort(key=_odds, reverse=True)
        for item in weighed:
            odds, worth, misspelt, entry = item
            self.is_exact |= not misspelt
            if not misspelt or worth > weights.CONVINCING:
                self.is_convincing = True
                self.names_unit |= entry[_RANK] != PLACE
            if entry[_RANK] == ABROAD:
                self.abroad = self.abroad or ("" if misspelt else entry[_NAME])
            elif len(self.likeliest) < _LIKELIEST:
                self.likeliest.append(index.meaning(text, item))
            else:
                self._rest.append(item)
                self.others[entry[_REGION]] = None
                self.odds_of_rest += exp(odds)

    def others_in(self, region: int) -> list[Meaning]:
        meanings = self.others[region]
        if meanings is None:
            meanings = [
                self._index.meaning(self._text, item) for item in self._rest if item[3][_REGION] == region
            ]
            self.others[region] = meanings
        return meanings


class Index:
    def __init__(self, country: str, store: Store) -> None:
        self.country = country
        self.spelling = spelling_for(country)
        self.store = store
        self.units: Memo[int, Unit] = Memo(self._unit, limit=inf)
        self.spans: Memo[str, tuple[Match | None, bool]] = Memo(self._look_up)
        self.root = self.units[0]
        self._chance_of_reuse = weights.REUSE_OF_NAMES / max(store.get(Prefix.SIZE), 20_000)
        self._place_slots: dict[str, int] = {}

    def names_starting(self, word: str) -> list[str]:
        """Return the folded names that are the word, or its start."""
        return [key[1:] for key in self.store.keys.prefixes(Prefix.WORD + word)]

    def weigh(self, typed: str, key: str, typos: int = 0, cost: float = 0) -> list[Weighed]:
        """Return the entries under a key, each with what its name is worth when written as `typed`."""
        groups: list[tuple[str, list[Any]]] = self.store.get(Prefix.NAME + key) or []
        weighed: list[Weighed] = []
        common = weights.COMMON_WORD if typed in self.spelling.common_words else 0
        for name, entries in groups:
            misspelt, alike, change = name != typed, entries, 0.0
            if misspelt:
                alike = [entry for _, others in groups for entry in others]
                respelling = self.spelling.respelling_cost * max(OSA.distance(name, typed) - typos, 0)
                change = (cost or weights.OTHER_SPELLING) - respelling
            letters = min(len(name), len(typed)) if name.isascii() else 3 * len(name)
            by_chance = exp(
                -min(weights.SHORTEST_NAME + self.spelling.letter_weight * letters, weights.LONGEST_NAME)
            )
            regions = len(set(map(_region, alike)))
            as_unit = change - log(by_chance + self._chance_of_reuse * (regions - 1))
            as_place = change - log(by_chance + self._chance_of_reuse * (len(alike) - 0.5))
            as_place += weights.MENDED_PLACE if typos else 0
            for entry in entries:
                odds, _, _, rank, naming = entry[:5]
                if naming == Naming.ABBREVIATION:
                    worth = 0 if misspelt else self.spelling.abbreviation_weight
                else:
                    worth = (as_place if rank == PLACE else as_unit) + (common if rank else 0)
                    worth += weights.NAMING[naming]
                if worth > 0:
                    weighed.append((worth + odds, worth, misspelt, entry))
        return weighed

    def meaning(self, typed: str, weighed: Weighed) -> Meaning:
        _, worth, misspelt, (_, _, unit, rank, naming, kind, name, share, former, circle) = weighed
        if rank == PLACE:
            slot = 256 << self._place_slots.setdefault(kind, len(self._place_slots) % 8)
        elif former or (naming == Naming.ABBREVIATION and not rank):
            slot = 16 << rank
        else:
            slot = 1 << rank
        weight = worth + share + (0 if rank else weights.OWN_COUNTRY)
        return Meaning(
            self.units[unit],
            rank,
            weight,
            slot,
            kind,
            naming,
            name,
            misspelt,
            share,
            former,
            circle,
            typed in self.spelling.need_type,
        )

    def _look_up(self, span: str) -> tuple[Match | None, bool]:
        """Return the span's match, and whether a longer span could have one."""
        key = self.spelling.key(span)
        if weighed := self.weigh(span, key) if Prefix.NAME + key in self.store.keys else None:
            return Match(self, span, weighed), True
        start = Prefix.NAME + (key[:-_KEY_SLACK] if key.isascii() else key)
        return _MAY_GROW if next(self.store.keys.iterkeys(start), None) else _DEAD_END

    def _unit(self, position: int) -> Unit:
        record = UnitRecord._make(self.store.get(f"{Prefix.UNIT}{position}"))
        if not position:
            return Unit(0, record._replace(name=NAMES.get(self.country, "")), None)
        return Unit(position, record, self.units[record.parent])
