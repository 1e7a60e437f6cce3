"""The units under which GeoNames and Overture list each name."""

from collections import defaultdict

from geocordon.data.builders.towns import read_divisions
from geocordon.data.builders.world.frame import Frame
from geocordon.data.builders.world.names import keys_of, name_key

Listed = dict[str, set[str]]
"""Codes of units by the key of a name."""


def listed_names(frame: Frame) -> Listed:
    listed = defaultdict(set)
    level_2 = {(unit.parent_code, key): unit.code for unit in frame.at_level(2) for key in keys_of(unit)}
    for (_, key), code in level_2.items():
        listed[key].add(code)
    divisions = read_divisions(frame.country)
    regions = {
        d.geonames_code: d.iso_code for d in divisions if d.geonames_code and d.iso_code in frame.units
    }
    for division in divisions:
        if region := regions.get(division.geonames_code.rpartition(".")[0]):
            for name in (division.name, *division.aliases):
                listed[name_key(name)].add(region)
    by_id = {named.id: named for named in frame.overture}
    for named in frame.overture:
        if named.region in frame.units and named.subtype != "region":
            parent = by_id.get(named.parent_id or "", named)
            holder = level_2.get(
                (named.region, name_key(parent.name_en or parent.name_primary)), named.region
            )
            for name in (named.name_primary, named.name_en or named.name_primary):
                listed[name_key(name)].add(holder)
    listed.pop("", None)
    return listed
