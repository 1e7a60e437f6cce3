"""Reading an address as one of a given country."""

from collections.abc import Callable, Set
from pathlib import Path
from typing import NamedTuple

from geocordon.classifier.tokens import Tokens
from geocordon.gis.resolver import weights
from geocordon.gis.resolver.clues.fuzzy import Mender
from geocordon.gis.resolver.clues.labels import AS_NAME, Labels
from geocordon.gis.resolver.clues.lookup import NAME_SLOTS, REGION_SLOT, Index, Unit
from geocordon.gis.resolver.clues.mentions import find_mentions
from geocordon.gis.resolver.clues.postcodes import PostcodeFinder
from geocordon.gis.resolver.clues.words import WordSplitter
from geocordon.gis.resolver.index.store import Store
from geocordon.gis.resolver.ranking.chains import Chain, Scorer
from geocordon.gis.resolver.ranking.decision import Decision, decide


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
        """Words that the tagger rules out are looked up only when the others do not settle the address."""
        weights_of_words = address.labels.weights
        scorer, ranked = self._rank(address, [word[AS_NAME] > weights.RULED_OUT for word in weights_of_words])
        if scorer.agreeing_parts(ranked[0]) < 2:
            scorer, ranked = self._rank(address, [True] * len(weights_of_words))
        if mended := self._mender.mentions(
            scorer.words, address.labels, ranked[0].explained, _scopes(ranked)
        ):
            scorer.add(mended)
            ranked = scorer.rank()
        return decide(scorer, ranked)

    def _rank(self, address: Address, wanted: list[bool]) -> tuple[Scorer, list[Chain]]:
        text, tokens, labels = address
        words = self._splitter.split(tokens, wanted)
        scorer = Scorer(self.index, words, self._postcodes.find(text, tokens, labels))
        scorer.add(find_mentions(self.index, words, labels, wanted))
        return scorer, scorer.rank()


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


def _scopes(ranked: list[Chain]) -> tuple[Unit, ...]:
    """Return the units in which a misspelt name is sought: the surer the address, the fewer and smaller."""
    best = ranked[0]
    unit, names = best.unit, (best.mask & NAME_SLOTS).bit_count()
    if len(ranked) == 1 and unit.level > 1 and names > 1:
        return unit.path[:3][-1:]
    has_region = names > 1 or best.mask & REGION_SLOT
    return unit.path[1:3] if has_region else unit.path[:3]
