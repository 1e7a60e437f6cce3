"""Verifying addresses against a database's gazetteer."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import cache, partial
from itertools import islice
from pathlib import Path

from geocordon.classifier.weights import model_version
from geocordon.gis.database import Database
from geocordon.gis.garbage import collector_paused
from geocordon.gis.gazetteer import pack_digests
from geocordon.gis.helpers import Helpers, helpers_for
from geocordon.gis.progress import Progress, silent
from geocordon.gis.resolver.pipeline import Resolver, stated_country
from geocordon.gis.resolver.ranking.national import Resolvers
from geocordon.gis.resolver.result import Verification
from geocordon.gis.resolver.shelf import Shelf, code_version

Batch = list[tuple[str, str]]
Window = tuple[list[int], Iterator[list[Verification]]]  # rows, and their results batch by batch

_BATCH = 500
_WINDOW = 30_000
_LAST_WINDOW = 5000


class Verifier:
    """Keep one for many calls: it remembers the words that it has seen. Threads may share it."""

    def __init__(self, database: Database, use_tagger: bool = True) -> None:
        self._database, self._use_tagger = database, use_tagger
        self._shelf = Shelf(database)
        self._resolver = Resolver(Resolvers(self._shelf.path, pack_digests().keys()), use_tagger)
        self._lock = threading.Lock()

    def verify(self, address: str, country: str = "", explain: bool = False) -> Verification:
        """Verify one address. `country` is a code or a name; without it, it is found from the address."""
        with self._lock:
            self._shelf.refresh([stated_country(country)], silent)
            return self._resolver.verify([(address, country)], explain)[0]

    def verify_many(
        self, addresses: Iterable[tuple[str, str]], jobs: int | Helpers = 1, progress: Progress = silent
    ) -> Iterator[Verification]:
        """Verify pairs of address and country, and yield the results in their order."""
        pairs = list(addresses)
        with helpers_for(len(pairs), jobs) if isinstance(jobs, int) else nullcontext(jobs) as helpers:
            countries = [stated_country(country) for _, country in pairs]
            with self._lock:
                self._shelf.refresh(countries, progress)
            windows = (self._window(pairs, countries, rows, helpers) for rows in _windows(len(pairs)))
            done = 0
            # The helpers have the next window to work on while this one's results are used.
            for order, batches in _one_ahead(windows):
                results: list[Verification] = []
                for batch in batches:
                    results += batch
                    progress("Verifying addresses", done := done + len(batch), len(pairs))
                yield from map(results.__getitem__, sorted(range(len(order)), key=order.__getitem__))

    def _window(self, pairs: Batch, countries: list[str], rows: range, helpers: Helpers) -> Window:
        """Return the rows in their results' order: by country, since a country's words are remembered."""
        order = sorted(rows, key=countries.__getitem__)
        batches = [[pairs[row] for row in order[at : at + _BATCH]] for at in range(0, len(order), _BATCH)]
        setting = self._database.url, self._database.cache.parent, self._use_tagger
        return order, helpers.share(batches, self._verify_batch, partial(_work, setting))

    def _verify_batch(self, batch: Batch) -> list[Verification]:
        with self._lock, collector_paused():
            return self._resolver.verify(batch)


def _windows(count: int) -> Iterator[range]:
    """The last is small, since no helper has work while its results are used."""
    start = 0
    while left := count - start:
        size = min(left - _LAST_WINDOW, _WINDOW) if left > 2 * _LAST_WINDOW else left
        yield range(start, start + size)
        start += size


def _one_ahead(windows: Iterator[Window]) -> Iterator[Window]:
    current = list(islice(windows, 1))
    for following in windows:
        yield current.pop()
        current.append(following)
    yield from current


def resolver_version() -> str:
    """Return a digest of all that decides a verification, besides the gazetteer."""
    return f"{code_version()}-{model_version()}"


def _work(setting: tuple[str, Path, bool], batch: Batch) -> list[Verification]:
    return _worker(*setting)._verify_batch(batch)


@cache
def _worker(url: str, home: Path, use_tagger: bool) -> Verifier:
    return Verifier(Database(url, home), use_tagger)
