"""The whole pipeline for a batch of addresses. It reads index files and knows no database."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from geocordon.classifier.tokens import LONGEST_ADDRESS, tokenize
from geocordon.data.countries import country_code
from geocordon.gis.resolver.clues.labels import tag, untagged
from geocordon.gis.resolver.ranking.countries import choose_countries
from geocordon.gis.resolver.ranking.national import Address, Resolvers
from geocordon.gis.resolver.report.description import Description, describe
from geocordon.gis.resolver.report.quality import score_quality
from geocordon.gis.resolver.result import Verification

_GROUP = 250  # addresses whose working fits the processor's cache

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
        descriptions: list[Description] = []
        for rows in _groups(countries):
            addresses = list(map(Address, texts[rows], tokens[rows], labels[rows]))
            choices = choose_countries(addresses, countries[rows.start], self._resolvers)
            descriptions += describe(addresses, choices, explained)
        for pair, country, description in zip(pairs, countries, descriptions, strict=True):
            if note := _fault_in(*pair, country):
                description.notes.insert(0, note)
        scores = score_quality([description.parts for description in descriptions])
        return list(map(Description.verification, descriptions, scores))


def _groups(countries: list[str]) -> Iterator[slice]:
    """Yield runs of rows that have one country."""
    start = 0
    for end in range(1, len(countries) + 1):
        if end == len(countries) or end - start == _GROUP or countries[end] != countries[start]:
            yield slice(start, end)
            start = end


def _fault_in(address: str, typed_country: str, country: str) -> str:
    if len(address) > LONGEST_ADDRESS:
        return f"Not read: the address has {len(address):,} characters, and the limit is {LONGEST_ADDRESS:,}"
    if not country and typed_country.strip():
        return f'"{typed_country.strip()[:60]}" is not the name or code of a country'
    return ""
