"""China's townships, subdistricts, state farms and development zones."""

import re
from collections.abc import Iterator
from pathlib import Path

from geocordon.data.builders.china.divisions import province_of, region_of
from geocordon.data.builders.china.names import characters_in, is_latin, read_name, without_type
from geocordon.data.builders.china.sources import QUHUA
from geocordon.data.builders.overture import Named, read_overture
from geocordon.data.builders.tables import listed, read_places, read_rows
from geocordon.data.records import Place, Unit

_HERE = Path(__file__).parent
_TOWNSHIP = re.compile("[^区]{2,}(镇|街道|乡|苏木|农场)")
# Gaoxin means any high-tech zone, and many cities have one but no subdistrict so named.
_ANY_ZONE = re.compile("高新|经开|开发|火炬|科技|科技园|工业|工业园|新区|园区|临港|空港|保税")
_ROAD = re.compile(" (Road|Street|Avenue)")


def read_all_places(units: dict[str, Unit]) -> list[Place]:
    def key(code: str, native: str) -> tuple[str, str]:
        return region_of(units[code]), read_name(native).stem

    own = read_places(_HERE / "places.tsv")
    restated = {(region_of(units[place.unit_code]), place.native_name) for place in own}
    places = [new_place(code, native) for code, native in _listed_townships(units)]
    by_county = {(place.unit_code, read_name(place.native_name).stem): place for place in places}
    known = {key(place.unit_code, place.native_name) for place in places}
    # The ministry leaves out the townships that development zones and state farms run.
    for code, native, english in _mapped_townships(units):
        if key(code, native) not in known:
            known.add(key(code, native))
            places.append(by_county.setdefault((code, read_name(native).stem), new_place(code, native)))
        if (place := by_county.get((code, read_name(native).stem))) and is_latin(english):
            # "Renmin Road" runs through several districts, and seldom means Renminlu Subdistrict.
            place.aliases += [] if _ROAD.search(name := without_type(english)) else [name]
    for place in places:
        if _ANY_ZONE.fullmatch(read_name(place.native_name).stem):
            place.unit_code = province_of(place.unit_code)
    return own + [p for p in places if (region_of(units[p.unit_code]), p.native_name) not in restated]


def new_place(code: str, native: str) -> Place:
    name = read_name(native)
    return Place(name.latin, name.kind or "town", code, native, [*name.readings])


def _listed_townships(units: dict[str, Unit]) -> Iterator[tuple[str, str]]:
    for row in read_rows(_HERE / "townships.tsv"):
        yield from ((row["code"], name) for name in listed(row["townships"]))
    for county, entry in QUHUA.json("data/townships_v1.json").items():
        code = county[:6] if county[:6] in units else f"{county[:4]}00"
        for name in entry["townships"] if code in units else ():
            yield code, re.sub("（.*）", "", name)


def _mapped_townships(units: dict[str, Unit]) -> Iterator[tuple[str, str, str]]:
    rows = {row.id: row for row in read_overture("CN")}
    holders: dict[tuple[str | None, str], list[Unit]] = {}
    for unit in units.values():
        if unit.level > 1 and not unit.retired:
            holders.setdefault((province_of(unit.code), unit.native_name), []).append(unit)

    def holder_of(row: Named) -> Unit | None:
        if not (parent := rows.get(row.parent_id or "")):
            return None
        found = holders.get((parent.region, characters_in(parent.name_primary)), [])
        return found[0] if len(found) == 1 and parent.subtype != "locality" else holder_of(parent)

    for row in rows.values():
        native = characters_in(row.name_primary)
        if row.subtype == "locality" and _TOWNSHIP.fullmatch(native) and (holder := holder_of(row)):
            yield holder.code, native, row.name_en or ""
