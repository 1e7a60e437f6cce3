"""The regions that a name means: units, groups of units, and places. Those far less known give way."""

from collections.abc import Iterable, Sequence
from math import cos, hypot, radians
from typing import NamedTuple

from geocordon.data.countries import NAMES
from geocordon.gis.gazetteer.directory import PLACE, SMALLEST_TOWN
from geocordon.gis.gazetteer.names import Meaning, holds
from geocordon.gis.gazetteer.rows import Row
from geocordon.gis.gazetteer.units import as_unit
from geocordon.gis.language import _

# A town of this size is as well known as a unit of each level whose population is not on record.
_RENOWN = (10**9, 100_000, SMALLEST_TOWN, SMALLEST_TOWN)
_CHOICES = 12


class NamedRegion(NamedTuple):
    """A unit, a group of units, or a place."""

    name: str
    label: str  # with its kind and its parents
    text: str  # what names it and no other
    units: dict[int, str]  # the country of each, by key; for a place, only those that stand in for it
    spots: tuple[tuple[float, float, float], ...] = ()  # a place's latitude, longitude and radius in km
    is_wider: bool = False  # its units cover more than was named


def best_known(meanings: Sequence[Meaning]) -> list[NamedRegion]:
    """Return the meanings that none of the others overshadows. A name is sure when there is one."""
    best = max((meaning.fit for meaning in meanings), default=0)
    rows = [meaning.row for meaning in meanings if meaning.fit == best]
    keys = {row["key"] for row in rows}
    units = [row for row in rows if row["level"] < PLACE and keys.isdisjoint(row["successors"])]
    places = [row for row in rows if row["level"] == PLACE]
    if wholes := [row for row in units if "members" in row]:
        rivals = [
            row for row in units if row["level"] <= 1 and not any(holds(whole, row) for whole in wholes)
        ]
        return list(map(as_region, rivals))
    # A unit stands for its seat, and is at least as well known.
    seats = [place for place in places if any(_is_seat(place, unit) for unit in units)]
    renown = [row["population"] or 0 for row in seats]
    renown += [unit["population"] or _RENOWN[unit["level"]] for unit in units]
    least = max(
        renown, default=min(SMALLEST_TOWN, max((row["population"] or 0 for row in places), default=0))
    )
    others = _same_places(place for place in places if place not in seats)
    return [*map(as_region, units)] + [
        _as_place(group) for group in others if sum(row["population"] or 0 for row in group) >= least
    ]


def as_region(row: Row) -> NamedRegion:
    if "members" in row:
        country = [NAMES[row["country"]]] if row["country"] else []
        label = ", ".join([f"{row['name']} (group)" if row["names"] else row["name"], *country])
        text = row["codes"][0] if row["codes"] else ", ".join([row["name"], *country])
        return NamedRegion(row["name"], label, text, row["members"], is_wider=row["wider"])
    unit = as_unit(row)
    return NamedRegion(unit.name, unit.label, unit.region, {unit.key: unit.country})


def list_choices(regions: Sequence[NamedRegion]) -> str:
    shown = "; ".join(
        f'"{region.text}" {region.label}' if "," in region.text else f"{region.text} {region.label}"
        for region in regions[:_CHOICES]
    )
    return shown + (_('; and more: add a parent, as in "Laoshan, Qingdao"') if regions[_CHOICES:] else "")


def _as_place(rows: list[Row]) -> NamedRegion:
    first = rows[0]
    label = first["chain"].replace(first["name"], f"{first['name']} ({first['kind']})", 1)
    holder = (
        first["code"]
        if first["code"].startswith(first["country"])
        else f"{first['code']}, {first['country']}"
    )
    located = [row for row in rows if None not in (row["lat"], row["radius_km"])]
    spots = {(round(row["lat"], 4), round(row["lon"], 4), round(row["radius_km"], 1)) for row in located}
    units = {row["path"][-2]: row["country"] for row in rows if row not in located}
    text = f"{first['name']} {first['kind']}, {holder}"
    return NamedRegion(first["name"], label, text, units, tuple(sorted(spots)), bool(units))


def _same_places(rows: Iterable[Row]) -> list[list[Row]]:
    """Gather the rows of one place: it has one for each unit that it reaches into, and for each source."""
    found: list[list[Row]] = []
    for row in rows:
        if same := next((group for group in found if any(_is_same(row, other) for other in group)), None):
            same.append(row)
        else:
            found.append([row])
    return found


def _is_same(row: Row, other: Row) -> bool:
    return row["country"] == other["country"] and (
        row["code"] == other["code"] or row["kind"] == other["kind"] == "postcode" or _is_near(row, other)
    )


def _is_seat(place: Row, unit: Row) -> bool:
    return holds(unit, place) or (place["country"] == unit["country"] and _is_near(place, unit))


def _is_near(row: Row, other: Row) -> bool:
    if row["lat"] is None or other["lat"] is None:
        return False
    km = 111.2 * hypot(row["lat"] - other["lat"], (row["lon"] - other["lon"]) * cos(radians(row["lat"])))
    return bool(km <= max(row["radius_km"] or 0, other["radius_km"] or 0))
