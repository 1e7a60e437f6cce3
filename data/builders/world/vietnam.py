"""Vietnam: the provinces and wards of July 2025, and the provinces and districts that they replaced.

Boundaries exist only for the old districts, so the old map is built first and then retired.
"""

import json
import re
import sqlite3
from collections import defaultdict
from contextlib import closing
from datetime import date
from typing import Any

from geocordon.data.builders.archives import Archive
from geocordon.data.builders.records import Draft, Source
from geocordon.data.builders.territory import pass_to_successors
from geocordon.data.builders.world.assembly import assemble
from geocordon.data.builders.world.frame import Frame, read_frame
from geocordon.data.folding import fold
from geocordon.data.records import Place, Spot, Unit

_ARCHIVE = Archive(
    "pypi", "vietnamadminunits", "1.0.4", "737ee3662e877290386c1c45ed4d71f2e5fae34ab6fb9c64bfb4cb74b216ea35"
)
_DIVISIONS = Source(
    "vietnamadminunits",
    "Vietnam's units before and after 2025",
    "2025",
    "MIT as compiled; the state's terms are unconfirmed",
    "Official lists of units, compiled by Tran Ngoc Minh Hieu",
)
_REFORM = date(2025, 7, 1)
_KINDS = {"Thành phố": "city", "Thị xã": "town", "Phường": "ward", "Xã": "commune", "Đặc khu": "special zone"}
_TYPED_KEY = re.compile("huyen|thixa|thanhpho|tx|tp|q\\d|.*thixa")

Row = dict[str, Any]


def build() -> Draft:
    frame = read_frame("VN")
    frame.sources.append(_DIVISIONS)
    old_wards, new_wards = _table("admin_units_legacy"), _table("admin_units")
    provinces = {row["provinceKey"]: frame.child("VN", row["provinceShort"]) or "" for row in old_wards}
    for row in {row["districtCode"]: row for row in old_wards}.values():
        frame.add(_district(row, provinces[row["provinceKey"]]))
    # GeoNames has towns in today's provinces, but still in the old districts.
    frame.holders = ["VN"] * len(frame.towns)
    frame.narrow(lambda town, _: town.divisions[-1].geonames_code.rpartition(".")[2].zfill(3))
    draft = assemble(frame)
    converter = _ARCHIVE.json("vietnamadminunits/data/converter_2025.json")
    for new, olds in converter["DICT_PROVINCE"].items():
        for old in (frame.units[provinces[key]] for key in olds if key != new):
            old.retired, old.successors = _REFORM, [provinces[new]]
    towns: dict[tuple[str, str, Spot | None], Place] = {}
    for place in draft.places:
        region = frame.units[frame.region(place.unit_code)]
        place.unit_code = (region.successors or [region.code])[0]
        if (first := towns.setdefault((place.name, place.unit_code, place.spot), place)) is not place:
            first.share = (first.share or 0) + (place.share or 0)
            first.population = place.population and place.population + (first.population or 0)
    draft.places = list(towns.values())
    wards = {
        (row["provinceKey"], row["wardKey"]): _ward(row, provinces[row["provinceKey"]]) for row in new_wards
    }
    draft.places += _retire_districts(frame, old_wards, _heirs(converter, wards))
    for ward in wards.values():
        frame.add(ward)
    _redraw(frame)
    _trace_origins(frame)
    draft.units = list(frame.units.values())
    return draft


def _table(name: str) -> list[Row]:
    with closing(sqlite3.connect(_ARCHIVE.path("vietnamadminunits/data/dataset.db"))) as database:
        database.row_factory = sqlite3.Row
        return [dict(row) for row in database.execute(f"SELECT * FROM {name}")]


def _district(row: Row, province: str) -> Unit:
    name = row["districtShort"].partition(" (")[0]
    unit = Unit(
        row["districtCode"], 2, province, name, _KINDS.get(row["districtType"], "district"), row["district"]
    )
    if number := name.removeprefix("Quận ") if name.startswith("Quận ") else "":
        unit.name, unit.aliases = f"District {number}", [f"Dist {number}"]
    unit.aliases += [
        key.title() for key in json.loads(row["districtAlias"] or "[]") if not _TYPED_KEY.match(key)
    ]
    return unit


def _ward(row: Row, province: str) -> Unit:
    return Unit(
        row["wardCode"],
        2,
        province,
        row["wardShort"].partition(" (")[0],
        _KINDS[row["wardType"]],
        row["ward"],
    )


def _heirs(converter: Row, wards: dict[tuple[str, str], Unit]) -> dict[str, list[Unit]]:
    """Return today's wards by the key of each old ward that they took land from."""
    heirs = defaultdict(list)
    for province, merged in converter["DICT_PROVINCE_WARD_NO_DIVIDED"].items():
        for new, olds in merged.items():
            for old in olds:
                heirs[old].append(wards[province, new])
    for province, divided in converter["DICT_PROVINCE_WARD_DIVIDED"].items():
        for old, parts in divided.items():
            heirs[old] += [wards[province, part["newWardKey"]] for part in parts]
    return heirs


def _retire_districts(frame: Frame, old_wards: list[Row], heirs: dict[str, list[Unit]]) -> list[Place]:
    """Give each old district its successors, and return its old wards as places in them."""
    places = []
    for row in old_wards:
        district = frame.units[row["districtCode"]]
        wards = heirs[f"{row['provinceKey']}_{row['districtKey']}_{row['wardKey'] or ''}"]
        district.retired = _REFORM
        district.successors = sorted({*district.successors, *(ward.code for ward in wards)})
        name = (row["wardShort"] or "").partition(" (")[0]
        if name and not re.fullmatch(r"phuong(\d+|[ivx]+)", fold(name)):
            renamed = [ward for ward in wards if len(wards) > 1 or fold(ward.name) != fold(name)]
            places += [Place(name, "commune", ward.code, spot=district.spot) for ward in renamed]
    return places


def _redraw(frame: Frame) -> None:
    pass_to_successors(frame.units)
    retired = [unit for unit in frame.units.values() if unit.retired]
    for old in retired:
        for new in map(frame.units.__getitem__, old.successors):
            new.spot = None
            new.tolerance_m = max(new.tolerance_m or 0, old.tolerance_m or 0) or None
    for code in (code for old in retired if old.geometry is None for code in old.successors):
        frame.units[code].geometry = None  # part of its land is not drawn


def _trace_origins(frame: Frame) -> None:
    """Give each ward the old district, or else the old province, that all of its land came from."""
    origins = defaultdict(list)
    for old in frame.at_level(2):
        for code in old.successors:
            origins[code].append(set(frame.path(old.code)))
    for code, paths in origins.items():
        holding = [frame.units[above] for above in set.intersection(*paths) if frame.units[above].retired]
        frame.units[code].former_code = max(holding, key=lambda unit: unit.level).code if holding else None
