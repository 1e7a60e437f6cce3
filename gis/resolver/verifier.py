"""Verifying addresses against a database's gazetteer."""

import threading
from collections.abc import Iterable, Iterator
from functools import cache, partial
from pathlib import Path

from geocordon.classifier.weights import model_version
from geocordon.gis.code_digest import code_digest
from geocordon.gis.database import Database
from geocordon.gis.gazetteer import pack_digests
from geocordon.gis.gc_pause import collector_paused
from geocordon.gis.progress import Progress, silent
from geocordon.gis.resolver.index_files import IndexFiles
from geocordon.gis.resolver.pipeline import Resolver, stated_country
from geocordon.gis.resolver.report.verifications import Detail
from geocordon.gis.resolver.result import Verification
from geocordon.gis.workers import mapped

Batch = list[tuple[str, str]]

_BATCH = 20_000
_WINDOW = 40_000  # addresses that are sorted by country, and whose results are held, at a time


class Verifier:
    """Keep one for many calls: it keeps the indexes open. Threads may share it."""

    def __init__(self, database: Database, use_tagger: bool = True) -> None:
        self._database, self._use_tagger = database, use_tagger
        self._files = IndexFiles(database)
        self._resolver = Resolver(self._files.index, pack_digests().keys(), use_tagger)
        self._lock = threading.Lock()

    def verify(self, address: str, country: str = "", explain: bool = False) -> Verification:
        """Verify one address. `country` is a code or a name; without it, it is found from the address."""
        with self._lock:
            self._files.refresh([stated_country(country)], silent)
            return self._resolver.verify([(address, country)], Detail.EXPLAINED if explain else Detail.WHOLE)[
                0
            ]

    def verify_many(
        self,
        addresses: Iterable[tuple[str, str]],
        jobs: int = 1,
        progress: Progress = silent,
        only_columns: bool = False,
    ) -> Iterator[Verification]:
        """Verify pairs of address and country, and yield the results in their order.

        With `only_columns` it is quicker, and the fields after those of COLUMNS are not to be used.
        """
        pairs, detail = list(addresses), Detail.COLUMNS if only_columns else Detail.WHOLE
        countries = [stated_country(country) for _, country in pairs]
        with self._lock:
            self._files.refresh(countries, progress)
        starts = range(0, len(pairs), _WINDOW)
        orders = [sorted(range(len(pairs))[at : at + _WINDOW], key=countries.__getitem__) for at in starts]
        batches = [
            [pairs[row] for row in order[at : at + _BATCH]]
            for order in orders
            for at in range(0, len(order), _BATCH)
        ]
        setting = self._database.url, self._database.cache.parent, self._use_tagger
        done = mapped(partial(self._verify_batch, detail), partial(_work, setting, detail), batches, jobs)
        for start, order in zip(starts, orders, strict=True):
            results: list[Verification] = []
            while len(results) < len(order):
                results += next(done)
                progress("Verifying addresses", start + len(results), len(pairs))
            yield from map(results.__getitem__, sorted(range(len(order)), key=order.__getitem__))

    def _verify_batch(self, detail: Detail, batch: Batch) -> list[Verification]:
        with self._lock, collector_paused():
            return self._resolver.verify(batch, detail)


def resolver_version() -> str:
    """Return a digest of all that decides a verification, besides the gazetteer."""
    return f"{code_digest('geocordon.gis.resolver')}-{model_version()}"


def _work(setting: tuple[str, Path, bool], detail: Detail, batch: Batch) -> list[Verification]:
    return _worker(*setting)._verify_batch(detail, batch)


@cache
def _worker(url: str, home: Path, use_tagger: bool) -> Verifier:
    return Verifier(Database(url, home), use_tagger)
