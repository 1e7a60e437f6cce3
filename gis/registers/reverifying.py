"""Keeping stored sites true to today's resolver, models and gazetteer."""

from collections.abc import Iterable

from geocordon.gis.database import Database, run
from geocordon.gis.gazetteer import load_countries
from geocordon.gis.progress import Progress, silent
from geocordon.gis.registers.basis import Bases
from geocordon.gis.registers.locating import relocate_pending


def reverify(database: Database, countries: Iterable[str] | None = None, progress: Progress = silent) -> int:
    """Verify again the sites that are stale, and all that may lie in `countries`; return how many.

    Decisions stand, unless their unit is gone.
    """
    countries, stale = list(countries or ()), _stale_bases(database, progress)
    if not countries and not stale:
        return 0
    with database.begin() as connection:
        run(connection, "registers/stale", bases=stale, countries=countries)
        return relocate_pending(database, connection, progress)


def _stale_bases(database: Database, progress: Progress) -> list[int]:
    with database.begin() as connection:
        in_use = run(connection, "registers/bases").all()
    if not in_use:
        return []
    load_countries(database, sorted({country for country, _ in in_use if country}), progress)
    bases = Bases(database)
    return [basis for country, basis in in_use if basis != bases.of(country or "")]
