"""Verifying addresses against a database's gazetteer."""

import threading
from collections.abc import Iterable, Iterator

from geocordon.classifier.weights import model_version
from geocordon.gis.database import Database
from geocordon.gis.progress import Progress, silent
from geocordon.gis.resolver.resolver import Resolver, stated_country
from geocordon.gis.resolver.result import Verification
from geocordon.gis.resolver.shelf import Shelf, code_version

_BATCH = 1000


class Verifier:
    """Keep one for many calls: it remembers the words that it has seen. Threads may share it."""

    def __init__(self, database: Database, use_tagger: bool = True) -> None:
        self._shelf = Shelf(database)
        self._resolver = Resolver(self._shelf.path, use_tagger)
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
        for start in range(0, len(pairs), _BATCH):
            with self._lock:
                batch = self._resolver.verify(pairs[start : start + _BATCH])
            progress("Verifying addresses", start + len(batch), len(pairs))
            yield from batch


def resolver_version() -> str:
    """Return a digest of all that decides a verification, besides the gazetteer."""
    return f"{code_version()}-{model_version()}"
