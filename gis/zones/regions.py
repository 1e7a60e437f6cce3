"""Zones that are given by name: units, groups of them, and places."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from geocordon.gis.database import Database, run
from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer import NamedRegion, Unit, find_region, get_units, load_countries, read_notice
from geocordon.gis.gazetteer.notices import MAX_CHARACTERS
from geocordon.gis.language import _
from geocordon.gis.progress import Progress, silent
from geocordon.gis.zones.expression import Circle, Region, Union, Zone, describe, union, walk
from geocordon.gis.zones.telling import Tell, untold

_ROUNDING_KM = 0.1  # so that the circle holds the place's own spot, however that was rounded
_MOST_PROBLEMS = 10
_LARGEST_FILE = 4 * MAX_CHARACTERS


def region(
    database: Database, name: str | int, progress: Progress = silent, countries: Collection[str] = ()
) -> Zone:
    """Return the zone of the unit, group or place that a code, a name or a loaded unit's key means."""
    if isinstance(name, str):
        return named_zone(database, [find_region(database, name, progress, countries)], progress)
    if not (units := get_units(database, [name])):
        raise GeocordonError(_("no loaded unit has the key {name}", name=name))
    return _as_region(units[0])


def regions(
    database: Database,
    notice: str,
    countries: Collection[str] = (),
    progress: Progress = silent,
    tell: Tell = untold,
) -> Zone:
    """Return the zone of a list of names as a notice gives it. A name that is not sure stops it."""
    readings = read_notice(database, notice, countries, progress=progress)
    for reading in readings:
        if reading.region:
            tell(str(reading))
    if failed := [str(reading) for reading in readings if not reading.region]:
        more = _("; and {count} more", count=len(failed) - _MOST_PROBLEMS) if failed[_MOST_PROBLEMS:] else ""
        raise GeocordonError(
            _(
                "mend the list of regions: {failed}{more}",
                failed="; ".join(failed[:_MOST_PROBLEMS]),
                more=more,
            )
        )
    if not (named := [reading.region for reading in readings if reading.region and not reading.is_parent]):
        raise GeocordonError(_("the list of regions holds no name"))
    return named_zone(database, named, progress)


def read_notice_file(path: Path) -> str:
    if not path.is_file():
        raise GeocordonError(_("there is no file {path}", path=path))
    if path.stat().st_size > _LARGEST_FILE:
        raise GeocordonError(
            _(
                "a list of regions may have at most {max_characters:,} characters",
                max_characters=MAX_CHARACTERS,
            )
        )
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise GeocordonError(_("cannot read {path}: save it as plain text in UTF-8", path=path)) from None


def named_zone(database: Database, named: Sequence[NamedRegion], progress: Progress = silent) -> Zone:
    """A group is its members, and a place is the circle that holds it."""
    load_countries(database, [country for each in named for country in each.units.values()], progress)
    units = {unit.key: unit for unit in get_units(database, [key for each in named for key in each.units])}
    zones: list[Zone] = []
    for each in named:
        parts: list[Zone] = [_as_region(units[key]) for key in each.units]
        parts += [Circle(lat, lon, round(km + _ROUNDING_KM, 1), each.label) for lat, lon, km in each.spots]
        if each.is_wider:
            zones.append(Union(tuple(parts), f"all that holds {each.name}"))
        else:
            zones.append(Union(tuple(parts), each.name) if len(each.units) > 1 else union(*parts))
    return union(*zones)


def bordering(database: Database, zones: Iterable[Zone], progress: Progress = silent) -> Union:
    """Return the units that border these, in any country, without these themselves.

    They are found now, so that a saved zone names them and does not change with the gazetteer.
    """
    parts = [part for zone in zones for part, _ in walk(zone) if not isinstance(part, Union)]
    if others := [part for part in parts if not isinstance(part, Region)]:
        raise GeocordonError(
            _("only units have neighbours, and this is no unit: {others}", others=describe(others[0]))
        )
    homes = [part for part in parts if isinstance(part, Region)]
    keys = {"keys": [home.key for home in homes]}
    with database.begin() as connection:
        countries = run(connection, "zones/countries_near", **keys).scalars().all()
    load_countries(database, countries, progress)
    with database.begin() as connection:
        neighbours = run(connection, "zones/bordering", **keys).scalars().all()
    names = "; ".join(home.name for home in homes)
    if not neighbours:
        raise GeocordonError(_("no unit borders {names}", names=names))
    return Union(tuple(map(_as_region, get_units(database, neighbours))), f"the units that border {names}")


def _as_region(unit: Unit) -> Region:
    return Region(unit.key, unit.region, unit.label if unit.retired else unit.chain)
