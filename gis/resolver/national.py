"""Reading an address as one of a given country."""

from collections.abc import Callable, Set
from pathlib import Path
from typing import NamedTuple

from geocordon.classifier.tokens import Tokens
from geocordon.gis.resolver.chains import Chain, Scorer
from geocordon.gis.resolver.decision import Decision, decide
from geocordon.gis.resolver.fuzzy import Mender
from geocordon.gis.resolver.index import Index, Unit
from geocordon.gis.resolver.labels import Labels
from geocordon.gis.resolver.mentions import find_mentions
from geocordon.gis.resolver.postcodes import PostcodeFinder
from geocordon.gis.resolver.store import Store
from geocordon.gis.resolver.words import WordSplitter


class Address(NamedTuple):
    text: str
    tokens: Tokens
    labels: Labels


class NationalResolver:
    def __init__(self, country: str, path: Path) -> None:
        self.index = Index(country, Store(path))
        self._postcodes = PostcodeFinder(self.index)
        self._splitter = WordSplitter(self.index)
        self._mender = Mender(self.index)

    def resolve(self, address: Address) -> Decision:
        text, tokens, labels = address
        words = self._splitter.split(tokens)
        scorer = Scorer(self.index, words, self._postcodes.find(text, labels))
        scorer.add(find_mentions(self.index, words, labels))
        ranked = scorer.rank()
        explained = scorer.words_explained(ranked[0])
        if mended := self._mender.mentions(words, labels, explained, _scopes(ranked[0])):
            scorer.add(mended)
            ranked = scorer.rank()
        return decide(scorer, ranked)


class Resolvers:
    """Each country's resolver, on its index file as it is now."""

    def __init__(self, index_path: Callable[[str], Path], countries: Set[str]) -> None:
        self.countries = countries
        self._index_path = index_path
        self._opened: dict[str, tuple[Path, NationalResolver]] = {}

    def __call__(self, country: str) -> NationalResolver:
        path = self._index_path(country)
        if country not in self._opened or self._opened[country][0] is not path:
            self._opened[country] = path, NationalResolver(country, path)
        return self._opened[country][1]


def _scopes(best: Chain) -> list[Unit]:
    """Return the units in which a misspelt name is sought: the whole country only for want of a region."""
    path = best.unit.path
    has_region = len(best.clues) > 1 and len(path) > 1
    return list(path[has_region:3])
