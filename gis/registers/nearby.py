"""The units at a point."""

from collections.abc import Sequence
from typing import NamedTuple

from geocordon.gis.database import Database, run
from geocordon.gis.gazetteer import load_countries
from geocordon.gis.resolver.result import Spot

_MARGIN_KM = 0.1


class Near(NamedTuple):
    key: int
    path: list[int]
    holds: bool  # its polygon holds the point; otherwise it is only within the polygon's tolerance


def units_near(database: Database, points: Sequence[Spot], whole_circle: bool = False) -> list[list[Near]]:
    """Return for each point the deepest units that it may be in, those that hold it first.

    With `whole_circle` it may be anywhere within its radius.
    """
    if not points:
        return []
    where = {"lats": [point.lat for point in points], "lons": [point.lon for point in points]}
    with database.begin() as connection:
        countries = run(connection, "registers/countries_near", **where).scalars().all()
    load_countries(database, countries)
    found: list[list[Near]] = [[] for _ in points]
    margins = [max(_MARGIN_KM, point.radius_km * whole_circle) for point in points]
    with database.begin() as connection:
        for number, *near in run(connection, "registers/units_near", **where, margins=margins):
            found[number].append(Near(*near))
    return [_deepest(units) for units in found]


def _deepest(units: list[Near]) -> list[Near]:
    """A unit stays if it holds the point and no child does, since some children have no polygon."""
    deepest = [
        unit
        for unit in units
        if not any(unit.key in other.path[:-1] and other.holds >= unit.holds for other in units)
    ]
    return sorted(deepest, key=lambda unit: (not unit.holds, -len(unit.path), unit.key))
