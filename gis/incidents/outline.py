"""A zone as people think of it: a flat list of parts, each included, a limit, or left out."""

from collections.abc import Container, Sequence
from typing import Literal

from geocordon.gis.zones import Exclusion, Intersection, Union, Zone

Effect = Literal["include", "limit", "exclude"]
Outline = list[tuple[Zone, Effect]]


def outline_of(zone: Zone | None) -> Outline:
    """Take a zone apart so that `zone_of` gives it back. What is nested more deeply stays one part."""
    rest: Outline = []
    if isinstance(zone, Exclusion):
        rest, zone = _split(zone.without, "exclude"), zone.zone
    if isinstance(zone, Intersection) and len(zone.parts) == 2:
        rest, zone = _split(zone.parts[1], "limit") + rest, zone.parts[0]
    return _split(zone, "include") + rest if zone else []


def zone_of(outline: Outline) -> Zone | None:
    def having(wanted: Effect) -> list[Zone]:
        return [part for part, effect in outline if effect == wanted]

    if not (included := having("include")):
        return None
    zone = _join(included)
    if limits := having("limit"):
        zone = Intersection((zone, _join(limits)))
    return Exclusion(zone, _join(holes)) if (holes := having("exclude")) else zone


def included_parts(zone: Zone | None) -> list[Zone]:
    """Return the parts that put something in the zone, however deep they lie."""
    parts = [part for part, effect in outline_of(zone) if effect == "include"]
    return parts if parts == [zone] else [leaf for part in parts for leaf in included_parts(part)]


def taken_out(zone: Zone | None, gone: Container[Zone]) -> Zone | None:
    """Return the zone without these included parts. Other parts that overlap them stay whole."""
    if (outline := outline_of(zone)) == [(zone, "include")]:
        return None if zone in gone else zone
    left = ((taken_out(part, gone) if effect == "include" else part, effect) for part, effect in outline)
    return zone_of([(part, effect) for part, effect in left if part])


def changed_alike(zone: Zone | None, old: Zone | None, new: Zone | None) -> Zone | None:
    """Return the zone with the parts put in and taken out that make `new` of `old`."""
    if zone == old:
        return new
    before, after = outline_of(old), outline_of(new)
    kept = [part for part in outline_of(zone) if part in after or part not in before]
    return zone_of(kept + [part for part in after if part not in before and part not in kept])


def _join(parts: Sequence[Zone]) -> Zone:
    return Union(tuple(parts)) if len(parts) > 1 else parts[0]


def _split(zone: Zone, effect: Effect) -> Outline:
    if isinstance(zone, Union) and not zone.name and len(zone.parts) > 1:
        return [(part, effect) for part in zone.parts]
    return [(zone, effect)]
