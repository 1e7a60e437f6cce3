"""Turns a pack's units into rows of the unit table: keys, paths, chains and folded names."""

from collections.abc import Iterable, Mapping
from typing import Any

from geocordon.data.countries import NAMES, TWINS, english_names
from geocordon.data.folding import fold
from geocordon.data.pack import unit_key

Row = dict[str, Any]
_LISTS = ("aliases", "abbreviations", "former_names", "other_codes", "successors")


def unit_rows(country: str, units: Iterable[Row]) -> dict[str, Row]:
    """Complete the units in place, and return them by code, parents first."""
    rows: dict[str, Row] = {}
    for unit in sorted(units, key=lambda unit: unit["level"]):
        unit |= {name: unit[name] or [] for name in _LISTS}
        key = unit_key(country, unit["code"])
        parent = rows[unit["parent_code"]] if unit["level"] else _sovereign(country)
        if not unit["level"] and country in TWINS:
            unit["other_codes"] = sorted({*unit["other_codes"], TWINS[country].code})
        rows[unit["code"]] = unit | {
            "key": key,
            "country": country,
            "parent_key": parent.get("key"),
            "path": [*parent.get("path", ()), key],
            "chain": f"{unit['name']}, {parent['chain']}" if unit["level"] else unit["name"],
            "folded_names": folded_names(unit),
            "successors": [unit_key(country, code) for code in unit["successors"]],
            "boundary_key": key if unit.get("geometry") else parent.get("boundary_key"),
        }
    return rows


def folded_names(unit: Mapping[str, Any]) -> list[str]:
    """Return every name of the unit, folded, and its own name with its kind on either side."""
    name, kind = unit["name"], unit["kind"] or ""
    names = [name, name + kind, kind + name, *full_names(unit), *unit["abbreviations"]]
    return sorted(set(map(fold, names)) - {""})


def full_names(unit: Mapping[str, Any]) -> list[str]:
    """Return the names of the unit that are not abbreviations."""
    names = [unit["name"], unit["native_name"], *unit["aliases"], *unit["former_names"]]
    return list(filter(None, names + (english_names(unit["code"]) if _is_country(unit) else [])))


def _is_country(unit: Mapping[str, Any]) -> bool:
    return not unit["level"] and unit["code"] in NAMES


def _sovereign(country: str) -> Row:
    if country in TWINS and (parent := TWINS[country].parent):
        return {"key": unit_key(parent, parent), "path": [unit_key(parent, parent)]}
    return {}
