"""A country's index: its units, and what a span of text may mean there."""

from math import exp, inf, log
from typing import Any, NamedTuple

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

_LIKELIEST = 5  # other meanings of a name are tried only in regions that the address suggests
_KEY_SLACK = 2  # the last letters of a key may change when more letters follow
_NAMING_WEIGHTS = [weights.NAMING[naming] for naming in Naming]


class Unit:
    """One of today's units. There is one object for each, so they compare by identity."""

    def __init__(self, position: int, record: UnitRecord, parent: "Unit | None") -> None:
        self.position = position
        self.key, self.code, self.level, _, self.name, self.kind, self.native_name = record[:7]
        self.prior, self.depth, self.circle = record[7:]
        self.path: tuple[Unit, ...] = (*parent.path, self) if parent else (self,)
        self.region: int = self.path[:2][-1].position
        self.chain: str = f"{self.name}, {parent.chain}" if parent else self.name


class Meaning(NamedTuple):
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


Weighed = tuple[float, bool, Entry]


class Match:
    """All the meanings of a span of text."""

    def __init__(self, index: "Index", weighed: list[Weighed], is_guess: bool = False) -> None:
        weighed.sort(key=lambda item: -item[0] - item[2].odds)
        self._index = index
        self.is_guess = is_guess  # of typos mended
        self.abroad = next(
            (entry.name for _, misspelt, entry in weighed if entry.rank == ABROAD and not misspelt), ""
        )
        self.is_exact = any(not misspelt for _, misspelt, _ in weighed)
        convincing = [
            entry.rank for worth, misspelt, entry in weighed if not misspelt or worth > weights.CONVINCING
        ]
        self.is_convincing = bool(convincing)
        self.names_unit = convincing.count(PLACE) < len(convincing)
        weighed = [item for item in weighed if item[2].rank != ABROAD]
        self.likeliest = [index.meaning(*item) for item in weighed[:_LIKELIEST]]
        self._rest = weighed[_LIKELIEST:]
        self.odds_of_rest = sum(exp(worth + entry.odds) for worth, _, entry in self._rest)
        self._by_region: dict[int, list[Meaning]] = {}

    def others_in(self, region: int) -> list[Meaning]:
        if region not in self._by_region:
            self._by_region[region] = [
                self._index.meaning(*item) for item in self._rest if item[2].region == region
            ]
        return self._by_region[region]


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
        weighed, common = [], weights.COMMON_WORD if typed in self.spelling.common_words else 0
        for name, entries in groups:
            misspelt = name != typed
            alike = [entry for _, others in groups for entry in others] if misspelt else entries
            homonyms, regions = len(alike), len({entry[1] for entry in alike})
            letters = min(len(name), len(typed)) if name.isascii() else 3 * len(name)
            change = 0.0
            if misspelt:
                respelling = self.spelling.respelling_cost * max(OSA.distance(name, typed) - typos, 0)
                change = (cost or weights.OTHER_SPELLING) - respelling
            worth = self._worth(letters, regions - 1) + change
            as_place = self._worth(letters, homonyms - 0.5) + change + (weights.MENDED_PLACE if typos else 0)
            for entry in map(Entry._make, entries):
                if entry.naming != Naming.ABBREVIATION:
                    own = as_place if entry.rank == PLACE else worth
                    own += common if entry.rank else 0
                    weighed.append((own + _NAMING_WEIGHTS[entry.naming], misspelt, entry))
                elif not misspelt:
                    weighed.append((self.spelling.abbreviation_weight, False, entry))
        return [item for item in weighed if item[0] > 0]

    def meaning(self, worth: float, misspelt: bool, entry: Entry) -> Meaning:
        _, _, unit, rank, naming, kind, name, share, former, circle = entry
        if rank == PLACE:
            slot = 256 << self._place_slots.setdefault(kind, len(self._place_slots) % 8)
        elif former or (naming == Naming.ABBREVIATION and not rank):
            slot = 16 << rank
        else:
            slot = 1 << rank
        weight = worth + share + (0 if rank else weights.OWN_COUNTRY)
        return Meaning(
            self.units[unit], rank, weight, slot, kind, naming, name, misspelt, share, former, circle
        )

    def _worth(self, letters: int, namesakes: float) -> float:
        rarity = min(weights.SHORTEST_NAME + self.spelling.letter_weight * letters, weights.LONGEST_NAME)
        return -log(exp(-rarity) + self._chance_of_reuse * namesakes)

    def _look_up(self, span: str) -> tuple[Match | None, bool]:
        """Return the span's match, and whether a longer span could have one."""
        key = self.spelling.key(span)
        start = Prefix.NAME + (key[:-_KEY_SLACK] if key.isascii() else key)
        if next(self.store.keys.iterkeys(start), None) is None:
            return None, False
        weighed = self.weigh(span, key) if Prefix.NAME + key in self.store.keys else None
        return Match(self, weighed) if weighed else None, True

    def _unit(self, position: int) -> Unit:
        record = UnitRecord._make(self.store.get(f"{Prefix.UNIT}{position}"))
        if not position:
            return Unit(0, record._replace(name=NAMES.get(self.country, "")), None)
        return Unit(position, record, self.units[record.parent])
