"""Writing a choice of countries and units out as a verification."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from geocordon.data.countries import NAMES, TWINS
from geocordon.gis.resolver import weights
from geocordon.gis.resolver.clues.lookup import Unit
from geocordon.gis.resolver.clues.postcodes import mended_code
from geocordon.gis.resolver.index.entries import PLACE, Circle
from geocordon.gis.resolver.ranking.countries import Choice, is_part_of
from geocordon.gis.resolver.ranking.national import Address
from geocordon.gis.resolver.report.candidates import locate
from geocordon.gis.resolver.report.explanation import explain
from geocordon.gis.resolver.report.notes import corrections, country_doubts, doubts
from geocordon.gis.resolver.report.quality import Parts
from geocordon.gis.resolver.report.standard import standard_address
from geocordon.gis.resolver.result import Candidate, Component, Reading, Status, Verification

_NO_LEVELS = ("",) * 9
_NOWHERE = (None, None, None)
_NO_PARTS = Parts("", [], 1)


@dataclass(slots=True)
class Description:
    """A verification but for the quality score, which is found for many at once."""

    levels: tuple[str, ...]  # the country's code, and each level's name, code and native name
    postcode: str
    status: Status
    confidence: float
    notes: list[str]
    parts: Parts
    standard_address: str = ""
    candidates: tuple[Candidate, ...] = ()
    circle: Circle | None = None
    readings: tuple[Reading, ...] = ()

    def verification(self, quality: tuple[float, tuple[Component, ...]]) -> Verification:
        score, components = quality
        columns = self.postcode, self.standard_address, self.status, self.confidence, score
        rest = self.candidates, tuple(self.notes), components, self.readings
        return Verification._make(self.levels + columns + (self.circle or _NOWHERE) + rest)


def describe(addresses: Sequence[Address], choices: Sequence[Choice], explained: bool) -> list[Description]:
    descriptions = list(map(_describe, addresses, choices))
    for description, choice in zip(descriptions, choices, strict=True):
        description.candidates, description.circle = locate(choice)
        if explained:
            description.readings = explain(choice)
    for description, address, choice in zip(descriptions, addresses, choices, strict=True):
        if choice.is_settled:
            description.standard_address = standard_address(
                address, choice.options[0][1], description.postcode
            )
    return descriptions


def _describe(address: Address, choice: Choice) -> Description:
    if not choice.is_settled:
        notes = (
            country_doubts(choice)
            if choice.options
            else ["No country was found, so the site may be anywhere"]
        )
        return Description(
            ("", *_NO_LEVELS), "", "ambiguous" if choice.options else "unresolved", 0.0, notes, _NO_PARTS
        )
    chance, decision = choice.options[0]
    chain, scorer = decision.chain, decision.scorer
    country, unit = scorer.index.country, chain.unit
    typed, names = [], {0: NAMES[country]} if choice.stated else {}
    for _, mention, meaning in chain.clues:
        typed.append(text := scorer.words.typed(address.tokens, mention.start, mention.end))
        if meaning.rank < PLACE:
            names[meaning.rank] = text

    notes = corrections(chain, typed)
    postcode = scorer.postcode.written if scorer.postcode else ""
    if scorer.postcode and (code := mended_code(scorer.index, scorer.postcode, unit)):
        notes.append(f"Postcode {postcode} does not exist; the nearest that fits is {code}")
        postcode = code
    status: Status = decision.doubt or ("corrected" if notes else "verified")
    if decision.doubt or decision.rivals:
        notes += doubts(decision, address.tokens)
    if len(choice.options) > 1:
        notes += country_doubts(choice)
        if chance < 1 - weights.REAL_ALTERNATIVE or not is_part_of(country, choice.stated or country):
            status = "conflict" if choice.stated else "ambiguous"

    levels = _levels(unit, country, choice.stated)
    if levels[1] and status == "unresolved":
        status = "verified"  # a territory, which is a level-1 unit of the stated country
    confidence = round(chance * decision.confidence, 3) if levels[1] else 0.0
    parts = Parts(country, sorted(names.items()), len(unit.path) + unit.depth - unit.level)
    return Description(levels, postcode, status, confidence, notes, parts)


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
