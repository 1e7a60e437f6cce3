"""Zones made of administrative units."""

from collections.abc import Iterable

from sqlalchemy import text

from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer import Unit, find_unit, get_units, load_countries
from geocordon.gis.progress import Progress, silent
from geocordon.gis.zones.expression import Region, Union
from geocordon.sql import query


def region(database: Database, name: str | int, progress: Progress = silent) -> Region:
    """Return the zone of the unit that a code, a name or a loaded unit's key means."""
    if isinstance(name, str):
        return _as_region(find_unit(database, name, progress))
    if not (units := get_units(database, [name])):
        raise GeocordonError(f"no loaded unit has the key {name}")
    return _as_region(units[0])


def bordering(database: Database, regions: Iterable[Region], progress: Progress = silent) -> Union:
    """Return the units that border these, in any country, without these themselves.

    They are found now, so that a saved zone names them and does not change with the gazetteer.
    """
    homes = list(regions)
    keys = {"keys": [home.key for home in homes]}
    with database.begin() as connection:
        countries = connection.scalars(text(query("zones/countries_near")), keys).all()
    load_countries(database, countries, progress)
    with database.begin() as connection:
        neighbours = connection.scalars(text(query("zones/bordering")), keys).all()
    names = "; ".join(home.name for home in homes)
    if not neighbours:
        raise GeocordonError(f"no unit borders {names}")
    return Union(tuple(map(_as_region, get_units(database, neighbours))), f"the units that border {names}")


def _as_region(unit: Unit) -> Region:
    return Region(unit.key, unit.region, unit.label if unit.retired else unit.chain)
