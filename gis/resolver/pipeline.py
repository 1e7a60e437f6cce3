"""The whole pipeline for a batch of addresses. It reads index files and knows no database."""

from collections.abc import Sequence
from functools import lru_cache

from geocordon.classifier.tokens import LONGEST_ADDRESS, tokenize
from geocordon.data.countries import country_code
from geocordon.gis.resolver.clues.labels import tag, untagged
from geocordon.gis.resolver.ranking.countries import Choice, choose_country
from geocordon.gis.resolver.ranking.national import Address, Resolvers
from geocordon.gis.resolver.report.description import Description
from geocordon.gis.resolver.report.explanation import explain
from geocordon.gis.resolver.report.quality import score_quality
from geocordon.gis.resolver.result import Verification

stated_country = lru_cache(maxsize=4096)(lambda typed: country_code(typed[:LONGEST_ADDRESS]) or "")


class Resolver:
    def __init__(self, resolvers: Resolvers, use_tagger: bool = True) -> None:
        self._resolvers = resolvers
        self._use_tagger = use_tagger

    def verify(self, pairs: Sequence[tuple[str, str]], explained: bool = False) -> list[Verification]:
        texts = [text if len(text) <= LONGEST_ADDRESS else "" for text, _ in pairs]
        countries = [stated_country(typed) for _, typed in pairs]
        tokens = [tokenize(text) for text in texts]
        labels = tag(tokens, countries) if self._use_tagger else list(map(untagged, tokens))
        descriptions, readings = [], []
        for pair, country, address in zip(pairs, countries, map(Address, texts, tokens, labels), strict=True):
            choice = choose_country(address, country, self._resolvers)
            descriptions.append(Description(address, choice, _note(*pair, choice)))
            readings.append(explain(choice) if explained else ())
        scores = score_quality([description.parts for description in descriptions])
        return [
            description.verification(*score, explanation)
            for description, score, explanation in zip(descriptions, scores, readings, strict=True)
        ]


def _note(address: str, typed_country: str, choice: Choice) -> str:
    if len(address) > LONGEST_ADDRESS:
        return f"Not read: the address has {len(address):,} characters, and the limit is {LONGEST_ADDRESS:,}"
    if not choice.stated and typed_country.strip():
        return f'"{typed_country.strip()[:60]}" is not the name or code of a country'
    return ""
