"""Saying in plain words what was corrected, and what is in doubt."""

from geocordon.classifier.tokens import Tokens
from geocordon.data.countries import NAMES
from geocordon.gis.resolver.clues.lookup import Unit
from geocordon.gis.resolver.index.entries import PLACE, Naming
from geocordon.gis.resolver.ranking.chains import Chain
from geocordon.gis.resolver.ranking.countries import Choice
from geocordon.gis.resolver.ranking.decision import Decision


def corrections(chain: Chain, typed: list[str]) -> list[str]:
    """Return what had to be mended or filled in. `typed` has the words of each of the chain's clues."""
    notes, named = [], 0
    for (_, _, meaning), text in zip(chain.clues, typed, strict=True):
        if meaning.misspelt or meaning.naming == Naming.RESPELLING:
            notes.append(f'Read "{text}" as {meaning.name}')
        if meaning.former:
            notes.append(f"{meaning.name} no longer exists; this part of it is now in {meaning.unit.name}")
        elif meaning.naming == Naming.FORMER_NAME:
            notes.append(f'"{text}" is a former name of {meaning.name}')
        elif meaning.naming == Naming.FORMER_PARENT:
            notes.append(f"{meaning.unit.name} is no longer in {meaning.name}")
        if meaning.rank < PLACE:
            named |= 1 << meaning.unit.level
    if filled_in := [unit.name for unit in chain.unit.path[:0:-1] if not named >> unit.level & 1]:
        notes.append(f"Filled in {', '.join(filled_in)}")
    return notes


def doubts(decision: Decision, tokens: Tokens) -> list[str]:
    pointers: dict[str, Unit] = {}
    for chain, _, source in decision.rivals:
        text = (
            source
            if isinstance(source, str)
            else decision.scorer.words.typed(tokens, source.start, source.end)
        )
        pointers.setdefault(text, chain.unit)
    notes = [f'"{text}" points to {unit.chain}' for text, unit in pointers.items()]
    if decision.doubt == "ambiguous":
        notes.append(f"It fits {'; '.join(chain.unit.chain for _, chain in decision.candidates)}")
    elif decision.doubt == "unresolved":
        notes.append("Nothing below the country was found")
    return notes


def country_doubts(choice: Choice) -> list[str]:
    names = " or ".join(NAMES[decision.scorer.index.country] for _, decision in choice.options)
    if choice.stated:
        return [f"The country is given as {NAMES[choice.stated]}, but the address may be in {names}"]
    return [f"No country is given; the address fits {names}"]
