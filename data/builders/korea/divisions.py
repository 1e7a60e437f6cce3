"""Korea's units: provinces, districts, and the areas of those cities and counties that have no general gu."""

import re
from collections import defaultdict
from collections.abc import Iterable

from shapely.geometry.base import BaseGeometry

from geocordon.data.builders.korea.areas import TABLES, Area, Piece, read_pieces
from geocordon.data.builders.korea.romanisation import name_of
from geocordon.data.builders.korea.sources import BOUNDARIES
from geocordon.data.builders.tables import listed, read_rows
from geocordon.data.geometry import merge
from geocordon.data.records import Unit

_SEJONG = "36110"  # a province that is its own only district
_JEJU, _SPELT_NUMBER = "KR-49", re.compile("(..)([일이삼])동")  # its 이도이동 is written Ido 2-dong
_SIMPLIFIED = 0.0005  # degrees; well within the tolerance
_PROVINCES = {row["prefix"]: row for row in read_rows(TABLES / "provinces.tsv")}


def read_district_names() -> dict[str, str]:
    """Return the districts of then and now, by code. A general gu comes with its city: 수원시 장안구."""
    pieces = read_pieces("sigungu").values()
    names = {piece.code: re.sub("(?<=..시)(?=.+구$)", " ", piece.native_name) for piece in pieces}
    return names | {row["code"]: row["native_name"] for row in read_rows(TABLES / "districts.tsv")}


def province_of(code: str) -> str:
    return _PROVINCES[code[:2]]["code"]


def build_units(areas: list[Area], names: dict[str, str]) -> tuple[dict[str, Unit], dict[Area, Unit]]:
    """Return today's units, and for each area the deepest that holds it."""
    units = {row["code"]: _province(row) for row in _PROVINCES.values()}
    holders = {}
    for area in areas:
        holder = _district(area.districts[-1], names, units)
        if holder.level < 3:
            holder = units[area.code] = _area_unit(area, holder)
        holders[area] = holder
    for row in read_rows(TABLES / "districts.tsv"):
        units[row["code"]].other_codes += listed(row["other_codes"])
    for unit in units.values():
        if unit.level == 2 and (old := _PROVINCES[unit.code[:2]]["old_prefix"]):
            unit.other_codes.append(old + unit.code[2:])
    return units, holders


def _province(row: dict[str, str]) -> Unit:
    population = int(row["population"])
    return Unit(row["code"], 1, "KR", row["name"], row["kind"], row["native_name"], population=population)


def _district(code: str, names: dict[str, str], units: dict[str, Unit]) -> Unit:
    unit = units[province_of(code)]
    if code == _SEJONG:
        return unit
    path = names[code].split()
    for step, native in zip([f"{code[:4]}0", code][-len(path) :], path, strict=True):
        unit = units.setdefault(step, _unit(step, unit.level + 1, unit, native))
    return unit


def _unit(code: str, level: int, parent: Unit, native: str) -> Unit:
    name, kind, aliases = name_of(native)
    return Unit(code, level, parent.code, name, kind, native, aliases)


def _area_unit(area: Area, parent: Unit) -> Unit:
    unit = _unit(area.code, 3, parent, area.native_name)
    if parent.parent_code == _JEJU and (spelt := _SPELT_NUMBER.fullmatch(area.native_name)):
        unit.aliases.append(name_of(f"{spelt[1]}{'일이삼'.index(spelt[2]) + 1}동").name)
    if area.is_borrowed:
        unit.boundary_origin = "predecessors"
    if area.former:
        unit.former_names = former_names(area.former)
        unit.other_codes = [area.former.code] if area.former.code != area.code else []
    return unit


def former_names(piece: Piece) -> list[str]:

    return [name_of(piece.native_name).name, piece.native_name]


def add_boundaries(units: dict[str, Unit], holders: dict[Area, Unit], pieces: dict[str, Piece]) -> None:
    """Make every boundary from the areas' own, since the source's districts have changed since."""
    shapes = defaultdict(list)
    for area, holder in holders.items():
        for unit in _chain(holder, units):
            shapes[unit.code].append(area.geometry)
    for code, piece in pieces.items():
        for old in (code, code[:5]):
            if old in units and _retired_in_place(units[old]):
                shapes[old].append(piece.geometry)
    for row in read_rows(TABLES / "shared.tsv"):
        shapes[row["also_in"]].append(pieces[row["code"]].geometry)
    for code, parts in shapes.items():
        units[code].geometry, units[code].boundary_set = _outline(parts), BOUNDARIES.id


def _retired_in_place(unit: Unit) -> bool:
    """A unit that left its province would lie outside its parent's polygon."""
    return bool(unit.retired) and all(code[:2] == unit.code[:2] for code in unit.successors)


def _outline(parts: Iterable[BaseGeometry]) -> BaseGeometry:
    return merge(parts).simplify(_SIMPLIFIED)


def allow_for_reclaimed_land(units: dict[str, Unit]) -> None:
    """Widen the tolerance of the districts that have grown, their coastal areas and the units above."""
    for row in read_rows(TABLES / "reclaimed.tsv"):
        names = listed(row["areas"])
        areas = [
            unit for unit in units.values() if unit.parent_code == row["code"] and unit.native_name in names
        ]
        for unit in (*areas, *_chain(units[row["code"]], units)):
            unit.tolerance_m = max(unit.tolerance_m or 0, float(row["tolerance_m"]))


def _chain(unit: Unit, units: dict[str, Unit]) -> list[Unit]:
    parent = units.get(unit.parent_code or "")
    return [unit, *_chain(parent, units)] if parent else [unit]
