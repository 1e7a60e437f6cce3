"""The world as one gazetteer, to suggest countries for an address that has none or a wrong one.

Its level 1 is the countries. Their regions stand one level lower, and their larger towns are its places.
"""

from collections.abc import Iterable

import pyarrow as pa
import pyarrow.compute as pc

from geocordon.data.countries import english_names, unspaced_names
from geocordon.data.pack import PLACES, POSTCODES, UNITS, Pack, read_pack

WORLD = ""  # stands where a country's code would

_SMALLEST_TOWN = 5000
_LEVELS_TAKEN = {
    "CN": 3,
    "JP": 2,
    "KH": 2,
    "KR": 2,
    "TH": 2,
    "TW": 2,
}  # where addresses name units, not towns


def world_pack(countries: Iterable[str]) -> Pack:
    units = [{"code": WORLD, "level": 0, "name": ""}]
    places = []
    for country in countries:
        pack = read_pack(country)
        own_units, holders = _units(pack)
        units += own_units
        towns = pack.places.filter(pc.field("population") >= _SMALLEST_TOWN).to_pylist()
        places += [town | {"unit_code": holders.get(town["unit_code"], country)} for town in towns]
    tables = pa.Table.from_pylist(units, UNITS), pa.Table.from_pylist(places, PLACES)
    return Pack(WORLD, *tables, POSTCODES.empty_table())


def _units(pack: Pack) -> tuple[list[dict[str, object]], dict[str, str]]:
    """Return the country's rows of the world, and the code there that stands for each of its units."""
    country, deepest = pack.country, _LEVELS_TAKEN.get(pack.country, 1)
    current = pack.units.drop_columns("geometry").filter(pc.field("retired").is_null()).sort_by("level")
    root, *rows = current.to_pylist()
    names = [*english_names(country), *unspaced_names(country)]
    taken = [root | {"level": 1, "parent_code": WORLD, "aliases": names}]
    holders = {country: country}
    regions: dict[str, str] = {}
    for row in rows:
        code, parent = f"{country}:{row['code']}", holders.get(row["parent_code"], country)
        regions[row["code"]] = regions.get(row["parent_code"], code)
        holders[row["code"]] = code if row["level"] <= deepest else parent
        if row["level"] <= deepest:
            level, above = (2, country) if parent == country else (3, regions[row["code"]])
            aliases = [*(row["aliases"] or ()), f"{row['name']} {row['kind'] or ''}"]  # Iwaki-shi
            taken.append(row | {"code": code, "level": level, "parent_code": above, "aliases": aliases})
    return taken, holders
