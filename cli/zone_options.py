"""The options that make a zone, for every command that takes one."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from geocordon.cli.terminal import plain

if TYPE_CHECKING:
    from geocordon.gis.database import Database
    from geocordon.gis.progress import Progress
    from geocordon.gis.zones import Zone

_OPTIONS = (
    ("region", "R", 'A unit, group or town: KH, JP-07, CN:370212, Java or "Laoshan, Qingdao".'),
    ("regions", "FILE", "The regions named in a text file, such as a pasted notice."),
    ("circle", "LAT,LON,KM", "Everything within KM of a point."),
    ("ring", "LAT,LON,KM,KM", "Everything between two distances from a point."),
    ("area", "FILE", "The polygons in a GeoJSON, GeoPackage, Shapefile or KML file."),
    ("around", "FILE,KM", "Everything within KM of a table's points, or of a layer's points or lines."),
    ("above", "FILE,VALUE", "Where a plume's grid or contours reach VALUE."),
    ("bordering", "R", "The units that border this one."),
    ("within-region", "R", "Keep only what is in this unit."),
    ("within-circle", "LAT,LON,KM", "Keep only what is in this circle."),
    ("within-area", "FILE", "Keep only what is in these polygons."),
    ("except-region", "R", "Leave out this unit."),
    ("except-circle", "LAT,LON,KM", "Leave out this circle."),
    ("except-area", "FILE", "Leave out these polygons."),
    ("country", "C", "Look for names in this country only."),
)


def read_zone(database: Database, spec: dict[str, Any], progress: Progress, base: Zone | None = None) -> Zone:
    """Return the zone of the options, and print what each name and column was taken for."""
    from geocordon.gis.zones import build_zone

    return build_zone(database, spec, progress=progress, base=base, tell=echo_plain)


def echo_plain(line: str) -> None:
    click.echo(plain(line))


def zone_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options, each repeatable, and pass them as `zone`, a dict for `read_zone`."""

    @wraps(command)
    def with_zone(**options: Any) -> None:
        zone: dict[str, Any] = {}
        for name, _, _ in _OPTIONS:
            if values := options.pop(name.replace("-", "_")):
                group, _, key = name.rpartition("-")
                (zone.setdefault(group, {}) if group else zone)[key] = values
        command(zone=zone, **options)

    for name, metavar, meaning in reversed(_OPTIONS):
        click.option(f"--{name}", multiple=True, metavar=metavar, help=meaning)(with_zone)
    return with_zone
