"""Writing a choice of countries and units out as a verification."""

from collections.abc import Iterator
from functools import lru_cache

from geocordon.data.countries import NAMES, TWINS
from geocordon.gis.resolver import weights
from geocordon.gis.resolver.clues.lookup import Unit
from geocordon.gis.resolver.clues.postcodes import mended_code
from geocordon.gis.resolver.index.entries import PLACE
from geocordon.gis.resolver.ranking.chains import Chain
from geocordon.gis.resolver.ranking.countries import Choice, is_part_of
from geocordon.gis.resolver.ranking.decision import Decision
from geocordon.gis.resolver.ranking.national import Address
from geocordon.gis.resolver.report.notes import corrections, country_doubts, doubts
from geocordon.gis.resolver.report.quality import Parts
from geocordon.gis.resolver.report.spots import find_spot, likely_circle
from geocordon.gis.resolver.report.standard import standard_address
from geocordon.gis.resolver.result import Candidate, Component, Reading, Spot, Status, Verification

_NO_LEVELS = ("",) * 9
_NOWHERE = (None, None, None)


class Description:
    """An address's verification, but for the quality score, which is found for many at once."""

    __slots__ = ("_candidates", "_circle", "_fields", "_notes", "parts")

    def __init__(self, address: Address, choice: Choice, note: str = "") -> None:
        self._notes = [note] if note else []
        self._candidates = tuple(_candidates(choice))
        self._circle: tuple[float, float, float] | tuple[None, None, None] = _NOWHERE
        self._fields: tuple[object, ...]
        self.parts = Parts("", {}, 1)
        if not choice.options:
            self._notes.append("No country was found, so the site may be anywhere")
            self._fields = ("", *_NO_LEVELS, "", "", "unresolved", 0.0)
        elif not choice.stated and choice.options[0][0] < weights.SURE_ENOUGH:
            self._notes += country_doubts(choice)
            self._fields = ("", *_NO_LEVELS, "", "", "ambiguous", 0.0)
        else:
            self._describe(address, choice)

    def verification(
        self, quality: float, components: tuple[Component, ...], readings: tuple[Reading, ...]
    ) -> Verification:
        rest = self._candidates, tuple(self._notes), components, readings
        return Verification._make((*self._fields, quality, *self._circle, *rest))

    def _describe(self, address: Address, choice: Choice) -> None:
        chance, decision = choice.options[0]
        chain, scorer = decision.chain, decision.scorer
        country, unit = scorer.index.country, chain.unit
        typed = [
            scorer.words.typed(address.tokens, mention.start, mention.end) for _, mention, _ in chain.clues
        ]

        mended = corrections(chain, typed)
        postcode = scorer.postcode.written if scorer.postcode else ""
        if scorer.postcode and (code := mended_code(scorer.index, scorer.postcode, unit)):
            mended.append(f"Postcode {postcode} does not exist; the nearest that fits is {code}")
            postcode = code
        status: Status = decision.doubt or ("corrected" if mended else "verified")
        self._notes += mended
        if decision.doubt or decision.rivals:
            self._notes += doubts(decision, address.tokens)
        if len(choice.options) > 1:
            self._notes += country_doubts(choice)
            if chance < 1 - weights.REAL_ALTERNATIVE or not is_part_of(country, choice.stated or country):
                status = "conflict" if choice.stated else "ambiguous"

        levels = _levels(unit, country, choice.stated)
        if levels[1] and status == "unresolved":
            status = "verified"  # a territory, which is a level-1 unit of the stated country
        confidence = round(chance * decision.confidence, 3) if levels[1] else 0.0
        standard = standard_address(address, scorer, chain, postcode)
        self._fields = (*levels, postcode, standard, status, confidence)
        chains = (chain for _, option in choice.options for _, chain in option.candidates)
        circles = [
            (one.probability, one.spot or chain.unit.circle)
            for one, chain in zip(self._candidates, chains, strict=True)
        ]
        self._circle = likely_circle(circles) or _NOWHERE
        names = {meaning.rank: text for (_, _, meaning), text in zip(chain.clues, typed, strict=True)}
        names.pop(PLACE, None)
        if choice.stated:
            names.setdefault(0, NAMES[country])
        self.parts = Parts(country, names, len(unit.path) + unit.depth - unit.level)


def _candidates(choice: Choice) -> Iterator[Candidate]:
    for country_chance, decision in choice.options:
        for chance, chain in decision.candidates:
            spot = find_spot(chain, decision.scorer.postcode)
            probability = round(country_chance * chance, 3)
            former = _former_key(decision, chain)
            yield Candidate(chain.unit.key, former, probability, chain.unit.chain, spot and Spot(*spot))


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


@lru_cache(maxsize=50_000)
def _levels(unit: Unit, country: str, stated: str) -> tuple[str, ...]:
    """Return the country's code, and each level's name, code and native name."""
    columns = [(above.level, above.name, above.code, above.native_name) for above in unit.path[1:]]
    if country != stated and is_part_of(country, stated) and TWINS[country].parent:
        below = [(level + 1, name, code, native) for level, name, code, native in columns if level < 3]
        columns = [(1, NAMES[country], TWINS[country].code, unit.path[0].native_name), *below]
        country = stated
    levels = list(_NO_LEVELS)
    for level, *names in columns:
        levels[3 * level - 3 : 3 * level] = names
    return country, *levels
