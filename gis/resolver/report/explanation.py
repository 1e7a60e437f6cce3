"""Naming the evidence that adds up to each chain's score."""

from collections.abc import Iterator

from geocordon.gis.resolver.index.entries import Naming
from geocordon.gis.resolver.ranking.chains import Chain, Clue, Scorer
from geocordon.gis.resolver.ranking.countries import Choice
from geocordon.gis.resolver.ranking.decision import Decision
from geocordon.gis.resolver.result import Evidence, Reading

_MOST_READINGS = 6
_RANKS = ("country", "level 1", "level 2", "level 3", "place")


def explain(choice: Choice) -> tuple[Reading, ...]:
    return tuple(reading for chance, decision in choice.options for reading in _readings(chance, decision))


def _readings(country_chance: float, decision: Decision) -> Iterator[Reading]:
    chances = decision.chances
    chains = sorted(map(decision.scorer.chain, chances), key=lambda chain: -chances[chain.unit])
    for chain in chains[:_MOST_READINGS]:
        evidence = tuple(item for item in _evidence(decision.scorer, chain) if item.weight)
        yield Reading(chain.unit.chain, chain.score, country_chance * chances[chain.unit], evidence)


def _evidence(scorer: Scorer, chain: Chain) -> Iterator[Evidence]:
    yield Evidence("prior", "the unit's expected share of the country's sites", chain.unit.prior)
    yield Evidence("no unit named", "most addresses name one", scorer.silence_weight(chain.unit, chain.mask))
    for clue in sorted(chain.clues, key=lambda clue: clue[1].start):
        yield from _clue_evidence(clue)
    if postcode := scorer.postcode:
        yield Evidence("postcode", postcode.written, postcode.weight_in(chain.unit))


def _clue_evidence(clue: Clue) -> Iterator[Evidence]:
    weight, mention, meaning = clue
    beside, text = mention.beside, f'"{mention.text}"'
    is_former = meaning.former or meaning.naming == Naming.FORMER_NAME
    name = "former name" if is_former else "mended name" if meaning.misspelt else "name"
    yield Evidence(name, f"{text} as {meaning.name} ({_RANKS[meaning.rank]})", meaning.weight)
    yield Evidence("tagger", f"{text} as {_RANKS[meaning.rank]}", mention.as_ranks[meaning.rank])
    yield Evidence("type word", beside.type_word or "none", beside.type_weight(meaning))
    yield Evidence("road or firm", f"{text} stands beside a word for one", beside.road_weight(meaning))
    yield Evidence("longer name", f"{text} is only part of one", mention.in_longer + mention.in_word)
    yield Evidence("repeat", f"{text} has already counted", weight - mention.weight_of(meaning))
    if meaning.naming == Naming.ABBREVIATION:
        yield Evidence("tagger", f"{text} as an abbreviation", mention.as_name)
