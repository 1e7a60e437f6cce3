"""The index files: derived from the database on first need, and kept until its gazetteer changes."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from geocordon.gis.code_digest import code_digest
from geocordon.gis.database import Database
from geocordon.gis.gazetteer import load_countries, pack_digests, read_country
from geocordon.gis.gazetteer.catalogue import catalogue
from geocordon.gis.gc_pause import collector_paused
from geocordon.gis.progress import Progress, silent
from geocordon.gis.resolver.index.building import build_index
from geocordon.gis.resolver.index.store import read_index, write_index
from geocordon.gis.resolver.index.tables import Index
from geocordon.gis.resolver.index.world import WORLD, world_pack

_MAKERS = [f"geocordon.gis.resolver.index.{module}" for module in ("building", "store", "world")]
_MOST_BYTES_OPEN = 80_000_000  # the pages that were read of an open file count as memory


class IndexFiles:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: dict[str, Path] = {}
        self._current: dict[str, Path] = {}
        self._opened: dict[Path, tuple[int, Index]] = {}  # with their sizes; the one used last comes last

    def index(self, country: str) -> Index:
        if country not in self._current:
            self._fetch([country], silent)
        path = self._current[country]
        known = self._opened.pop(path, None)
        self._opened[path] = known or (path.stat().st_size, read_index(path))
        while len(self._opened) > 1 and sum(size for size, _ in self._opened.values()) > _MOST_BYTES_OPEN:
            del self._opened[next(iter(self._opened))]
        return self._opened[path][1]

    def refresh(self, countries: Iterable[str], progress: Progress) -> None:
        """Take up any change to the gazetteer, and make these countries ready."""
        self._current = {}
        self._fetch(sorted(set(countries)), progress)

    def _fetch(self, countries: list[str], progress: Progress) -> None:
        digests, cache = load_countries(self._database, countries, progress), self._database.cache
        if WORLD in countries:
            digests[WORLD] = hashlib.blake2b(str(pack_digests()).encode(), digest_size=6).hexdigest()
        cache.mkdir(parents=True, exist_ok=True)
        code = code_digest(*_MAKERS, memory=cache / "index-code.json")
        names = {
            country: f"{country or 'world'}-{digest}-{code}.index" for country, digest in digests.items()
        }
        changed = [
            code for code, name in names.items() if code not in self._known or self._known[code].name != name
        ]
        for done, country in enumerate(changed):
            path = cache / names[country]
            if not path.exists():
                progress("Indexing the gazetteer", done, len(changed))
                self._build(country, path)
                progress("Indexing the gazetteer", done + 1, len(changed))
            self._known[country] = path
        self._current |= {country: self._known[country] for country in names}

    @collector_paused()
    def _build(self, country: str, path: Path) -> None:
        pack = read_country(self._database, country) if country else world_pack(pack_digests())
        write_index(path, build_index(pack, bool(catalogue().get(country, {}).get("complete"))))
        # The one before is kept, for a process that has yet to take up the change.
        siblings = path.parent.glob(f"{path.name.partition('-')[0]}-*.index")
        with suppress(FileNotFoundError):  # another process is clearing up too
            for outdated in sorted(siblings, key=lambda file: file.stat().st_mtime)[:-2]:
                outdated.unlink()
