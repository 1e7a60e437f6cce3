"""Scoring whole chains of units against an address's mentions and postcode."""

from dataclasses import dataclass
from itertools import islice
from math import exp, log
from operator import attrgetter, itemgetter

from geocordon.gis.resolver import weights
from geocordon.gis.resolver.clues.lookup import NAME_SLOTS, UNIT_SLOTS, Index, Meaning, Unit
from geocordon.gis.resolver.clues.mentions import SLOT_BITS, Mention
from geocordon.gis.resolver.clues.postcodes import Postcode
from geocordon.gis.resolver.clues.words import Words
from geocordon.gis.resolver.index.entries import PLACE

_WORTH_SCORING = 7.0  # a chain this far below the best has no chance worth keeping
_MOST_SCORED = 60
_MOST_REGIONS = 12
_SUGGESTS_REGION = -3.0
_first, _score = itemgetter(0), attrgetter("score")

Clue = tuple[float, Mention, Meaning]


@dataclass(slots=True)
class Chain:
    """The reading that a site is in `unit`, and in none of its parts that are scored apart."""

    score: float
    unit: Unit
    clues: list[Clue]
    mask: int  # the words and slots that its clues take
    repeats: list[Mention]  # of its clues' names
    explained: int  # the words of its clues and of their repeats


class Scorer:
    """Holds one address's clues by the unit that they support."""

    def __init__(
        self, index: Index, words: Words, postcode: Postcode | None, mentions: list[Mention]
    ) -> None:
        self.index = index
        self.words = words
        self.postcode = postcode
        self.mentions: list[Mention] = []
        self.clues: dict[Unit, list[Clue]] = {index.root: []}
        self._regions: set[int] = set()
        self._chains: dict[Unit, Chain] = {}
        self._bases = {index.root: 0.0}  # the scores without clues of the units in play, parents first
        for unit in postcode.holders if postcode else ():
            self.clues[unit] = []
            self._regions.add(unit.region)
            self._enter(unit)
        self.add(mentions)

    def add(self, mentions: list[Mention]) -> None:
        self.mentions += mentions
        self._chains.clear()
        for mention in mentions:
            self._add_clues(mention, mention.match.likeliest)
        self._searched = tuple(self._regions)
        for mention in mentions:
            if others := mention.match.others:
                for region in self._searched:
                    if region in others:
                        self._add_clues(mention, mention.match.others_in(region))

    def add_far_namesakes(self) -> None:
        """Score a name in regions that nothing suggests, too: a dozen cities have a Kita-ku."""
        for mention in self.mentions:
            if mention.as_name > weights.SURE_AREA:
                for region in islice(mention.match.others, _MOST_REGIONS):
                    if region not in self._searched:
                        self._add_clues(mention, mention.match.others_in(region))

    def rank(self) -> list[Chain]:
        """Return the chains that have a chance, best first."""
        clues, bounds = self.clues, {}  # no chain scores more than all that is offered to it
        offered: dict[Unit | None, float] = {None: 0.0}
        for unit, base in self._bases.items():
            total = offered[unit.parent]
            if unit in clues:
                for clue in clues[unit]:
                    total += clue[0]
            offered[unit] = total
            bounds[unit] = total + base
        chains, floor = [], -1e9
        for unit in sorted(bounds, key=bounds.__getitem__, reverse=True)[:_MOST_SCORED]:
            if bounds[unit] < floor:
                break
            chains.append(chain := self.chain(unit))
            if chain.score - _WORTH_SCORING > floor:
                floor = chain.score - _WORTH_SCORING
        root = self.index.root
        if root not in self._chains and (chains[0].mask & NAME_SLOTS).bit_count() == 1:
            chains.append(self.chain(root))
        chains.sort(key=_score, reverse=True)
        while chains[-1].score < floor:
            chains.pop()
        return chains

    def chain(self, unit: Unit) -> Chain:
        """Score a unit's chain, giving each word to the clue that it is worth most to."""
        if unit in self._chains:
            return self._chains[unit]
        offered: list[Clue] = []
        for above in unit.path:
            if above in self.clues:
                offered += self.clues[above]
        offered.sort(key=_first, reverse=True)
        taken: list[Clue] = []
        texts: set[str] = set()
        score, mask, repeats = unit.prior, 0, []
        for clue in offered:
            weight, mention, meaning = clue
            is_repeat = meaning.name in texts or mention.text in texts
            if (mention.mask | meaning.slot) & mask:
                if is_repeat and not mention.mask & mask:
                    repeats.append(mention)
                continue
            if is_repeat and meaning.rank and not mention.is_typed_as(meaning):
                weight = min(weight, self._repeat_weight(clue, taken))
                clue = weight, mention, meaning
            texts.add(meaning.name)
            texts.add(mention.text)
            taken.append(clue)
            score += weight
            mask |= mention.mask | meaning.slot
        if self.postcode:
            score += self.postcode.weight_in(unit)
        score += self.silence_weight(unit, mask)
        explained = mask >> SLOT_BITS << SLOT_BITS
        for mention in repeats:
            explained |= mention.mask
        chain = self._chains[unit] = Chain(score, unit, taken, mask, repeats, explained)
        return chain

    def agreeing_parts(self, chain: Chain) -> int:
        """Count the names and the postcode that speak for a chain."""
        return (chain.mask & NAME_SLOTS).bit_count() + bool(
            self.postcode and self.postcode.weight_in(chain.unit)
        )

    def silence_weight(self, unit: Unit, mask: int) -> float:
        """Weigh a chain that names no unit. The country's also stands for homonyms too many to score."""
        if not unit.level:
            town = self.index.spelling.only_a_town_weight
            rest = (
                m.match.odds_of_rest
                * exp(m.as_ranks[PLACE] + m.in_longer + m.beside.in_road * weights.ROAD + town)
                for m in self.mentions
            )
            return log(exp(weights.NOTHING_NAMED) + max(rest, default=0))
        return 0 if mask & UNIT_SLOTS else self.index.spelling.only_a_town_weight

    def _repeat_weight(self, clue: Clue, taken: list[Clue]) -> float:
        """Exporters repeat fields, so a name's second use is worth little more than its unit's rarity."""
        _, mention, meaning = clue
        earlier = next(
            (other for _, m, other in taken if other.name == meaning.name or m.text == mention.text), meaning
        )
        rarity = abs(earlier.unit.prior - meaning.unit.prior)
        return max(rarity + self.index.spelling.repeat_odds, 0) if rarity else 0

    def _enter(self, unit: Unit) -> None:
        bases, postcode = self._bases, self.postcode
        if unit.parent and unit.parent not in bases:
            self._enter(unit.parent)
        bases[unit] = unit.prior + postcode.weight_in(unit) if postcode else unit.prior

    def _add_clues(self, mention: Mention, meanings: list[Meaning]) -> None:
        clues = self.clues
        for meaning in meanings:
            weight = mention.weight_of(meaning)
            if weight > 0:
                unit = meaning.unit
                if unit in clues:
                    clues[unit].append((weight, mention, meaning))
                else:
                    clues[unit] = [(weight, mention, meaning)]
                    self._enter(unit)
                if weight + unit.prior > _SUGGESTS_REGION:
                    self._regions.add(unit.region)
