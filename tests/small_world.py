"""Made-up packs of square units, under real country codes.

Iceland:   Northmark IS-1 | 11 Alderby  | 12 Birchholm |   latitude 11 to 12
           Southmark IS-2 | 21 Cedarvik | 22 Alderby   |   latitude 10 to 11
                longitude 0             1              2
"""

from datetime import date

import pyarrow as pa
import pyarrow.parquet as pq
from shapely import box

from geocordon.data.builders.records import Draft, Source
from geocordon.data.builders.writing import write_pack
from geocordon.data.pack import GROUPS, TRANSLATIONS
from geocordon.data.records import Place, Postcode, Spot, Unit

SOURCE = Source("squares", "Made-up squares", "2020", "CC0", "nobody", 500)


def unit(code, level, parent, name, bounds=None, **more):
    shape = {"geometry": box(*bounds), "boundary_set": SOURCE.id} if bounds else {}
    return Unit(code, level, parent, name, **shape, **more)


def iceland():
    units = [
        unit("IS-1", 1, "IS", "Northmark", kind="province", abbreviations=["NM"]),
        unit("IS-2", 1, "IS", "Southmark", kind="province", other_codes=["IS-9"]),
        unit("11", 2, "IS-1", "Alderby", (0, 11, 1, 12), kind="district"),
        unit("12", 2, "IS-1", "Birchholm", (1, 11, 2, 12), kind="district", native_name="Birkihólmur"),
        unit("21", 2, "IS-2", "Cedarvik", (0, 10, 1, 11), kind="district", former_names=["Kingsvik"]),
        unit("22", 2, "IS-2", "Alderby", (1, 10, 2, 11), kind="city"),
        unit("19", 2, "IS-1", "Oldacre", retired=date(2001, 1, 1), successors=["12"]),
        unit("121", 3, "12", "Fernstead", kind="commune"),
    ]
    places = [Place("Millbrook", "town", "21", population=900, spot=Spot(10.5, 0.25, 3))]
    return Draft("IS", [SOURCE], units, places, [Postcode("210", "21", Spot(10.5, 0.75, 4))])


def others():
    return [
        Draft("CN", [SOURCE], [unit("CN-GD", 1, "CN", "Guangdong", (110, 22, 114, 25))]),
        Draft("HK", [SOURCE], [unit("HK-1", 1, "HK", "Harbourside", (114, 22, 115, 23))]),
        Draft("GE", [SOURCE], [unit("GE-AJ", 1, "GE", "Ajaria", (41, 41, 42, 42))]),
        Draft(
            "US",
            [SOURCE],
            [
                unit("US-GA", 1, "US", "Georgia", (-85, 31, -81, 35), kind="state"),
                unit("13001", 2, "US-GA", "China", kind="county"),
                unit("13002", 2, "US-GA", "Cedarvik", kind="county"),
            ],
        ),
    ]


def write(folder):
    for draft in [iceland(), *others()]:
        write_pack(draft, folder)
    korean = {"country": "IS", "code": "IS-1", "language": "ko", "name": "노스마크주", "short": "노스마크"}
    pq.write_table(pa.Table.from_pylist([korean], TRANSLATIONS), folder / "translations.parquet")
    coast = {"name": "West Coast", "aliases": ["서해안"], "codes": ["IS-W"], "members": ["IS:11", "IS:21"]}
    former = {"name": "Birchholm", "aliases": [], "codes": ["IS-BH"], "members": ["IS:12"]}
    groups = [group | {"country": "IS", "wider": False} for group in (coast, former)]
    pq.write_table(pa.Table.from_pylist(groups, GROUPS), folder / "groups.parquet")
    return folder
