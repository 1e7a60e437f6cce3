"""What the gazetteer holds for each country, and whom its data comes from."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from sqlalchemy import text

from geocordon.gis.database import Database, run
from geocordon.gis.gazetteer.catalogue import catalogue
from geocordon.gis.gazetteer.loading import load_countries

_WORLD_CREDIT = "Natural Earth, geoBoundaries and national sources"


class Source(NamedTuple):
    id: str  # import-N for a user's own
    title: str
    vintage: str | None
    licence: str | None
    attribution: str | None
    tolerance_m: float | None  # None for a source without boundaries


class CountryStatus(NamedTuple):
    country: str
    name: str
    is_loaded: bool
    units: tuple[int, ...]  # those in force, at levels 1 to 3
    bounded: tuple[int, ...]  # those with a polygon of their own or of their predecessors
    sources: list[Source]

    @property
    def depth(self) -> int:
        return max((level for level, count in enumerate(self.units, 1) if count), default=0)

    @property
    def boundary_sources(self) -> list[Source]:
        return [source for source in self.sources if source.tolerance_m]


def gazetteer_status(database: Database, countries: Iterable[str] | None = None) -> list[CountryStatus]:
    """Return the status of these countries or of all, with users' imports, and without loading any."""
    codes = sorted(catalogue() if countries is None else catalogue().keys() & set(countries))
    with database.begin() as connection:
        rows = connection.execute(
            text("SELECT code, digest <> pack_digest FROM geocordon.country WHERE version > 0")
        )
        loaded: dict[str, bool] = dict(rows.all())
    changed = load_countries(database, [code for code in codes if loaded.get(code)])
    with database.begin() as connection:
        found = run(connection, "gazetteer/status", countries=list(changed)).mappings()
        entries: dict[str, Mapping[Any, Any]] = {**catalogue(), **{row["country"]: row for row in found}}
    return [_status(entries[code], code in loaded) for code in codes]


def credits(database: Database, country: str | None) -> list[str]:
    """Return the attribution that a map of a country's boundaries needs, or with None a map of the world."""
    if country is None:
        return [_WORLD_CREDIT]
    sources = (source for found in gazetteer_status(database, [country]) for source in found.boundary_sources)
    lines = (f"{one.attribution or one.title} ({one.licence})".removesuffix(" ()") for one in sources)
    return list(dict.fromkeys(lines))


def _status(entry: Mapping[Any, Any], is_loaded: bool) -> CountryStatus:
    sources = [Source(*(source[name] for name in Source._fields)) for source in entry["sources"]]
    counts = tuple(entry["unit_counts"]), tuple(entry["bounded_counts"])
    return CountryStatus(entry["country"], entry["name"], is_loaded, *counts, sources)
