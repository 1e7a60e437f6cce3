"""Verifying addresses against a database's gazetteer."""

import gc
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

from geocordon.classifier.weights import model_version
from geocordon.gis.database import Database
from geocordon.gis.garbage import collector_paused
from geocordon.gis.gazetteer import pack_digests
from geocordon.gis.progress import Progress, silent
from geocordon.gis.resolver.pipeline import Resolver, stated_country
from geocordon.gis.resolver.ranking.national import Resolvers
from geocordon.gis.resolver.result import Verification
from geocordon.gis.resolver.shelf import Shelf, code_version

Batch = list[tuple[str, str]]

_BATCH = 1000
_WINDOW = 20_000
_WORTH_A_PROCESS = 5000  # addresses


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
        self, addresses: Iterable[tuple[str, str]], jobs: int = 1, progress: Progress = silent
    ) -> Iterator[Verification]:
        """Verify pairs of address and country, and yield the results in their order."""
        pairs = list(addresses)
        with self._lock:
            self._shelf.refresh((stated_country(country) for _, country in pairs), progress)
        jobs = min(jobs, len(pairs) // _WORTH_A_PROCESS)
        with self._workers(jobs) as verify_batches:
            for start in range(0, len(pairs), _WINDOW):
                # Taking a country's addresses together makes the most of what is remembered of it.
                order = sorted(range(start, min(start + _WINDOW, len(pairs))), key=lambda row: pairs[row][1])
                batches = [
                    [pairs[row] for row in order[at : at + _BATCH]] for at in range(0, len(order), _BATCH)
                ]
                results: list[Verification] = []
                for batch in verify_batches(batches):
                    results += batch
                    progress("Verifying addresses", start + len(results), len(pairs))
                for position in sorted(range(len(order)), key=order.__getitem__):
                    yield results[position]

    def _verify_batch(self, batch: Batch) -> list[Verification]:
        with self._lock, collector_paused():
            return self._resolver.verify(batch)

    @contextmanager
    def _workers(self, jobs: int) -> Iterator[Callable[[list[Batch]], Iterator[list[Verification]]]]:
        if jobs <= 1:
            yield partial(map, self._verify_batch)
            return
        setting = self._database.url, self._database.cache.parent, self._use_tagger
        with ProcessPoolExecutor(jobs, mp_context=get_context("spawn"), initializer=gc.disable) as pool:
            yield partial(pool.map, partial(_work, setting))


def resolver_version() -> str:
    """Return a digest of all that decides a verification, besides the gazetteer."""
    return f"{code_version()}-{model_version()}"


def _work(setting: tuple[str, Path, bool], batch: Batch) -> list[Verification]:
    return _worker(*setting)._verify_batch(batch)


@cache
def _worker(url: str, home: Path, use_tagger: bool) -> Verifier:
    return Verifier(Database(url, home), use_tagger)
