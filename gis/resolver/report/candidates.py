"""The places where a site may be, and the circle that very likely holds it."""

from geocordon.gis.resolver import weights
from geocordon.gis.resolver.index.entries import Circle
from geocordon.gis.resolver.ranking.chains import Chain
from geocordon.gis.resolver.ranking.countries import Choice
from geocordon.gis.resolver.ranking.decision import Decision
from geocordon.gis.resolver.report.spots import find_spot, likely_circle
from geocordon.gis.resolver.result import Candidate, Spot


def locate(choice: Choice) -> tuple[tuple[Candidate, ...], Circle | None]:
    candidates, circles = [], []
    for country_chance, decision in choice.options:
        for chance, chain in decision.candidates:
            unit, spot = chain.unit, find_spot(chain, decision.scorer.postcode)
            probability = round(country_chance * chance, 3)
            former = _former_key(decision, chain)
            candidates.append(Candidate(unit.key, former, probability, unit.chain, spot and Spot(*spot)))
            circles.append((probability, spot or unit.circle))
    return tuple(candidates), likely_circle(circles) if choice.is_settled else None


def _former_key(decision: Decision, chain: Chain) -> int | None:
    """Return the deepest retired unit that the chain's clues name, unless they name some that are apart."""
    if decision.chances.get(chain.unit, 0) < weights.WORTH_KEEPING:
        # The candidate stands for many parts of slight chance, as for the successors of a large unit.
        chain = next((part for part in decision.ranked if chain.unit in part.unit.path), chain)
    lineages = [meaning.former for _, _, meaning in chain.clues if meaning.former]
    if not lineages:
        return None
    deepest = max(lineages, key=len)
    return deepest[0] if all(lineage[0] in deepest for lineage in lineages) else None
