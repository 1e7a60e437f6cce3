"""A country's units, places and postcodes while layers are being applied to them."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

import pyarrow as pa
import shapely
from shapely.geometry.base import BaseGeometry

from geocordon.data.folding import distinct, fold
from geocordon.data.geometry import circle_around
from geocordon.data.pack import PLACES, POSTCODES, UNITS, Pack
from geocordon.data.records import Place, Postcode, Spot, Unit, pack_rows
from geocordon.gis.gazetteer.imports.layer import Feature
from geocordon.gis.gazetteer.imports.naming import EXACT, Names, all_names, latin_and_native
from geocordon.gis.progress import Progress

_WHOLE = 0.85  # of an area; the rest may be water, or the difference between two sources


class Tree:
    def __init__(self, pack: Pack, used_codes: Mapping[str, Sequence[str]], progress: Progress) -> None:
        """`used_codes` has the folded names of every unit that the database has ever held."""
        self.country = pack.country
        self.units: dict[str, Unit] = {}
        self.added: set[Unit] = set()
        self.redrawn: set[Unit] = set()
        self.names = Names(pack.country)
        self._used_codes, self._progress = used_codes, progress
        self._by_code: dict[str, Unit] = {}
        self._children: dict[str | None, list[Unit]] = defaultdict(list)
        for row in _records(pack.units):
            row["geometry"] = shapely.from_wkb(row["geometry"])
            self._enter(Unit(**row))
        self.root = self.units[pack.country]
        self.places = [Place(**row) for row in _records(pack.places)]
        self.postcodes = [Postcode(**row) for row in _records(pack.postcodes)]

    def pack(self) -> Pack:
        parts: Any = ((self.units.values(), UNITS), (self.places, PLACES), (self.postcodes, POSTCODES))
        return Pack(self.country, *(pa.Table.from_pylist(pack_rows(*part), part[1]) for part in parts))

    def tracked(self, step: str, features: Collection[Feature]) -> Iterator[Feature]:
        """Yield the features, and report progress through them."""
        for done, feature in enumerate(features, 1):
            yield feature
            self._progress(step, done, len(features))

    def children(self, unit: Unit) -> list[Unit]:
        return [child for child in self._children[unit.code] if not child.retired]

    def descendants(self, unit: Unit) -> Iterator[Unit]:
        for child in self.children(unit):
            yield child
            yield from self.descendants(child)

    def parent(self, unit: Unit) -> Unit:
        return self.units[unit.parent_code or self.country]

    def lineage(self, unit: Unit) -> list[Unit]:
        """Return the unit and those above it, nearest first."""
        return [unit, *self.lineage(self.parent(unit))] if unit.level else [unit]

    def chain(self, unit: Unit) -> str:
        return ", ".join(above.name for above in self.lineage(unit)[:-1] or [unit])

    def at_level(self, level: int) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.level == level and not unit.retired]

    def coded(self, code: str) -> Unit | None:
        return self._by_code.get(code.upper())

    def ground(self, unit: Unit) -> BaseGeometry:
        """Return the unit's polygon, or the one that it borrows."""
        return next(above.geometry for above in self.lineage(unit) if above.geometry is not None)

    def is_filled(self, parent: Unit, units: list[Unit]) -> bool:
        """Tell whether the units all have polygons, and those make up the parent's."""
        shapes = [unit.geometry for unit in units if unit.geometry is not None]
        return (
            len(shapes) == len(units)
            and float(shapely.area(shapes).sum()) > _WHOLE * self.ground(parent).area
        )

    def add(self, feature: Feature, parent: Unit, level: int) -> Unit:
        name, native = latin_and_native([feature.name, *feature.aliases])
        unit = Unit(self._new_code(feature, name, parent), level, parent.code, name, feature.kind, native)
        unit.population, unit.spot, unit.boundary_origin = feature.population, parent.spot, "parent"
        unit.boundary_set, unit.tolerance_m = parent.boundary_set, parent.tolerance_m
        self._enter(unit)
        self.added.add(unit)
        self.learn(unit, feature)
        return unit

    def learn(self, unit: Unit, feature: Feature) -> None:
        """Let the unit answer to the feature's names and code, except those that its siblings have."""
        own = [
            name
            for name in (feature.name, *feature.aliases)
            if not any(
                fit == EXACT and other is not unit and other.parent_code == unit.parent_code
                for other, fit in self.names.fits([name]).items()
            )
        ]
        unit.aliases += distinct(own, *all_names(unit))
        if feature.name and self._is_free(feature.code, unit.name):
            unit.other_codes.append(feature.code)
            self._by_code[feature.code.upper()] = unit
        self.names.index(unit)

    def move(self, unit: Unit, parent: Unit) -> None:
        self._children[unit.parent_code].remove(unit)
        self._children[parent.code].append(unit)
        unit.parent_code = parent.code

    def draw(
        self, unit: Unit, shape: BaseGeometry, origin: str, source: str | None, tolerance_m: float
    ) -> None:
        """Give the unit a polygon, and its circle to those below that had borrowed the old one."""
        old_spot = unit.spot
        unit.geometry, unit.boundary_origin = shape, origin
        unit.boundary_set, unit.tolerance_m = source, tolerance_m
        unit.spot = circle_around(shape, tolerance_m / 1000)
        for below in self.descendants(unit):
            if below.geometry is None and self.ground(below) is shape:
                below.boundary_set, below.tolerance_m = source, tolerance_m
                below.spot = unit.spot if below.spot == old_spot else below.spot
        self.redrawn.add(unit)

    def _enter(self, unit: Unit) -> None:
        self.units[unit.code] = unit
        self._children[unit.parent_code].append(unit)
        self._by_code |= dict.fromkeys(map(str.upper, [*unit.other_codes, unit.code]), unit)
        self.names.index(unit)

    def _is_free(self, code: str, name: str) -> bool:
        """A unit's key comes from its code, so a code must never pass to a different unit."""
        return bool(code) and not self.coded(code) and fold(name) in self._used_codes.get(code, [fold(name)])

    def _new_code(self, feature: Feature, name: str, parent: Unit) -> str:
        code, seed = feature.code, f"{parent.code} {fold(name)}"
        while not self._is_free(code, name):
            seed = hashlib.sha256(seed.encode()).hexdigest()
            code = f"U{seed[:8].upper()}"
        return code


def is_bounded(unit: Unit) -> bool:
    """Tell whether the unit has a polygon that is not borrowed."""
    return unit.geometry is not None and unit.boundary_origin in ("own", "children")


def _records(table: pa.Table) -> Iterator[dict[str, Any]]:
    for row in table.to_pylist():
        lat, lon, radius_km = (row.pop(name) for name in Spot._fields)
        row |= {name: row[name] or "" for name in ("kind", "native_name") if name in row}
        # Writing rounds a radius up, and must give this one back.
        yield row | {"spot": None if lat is None else Spot(lat, lon, radius_km - 0.01)}
