"""The whole pipeline for a batch of addresses. It reads indexes and knows no database."""

from collections.abc import Callable, Iterator, Sequence, Set
from functools import lru_cache
from itertools import islice

from geocordon.classifier.tokens import LONGEST_ADDRESS
from geocordon.data.countries import country_code
from geocordon.gis.resolver.clues.text import Text
from geocordon.gis.resolver.countries import (
    Option,
    as_options,
    by_postcode,
    suggested,
    with_country,
    without_country,
)
from geocordon.gis.resolver.index.tables import Index
from geocordon.gis.resolver.index.tree import grouped
from geocordon.gis.resolver.index.world import WORLD
from geocordon.gis.resolver.merging import places_in, with_places
from geocordon.gis.resolver.ranking.chains import Ranking
from geocordon.gis.resolver.ranking.decision import Decision
from geocordon.gis.resolver.report.verifications import Detail, write_out
from geocordon.gis.resolver.result import Verification
from geocordon.gis.resolver.weights import weights_for

_CHARACTERS_AT_ONCE = 150_000  # about 2,000 addresses; it bounds the arrays' memory

stated_country = lru_cache(maxsize=4096)(lambda typed: country_code(typed[:LONGEST_ADDRESS]) or "")


class Resolver:
    def __init__(
        self, index_of: Callable[[str], Index], countries: Set[str], use_tagger: bool = True
    ) -> None:
        self._index_of, self._countries, self._use_tagger = index_of, countries, use_tagger

    def verify(self, pairs: Sequence[tuple[str, str]], detail: Detail) -> list[Verification]:
        texts = [text if len(text) <= LONGEST_ADDRESS else "" for text, _ in pairs]
        countries = [stated_country(typed) for _, typed in pairs]
        cells = {row: places for row, text in enumerate(texts) if (places := places_in(text))}
        for row, places in cells.items():
            texts += places
            countries += [countries[row]] * len(places)
        verified = iter(self._verify(texts, countries, detail))
        results = list(islice(verified, len(pairs)))
        for row, places in cells.items():
            results[row] = with_places(texts[row], results[row], list(islice(verified, len(places))))
        for row, (address, typed) in enumerate(pairs):
            if note := _fault_in(address, typed, countries[row]):
                results[row] = results[row]._replace(notes=(note, *results[row].notes))
        return results

    def rankings(self, texts: Sequence[str], country: str) -> Iterator[Ranking]:
        """Read addresses as those of one country, some at a time."""
        start = size = 0
        for end, text in enumerate(texts, 1):
            size += len(text) + 1
            if size >= _CHARACTERS_AT_ONCE or end == len(texts):
                tagged = Text(texts[start:end], country, self._use_tagger)
                yield Ranking(tagged, self._index_of(country), weights_for(country))
                start, size = end, 0

    def _verify(self, texts: list[str], countries: list[str], detail: Detail) -> list[Verification]:
        homes = self._options(texts, list(enumerate(countries)), True, detail)
        elsewhere = {row: list(home.abroad) for row, (home,) in homes.items() if home.abroad}
        lost = [row for row, text in enumerate(texts) if text and (row not in homes or homes[row][0].is_weak)]
        waiting = iter(lost)
        for world in self.rankings([texts[row] for row in lost], WORLD):
            rows = list(islice(waiting, world.size))
            for row, others in zip(rows, suggested(world, [row in homes for row in rows]), strict=True):
                elsewhere.setdefault(row, []).extend(
                    others if row in homes else others + by_postcode(texts[row])
                )
        wanted = [
            (row, one)
            for row, own in elsewhere.items()
            for one in dict.fromkeys(own)
            if one != countries[row]
        ]
        away = self._options(texts, wanted, False, detail)
        return [
            without_country(away.get(row, []))
            if row not in homes
            else with_country(homes[row][0], away[row])
            if row in away
            else homes[row][0].result
            for row in range(len(texts))
        ]

    def _options(
        self, texts: list[str], wanted: list[tuple[int, str]], is_stated: bool, detail: Detail
    ) -> dict[int, list[Option]]:
        """Read each of these rows as an address of the country beside it, if that has a gazetteer."""
        options: list[tuple[int, Option]] = []
        for country, rows in sorted(grouped((country, row) for row, country in wanted).items()):
            waiting = iter(rows)
            for ranking in (
                self.rankings([texts[row] for row in rows], country) if country in self._countries else ()
            ):
                results = write_out(Decision(ranking), is_stated, detail)
                options += zip(islice(waiting, ranking.size), as_options(ranking, results), strict=True)
        return grouped(options)


def _fault_in(address: str, typed_country: str, country: str) -> str:
    if len(address) > LONGEST_ADDRESS:
        return f"Not read: the address has {len(address):,} characters, and the limit is {LONGEST_ADDRESS:,}"
    if not country and typed_country.strip():
        return f'"{typed_country.strip()[:60]}" is not the name or code of a country'
    return ""
