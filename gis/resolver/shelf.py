"""The index files: derived from the database on first need, and kept until its gazetteer changes."""

import hashlib
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from geocordon import data
from geocordon.gis.database import Database
from geocordon.gis.garbage import collector_paused
from geocordon.gis.gazetteer import load_countries, pack_digests, read_country
from geocordon.gis.progress import Progress, silent
from geocordon.gis.resolver.index.atlas import ATLAS, atlas_pack
from geocordon.gis.resolver.index.building import index_items
from geocordon.gis.resolver.index.store import write_store

_HERE, _DATA = Path(__file__).parent, Path(data.__file__).parent


class Shelf:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: dict[str, Path] = {}
        self._current: dict[str, Path] = {}

    def path(self, country: str) -> Path:
        if country not in self._current:
            self._fetch([country], silent)
        return self._current[country]

    def refresh(self, countries: Iterable[str], progress: Progress) -> None:
        """Take up any change to the gazetteer, and make these countries ready."""
        self._current = {}
        self._fetch(sorted(set(countries)), progress)

    def _fetch(self, countries: list[str], progress: Progress) -> None:
        digests = load_countries(self._database, countries, progress)
        if ATLAS in countries:
            digests[ATLAS] = _digest(str(pack_digests()).encode())
        names = {
            country: f"{country or 'atlas'}-{digest}-{_format()}.index" for country, digest in digests.items()
        }
        changed = [
            code for code, name in names.items() if code not in self._known or self._known[code].name != name
        ]
        for done, country in enumerate(changed):
            path = self._database.cache / names[country]
            if not path.exists():
                progress("Indexing the gazetteer", done, len(changed))
                self._build(country, path)
                progress("Indexing the gazetteer", done + 1, len(changed))
            self._known[country] = path
        self._current |= {country: self._known[country] for country in names}

    @collector_paused()
    def _build(self, country: str, path: Path) -> None:
        pack = read_country(self._database, country) if country else atlas_pack(pack_digests())
        write_store(path, index_items(pack))
        # The one before is kept, for a process that has yet to take up the change.
        siblings = path.parent.glob(f"{path.name.partition('-')[0]}-*.index")
        with suppress(FileNotFoundError):  # another process is clearing up too
            for outdated in sorted(siblings, key=lambda file: file.stat().st_mtime)[:-2]:
                outdated.unlink()


@cache
def code_version() -> str:
    """Return a digest of the resolver's code and of the facts that it is given."""
    return _digest_of([*sorted(_HERE.rglob("*.py")), *_facts()])


@cache
def _format() -> str:
    """Return what an index's content depends on besides the gazetteer; marshal differs between Pythons."""
    sources = _digest_of([*sorted(_HERE.glob("index/*.py")), *_facts()])
    return f"{sources}-{sys.implementation.cache_tag}"


def _facts() -> list[Path]:
    files = [_DATA / name for name in ("countries.toml", "folding.py", "naming.py")]
    return [*files, *sorted((_DATA / "spelling").glob("*.*"))]


def _digest_of(files: list[Path]) -> str:
    return _digest(b"".join(file.read_bytes() for file in files))


def _digest(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=6).hexdigest()
