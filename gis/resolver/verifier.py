"""Verifying addresses against a database's gazetteer."""

import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path

from geocordon.classifier.weights import model_version
from geocordon.gis.database import Database
from geocordon.gis.gazetteer import pack_digests
from geocordon.gis.progress import Progress, silent
from geocordon.gis.resolver.garbage import collector_paused
from geocordon.gis.resolver.pipeline import Resolver, stated_country
from geocordon.gis.resolver.ranking.national import Resolvers
from geocordon.gis.resolver.result import Verification
from geocordon.gis.resolver.shelf import Shelf, code_version

Batch = Sequence[tuple[str, str]]

_BATCH = 1000
_WORTH_A_PROCESS = 5  # batches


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
        batches = [pairs[start : start + _BATCH] for start in range(0, len(pairs), _BATCH)]
        jobs, done = min(jobs, len(batches) // _WORTH_A_PROCESS), 0
        for results in self._in_processes(batches, jobs) if jobs > 1 else map(self._verify_batch, batches):
            done += len(results)
            progress("Verifying addresses", done, len(pairs))
            yield from results

    def _verify_batch(self, batch: Batch) -> list[Verification]:
        with self._lock, collector_paused():
            return self._resolver.verify(batch)

    def _in_processes(self, batches: Iterable[Batch], jobs: int) -> Iterator[list[Verification]]:
        """Keep only a few batches under way, so that a slow reader does not fill the memory."""
        setting = self._database.url, self._database.cache.parent, self._use_tagger
        under_way: deque[Future[list[Verification]]] = deque()
        with ProcessPoolExecutor(jobs, mp_context=get_context("spawn")) as pool:
            for batch in batches:
                under_way.append(pool.submit(_work, setting, batch))
                if len(under_way) > 2 * jobs:
                    yield under_way.popleft().result()
            for future in under_way:
                yield future.result()


def resolver_version() -> str:
    """Return a digest of all that decides a verification, besides the gazetteer."""
    return f"{code_version()}-{model_version()}"


def _work(setting: tuple[str, Path, bool], batch: Batch) -> list[Verification]:
    return _worker(*setting)._verify_batch(batch)


@cache
def _worker(url: str, home: Path, use_tagger: bool) -> Verifier:
    return Verifier(Database(url, home), use_tagger)
