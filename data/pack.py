"""The gazetteer pack format, and its reader.

A pack is a folder named by country code that holds `units.parquet` (GeoParquet) and, where there
are any, `places.parquet` and `postcodes.parquet`. `catalogue.parquet` beside the folders has one
row for each pack. `translations.parquet` and `groups.parquet` hold the names that notices use, for
the whole world, so that they can be searched before any country is loaded.
"""

import hashlib
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

PACKS = Path(__file__).parent / "packs"

_TEXTS = pa.list_(pa.string())
_SPOT = [
    ("lat", pa.float32()),
    ("lon", pa.float32()),
    ("radius_km", pa.float32()),  # the circle around lat,lon very likely holds a site with this address
]
# The estimated part of its sites that lie in this row's unit. Where it is null, its rows count alike.
_SHARE = ("share", pa.float32())

UNITS = pa.schema(
    [
        ("code", pa.string()),  # unique in the country and never reused; level 0 has the country's code
        ("level", pa.int8()),  # 0 is the country; a chain may skip a level
        ("parent_code", pa.string()),
        ("name", pa.string()),  # in Latin script, without its type word: Laoshan
        ("kind", pa.string()),  # the type word, in lower case: district, county, ku, gu
        ("native_name", pa.string()),  # in full: 崂山区
        ("aliases", _TEXTS),  # other names and spellings, in any script
        ("abbreviations", _TEXTS),  # weak aliases: CA, NSW
        ("former_names", _TEXTS),  # of this same territory; a merger or split makes a retired unit
        ("other_codes", _TEXTS),  # former codes of this same territory
        ("retired", pa.date32()),  # null for today's units
        ("successors", _TEXTS),  # codes of today's units that took over a retired unit's territory
        ("former_code", pa.string()),  # the deepest retired unit known to hold all of this one
        ("population", pa.int32()),
        *_SPOT,
        ("boundary_origin", pa.string()),  # own, children, predecessors or parent; the last two are borrowed
        ("boundary_set", pa.string()),  # the id of a source in the catalogue
        ("tolerance_m", pa.float32()),  # how far the true boundary may lie from the polygon
        ("geometry", pa.binary()),  # WKB MultiPolygon in WGS 84; null where boundary_origin is parent
    ]
)

PLACES = pa.schema(
    [
        ("name", pa.string()),
        ("kind", pa.string()),  # municipality, town, locality, village, quarter, zone, port, dong...
        ("native_name", pa.string()),
        ("aliases", _TEXTS),
        ("unit_code", pa.string()),  # the deepest unit sure to hold it; a place in several has a row for each
        ("population", pa.int32()),  # of its part in this unit
        *_SPOT,
        _SHARE,
    ]
)

POSTCODES = pa.schema(
    [
        ("postcode", pa.string()),  # upper case, without spaces or hyphens; may be the leading part only
        ("unit_code", pa.string()),  # as for places
        *_SPOT,
        _SHARE,
    ]
)

SOURCE = pa.struct(
    [
        ("id", pa.string()),
        ("title", pa.string()),
        ("vintage", pa.string()),
        ("licence", pa.string()),
        ("attribution", pa.string()),
        ("tolerance_m", pa.float32()),  # null for a source without boundaries
    ]
)

CATALOGUE = pa.schema(
    [
        ("country", pa.string()),
        ("name", pa.string()),
        ("digest", pa.string()),  # changes when the pack does
        ("unit_counts", pa.list_(pa.int32())),  # today's units at levels 1 to 3
        ("bounded_counts", pa.list_(pa.int32())),  # those that do not borrow a parent's polygon
        ("complete", pa.bool_()),  # every municipality is among its units or places
        ("sources", pa.list_(SOURCE)),
        ("geometry", pa.binary()),  # a coarse outline, for drawing the world only
    ]
)

TRANSLATIONS = pa.schema(
    [
        ("country", pa.string()),
        ("code", pa.string()),
        ("language", pa.string()),  # ko, zh (simplified) or ja; a unit's first row in each is its usual name
        ("name", pa.string()),  # in full: 후쿠시마현
        ("short", pa.string()),  # without its type word, where that can be told
    ]
)

GROUPS = pa.schema(
    [
        ("name", pa.string()),
        ("aliases", _TEXTS),  # in any script; empty where the row is only there for its codes
        ("codes", _TEXTS),  # of ISO 3166-2, current or former, that no unit has
        ("country", pa.string()),  # null for a group of countries
        ("members", _TEXTS),  # a country and a unit's code: ID:ID-JB, DE:DE
        ("wider", pa.bool_()),  # the members cover more than the region named
    ]
)


class Pack(NamedTuple):
    country: str
    units: pa.Table
    places: pa.Table
    postcodes: pa.Table


def read_pack(country: str) -> Pack:
    def table(name: str, schema: pa.Schema) -> pa.Table:
        path = PACKS / country / f"{name}.parquet"
        return pq.read_table(path, schema=schema) if path.exists() else schema.empty_table()

    return Pack(country, table("units", UNITS), table("places", PLACES), table("postcodes", POSTCODES))


def read_catalogue() -> pa.Table:
    return pq.ParquetFile(PACKS / "catalogue.parquet").read()


def read_translations() -> pa.Table:
    return pq.ParquetFile(PACKS / "translations.parquet").read()


def read_groups() -> pa.Table:
    return pq.ParquetFile(PACKS / "groups.parquet").read()


def unit_key(country: str, code: str) -> int:
    """Return a unit's integer key, which is the same in every database and every release.

    It has 52 bits, so that JavaScript and spreadsheets hold it exactly.
    """
    digest = hashlib.blake2b(f"{country}:{code}".encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> 12
