"""What GeoNames' towns say of China's prefectures and provinces: their sizes, and a check on polygons."""

from collections import Counter, defaultdict

import numpy as np
import shapely

from geocordon.data.builders.china.divisions import province_of, region_of
from geocordon.data.builders.records import BuildError
from geocordon.data.builders.towns import Town, read_towns
from geocordon.data.geometry import circle_holding
from geocordon.data.records import Unit

Towns = dict[str, list[Town]]
"""Towns by the code of their prefecture, or of their province where they have none."""

_SHARE_IN_CIRCLE = 0.99
_SMALL_TOWN = 20_000  # the least that a town weighs: plants stand in small ones too
_OUTSKIRTS_KM = 20  # ports and heavy industry stand well away from towns
_FEWEST_TOWNS = 8
_MISFILED = ("640324", "650204", "654003", "654203")  # GeoNames has these counties' towns under a neighbour


def towns_by_region(units: dict[str, Unit]) -> Towns:
    towns = defaultdict(list)
    for town in read_towns("CN"):
        if town.divisions and (province := town.divisions[0].iso_code) in units:
            code = (
                town.divisions[-1].geonames_code.rpartition(".")[2] + "00"
            )  # GeoNames' code is the official one
            known = code in units and not units[code].retired and province_of(code) == province
            towns[code if known else province].append(town)
    return towns


def check_prefectures(units: dict[str, Unit], towns: Towns) -> None:
    """Refuse a county polygon that holds towns of other prefectures and none of its own."""
    regions = [region for region, group in towns.items() for _ in group]
    tree = shapely.STRtree(
        shapely.points([(town.lon, town.lat) for group in towns.values() for town in group])
    )
    wrong = []
    for unit in units.values():
        if unit.geometry is not None and not unit.retired:
            held = Counter(regions[index] for index in tree.query(unit.geometry, "intersects"))
            # GeoNames may still file a county under the prefecture that it has left.
            own = {region_of(unit), province_of(unit.code), *(f"{code[:4]}00" for code in unit.other_codes)}
            if held.total() > 1 and own.isdisjoint(held) and unit.code not in _MISFILED:
                wrong.append(unit.code)
    if wrong:
        raise BuildError(f"The polygons joined to {', '.join(wrong)} hold only towns of other prefectures")


def add_sizes(units: dict[str, Unit], towns: Towns) -> None:
    """Give prefectures and provinces their towns' population, and a circle that holds nearly all of it."""
    held: Towns = defaultdict(list)
    for region, group in towns.items():
        for code in {region, province_of(region)}:
            held[code] += group
    for code, group in held.items():
        units[code].population = sum(town.population or 0 for town in group) or None
        if len(group) >= _FEWEST_TOWNS and units[code].geometry is None:
            lon, lat = np.transpose([(town.lon, town.lat) for town in group])
            weights = np.sqrt([max(town.population or 0, _SMALL_TOWN) for town in group])
            units[code].spot = circle_holding(lon, lat, weights, _SHARE_IN_CIRCLE, _OUTSKIRTS_KM)
