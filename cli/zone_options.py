"""The options that make a zone, for every command that takes one."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

_OPTIONS = (
    ("region", "R", 'A unit: KH, JP-07, CN:370212 or "Laoshan, Qingdao".'),
    ("circle", "LAT,LON,KM", "Everything within KM of a point."),
    ("ring", "LAT,LON,KM,KM", "Everything between two distances from a point."),
    ("area", "FILE", "The polygons in a GeoJSON, GeoPackage, Shapefile or KML file."),
    ("bordering", "R", "The units that border this one."),
    ("within-region", "R", "Keep only what is in this unit."),
    ("within-circle", "LAT,LON,KM", "Keep only what is in this circle."),
    ("within-area", "FILE", "Keep only what is in these polygons."),
    ("except-region", "R", "Leave out this unit."),
    ("except-circle", "LAT,LON,KM", "Leave out this circle."),
    ("except-area", "FILE", "Leave out these polygons."),
)


def zone_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options, each repeatable, and pass them as `zone`, a dict for `gis.zones.build_zone`."""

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
