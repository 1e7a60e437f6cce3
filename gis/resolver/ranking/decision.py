"""From ranked chains to a decision: the candidates, the levels to fill, and how sure that is."""

from dataclasses import dataclass
from math import exp

from geocordon.gis.resolver import weights
from geocordon.gis.resolver.clues.lookup import Unit
from geocordon.gis.resolver.index.entries import PLACE, Naming
from geocordon.gis.resolver.ranking.chains import Chain, Clue, Scorer
from geocordon.gis.resolver.ranking.coincidence import odds_of_coincidence
from geocordon.gis.resolver.ranking.rivals import Rival, find_rivals
from geocordon.gis.resolver.result import Status

_EVIDENCE_PER_DOUBLING = 4.0  # between the sides of a conflict, evidence counts for much less than usual
_PLAIN_NAME = 11.0  # beyond this, a name is no likelier to be the right side for being longer
_DEPTH_BONUS = 2.0  # a wrong province, picked from a list, is commoner than a wrong town
_LATER_WORD = 0.3  # and the province comes last


@dataclass(slots=True)
class Decision:
    scorer: Scorer
    chain: Chain  # of the deepest unit that is filled in
    candidates: list[tuple[float, Chain]]  # likeliest first
    doubt: Status | None  # None when the filled levels are trusted
    confidence: float
    rivals: list[Rival]
    ranked: list[Chain]
    chances: dict[Unit, float]

    @property
    def strength(self) -> float:
        """The best score, leaving out the country's own name."""
        strength = self.ranked[0].score
        for weight, _, meaning in self.ranked[0].clues:
            if not meaning.rank:
                strength -= weight
        return strength

    @property
    def names_country(self) -> bool:
        return any(not meaning.rank for _, _, meaning in self.ranked[0].clues)


def decide(scorer: Scorer, ranked: list[Chain]) -> Decision:
    best = ranked[0]
    rivals = find_rivals(scorer, best) if best.unit.level else []
    is_conflict = any(rival.is_conflict for rival in rivals)
    coincidence = 0 if is_conflict else odds_of_coincidence(scorer, best)
    if len(ranked) == 1 and not (rivals or coincidence):
        doubt: Status | None = None if best.unit.level else "unresolved"
        return Decision(
            scorer, best, [(1.0, best)], doubt, 1 - weights.MODEL_ERROR, rivals, ranked, {best.unit: 1}
        )
    chances = _chances(ranked, rivals, coincidence)
    within = _chances_within(chances)
    if is_conflict:
        filled, doubt = max(chances, key=chances.__getitem__), "conflict"
    else:
        filled = _sure_unit(within)
        doubt = (
            "ambiguous" if _is_ambiguous(scorer, filled, within) else None if filled.level else "unresolved"
        )
    sides = {rival.chain.unit for rival in rivals} | ({best.unit} if doubt == "conflict" else set())
    candidates = [(chance, scorer.chain(unit)) for chance, unit in _candidates(chances, filled, sides)]
    confidence = within[filled] * (1 - weights.MODEL_ERROR)
    return Decision(scorer, scorer.chain(filled), candidates, doubt, confidence, rivals, ranked, chances)


def _chances(ranked: list[Chain], rivals: list[Rival], coincidence: float) -> dict[Unit, float]:
    best = ranked[0]
    odds = {chain.unit: exp(chain.score - best.score) for chain in ranked}
    if coincidence:
        anywhere = odds.pop(country := best.unit.path[0], 0)
        odds[country] = max(anywhere, coincidence * sum(odds.values()))
    total = sum(odds.values())
    for chain, is_conflict, _ in rivals:
        if is_conflict:
            odds[chain.unit] = 2 ** ((_evidence(chain) - _evidence(best)) / _EVIDENCE_PER_DOUBLING)
        odds[chain.unit] = max(odds.get(chain.unit, 0), 2 * weights.RIVAL_SHARE * total)
    total = sum(odds.values())
    return {unit: value / total for unit, value in odds.items()}


def _evidence(chain: Chain) -> float:
    units = [(meaning.rank, mention.start) for _, mention, meaning in chain.clues if meaning.rank < PLACE]
    depth, position = max(units, default=(0, 0))
    surplus = sum(max(weight - _PLAIN_NAME, 0) for weight, _, _ in chain.clues)
    return chain.score - chain.unit.prior - surplus + _DEPTH_BONUS * depth - _LATER_WORD * position


def _chances_within(chances: dict[Unit, float]) -> dict[Unit, float]:
    within: dict[Unit, float] = {}
    for leaf, chance in chances.items():
        for unit in leaf.path:
            within[unit] = within.get(unit, 0) + chance
    return within


def _sure_unit(within: dict[Unit, float]) -> Unit:
    """Return the deepest unit that is likely enough, unless a second level-1 unit has a real chance."""
    regions = [unit for unit in within if unit.level == 1 and within[unit] >= weights.REAL_ALTERNATIVE]
    if len(regions) > 1:
        return regions[0].path[0]
    return max((unit for unit in within if within[unit] >= weights.SURE_ENOUGH), key=_depth)


def _is_ambiguous(scorer: Scorer, filled: Unit, within: dict[Unit, float]) -> bool:
    """Namesakes compete. A town or a retired unit that straddles several units only leaves them open."""
    parts = [
        unit
        for unit, chance in within.items()
        if chance >= weights.REAL_ALTERNATIVE and unit is not filled and filled in unit.path
    ]
    if not filled.level:
        return bool(parts)
    named = [unit for unit in parts if any(map(_names_unit, scorer.clues.get(unit, ())))]
    return len({unit.path[len(filled.path)] for unit in named}) > 1


def _names_unit(clue: Clue) -> bool:
    return clue[2].rank < PLACE and not clue[2].former and clue[2].naming != Naming.FORMER_PARENT


def _candidates(chances: dict[Unit, float], filled: Unit, sides: set[Unit]) -> list[tuple[float, Unit]]:
    """Hand each slight chance to the unit above, so that what is dropped is never a real chance in sum.

    The sides of a contradiction stay, however many there are to share the probability.
    """
    kept, left = [], dict(chances)
    while left:
        unit = max(left, key=_depth)
        chance = left.pop(unit)
        is_guess = (
            chance < weights.REAL_ALTERNATIVE and filled in unit.path[:-1] and chances.get(filled, 0) > chance
        )
        if unit in sides or (chance >= weights.WORTH_KEEPING and not is_guess):
            kept.append((chance, unit))
        elif unit.level:
            left[unit.path[-2]] = left.get(unit.path[-2], 0) + chance
    total = sum(chance for chance, _ in kept)
    return sorted(((chance / total, unit) for chance, unit in kept), key=lambda pair: -pair[0])


def _depth(unit: Unit) -> int:
    return unit.level
