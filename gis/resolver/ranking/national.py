"""Reading an address as one of a given country."""

from collections.abc import Callable, Sequence, Set
from itertools import repeat
from math import inf
from pathlib import Path

from geocordon.classifier.tokens import Tokens
from geocordon.gis.resolver import weights
from geocordon.gis.resolver.clues.fuzzy import Mender
from geocordon.gis.resolver.clues.labels import Labels
from geocordon.gis.resolver.clues.lookup import NAME_SLOTS, REGION_SLOT, Index, Unit
from geocordon.gis.resolver.clues.mentions import MentionFinder
from geocordon.gis.resolver.clues.postcodes import Postcode, PostcodeFinder
from geocordon.gis.resolver.clues.words import WordSplitter, whole_words
from geocordon.gis.resolver.index.store import Store
from geocordon.gis.resolver.ranking.chains import Chain, Scorer
from geocordon.gis.resolver.ranking.decision import Decision, decide


class Address:
    __slots__ = ("labels", "text", "tokens", "words")

    def __init__(self, text: str, tokens: Tokens, labels: Labels) -> None:
        self.text, self.tokens, self.labels = text, tokens, labels
        self.words = whole_words(tokens, labels)


class NationalResolver:
    def __init__(self, country: str, path: Path) -> None:
        self.index = Index(country, Store(path))
        self._postcodes = PostcodeFinder(self.index)
        self._splitter = WordSplitter(self.index)
        self._finder = MentionFinder(self.index)
        self._mender = Mender(self.index, self._finder.neighbours)

    def resolve(self, address: Address) -> Decision:
        return self.resolve_many([address])[0]

    def resolve_many(self, addresses: Sequence[Address]) -> list[Decision]:
        """Take each step for all the addresses in turn, which keeps its code in the processor's cache."""
        postcodes = [self._postcodes.find(one.text, one.tokens, one.labels) for one in addresses]
        scorers = self._score(addresses, postcodes, weights.RULED_OUT)
        ranked = list(map(Scorer.rank, scorers))

        # Words that the tagger rules out are looked up only when the others do not settle the address.
        unsettled = [at for at, scorer in enumerate(scorers) if scorer.agreeing_parts(ranked[at][0]) < 2]
        again = self._score([addresses[at] for at in unsettled], [postcodes[at] for at in unsettled], -inf)
        for at, scorer in zip(unsettled, again, strict=True):
            scorer.add_far_namesakes()
            scorers[at], ranked[at] = scorer, scorer.rank()

        for at, scorer in enumerate(scorers):
            explained, scopes = ranked[at][0].explained, _scopes(ranked[at])
            if mended := self._mender.mentions(scorer.words, addresses[at].labels, explained, scopes):
                scorer.add(mended)
                ranked[at] = scorer.rank()
        return list(map(decide, scorers, ranked))

    def _score(
        self, addresses: Sequence[Address], postcodes: list[Postcode | None], least_weight: float
    ) -> list[Scorer]:
        words = [self._splitter.split(address.words, least_weight) for address in addresses]
        mentions = [
            self._finder.find(own, address.labels, least_weight)
            for own, address in zip(words, addresses, strict=True)
        ]
        return list(map(Scorer, repeat(self.index), words, postcodes, mentions))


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
