"""Industrial estates, export zones and fishing ports, from a table that the packs' own places check."""

from collections import Counter
from pathlib import Path

import shapely

from geocordon.data.builders.records import BuildError, Draft
from geocordon.data.builders.tables import listed, read_rows
from geocordon.data.builders.world.locator import disc, mixed
from geocordon.data.folding import fold
from geocordon.data.geometry import circle_around, metres_between, metres_outside
from geocordon.data.records import Place, Spot, Unit

TABLE = Path(__file__).parent / "estates.tsv"
MARGIN_KM = 2.0  # for the error of a centre that is written from memory
_TOWN_KM = 6  # between an estate's edge and the centre of the place that it is beside


def add_estates(draft: Draft) -> None:
    """Add the country's estates. One replaces a zone or port of its name, and takes its aliases."""
    units = {unit.code: unit for unit in draft.units}
    rows = [row for row in read_rows(TABLE) if row["country"] == draft.country]
    landmarks = _landmarks(draft, {fold(row["beside"]) for row in rows if row["beside"]})
    faults = []
    for row in rows:
        name, *aliases = listed(row["names"])
        extent = Spot(*map(float, row["circle"].split()))
        if fault := _fault(extent, units[row["within"]], landmarks.get(fold(row["beside"]))):
            faults.append(f"{name} {fault}")
        native = ""
        for old in [place for place in draft.places if place.name == name and place.kind in ("zone", "port")]:
            draft.places.remove(old)
            native, aliases = old.native_name, aliases + old.aliases
        spot = extent._replace(radius_km=extent.radius_km + MARGIN_KM)
        draft.places += [
            Place(name, row["kind"], code, native, aliases, spot=spot, share=share)
            for code, share in _holders(units, row["within"], extent).items()
        ]
    if faults:
        raise BuildError(f"In {TABLE.name}, {'; '.join(faults)}")


def _landmarks(draft: Draft, keys: set[str]) -> dict[str, list[Spot]]:
    found: dict[str, list[Spot]] = {key: [] for key in keys}
    named: list[Unit | Place] = [*draft.units, *draft.places] if keys else []
    for each in named:
        for key in keys.intersection(map(fold, (each.name, *each.aliases))):
            if each.spot:
                found[key].append(each.spot)
            elif isinstance(each, Unit) and (land := _land(draft, each)):  # the writer gives it its circle
                found[key].append(circle_around(land))
    return found


def _land(draft: Draft, unit: Unit) -> shapely.GeometryCollection:
    family = (other for other in draft.units if unit.code in (other.code, other.parent_code))
    return shapely.GeometryCollection([other.geometry for other in family if other.geometry])


def _fault(extent: Spot, within: Unit, landmarks: list[Spot] | None) -> str:
    if within.geometry and metres_outside(within.geometry, extent.lon, extent.lat)[0] > 1000 * (
        extent.radius_km + 1
    ):
        return f"is not in {within.name}"
    if landmarks is None:
        return ""
    gaps = [
        metres_between(extent.lon, extent.lat, spot.lon, spot.lat) / 1000 - extent.radius_km
        for spot in landmarks
    ]
    if not gaps:
        return "is beside no known place"
    return f"is {min(gaps):.0f} km from the place beside it" if min(gaps) > _TOWN_KM else ""


def _holders(units: dict[str, Unit], within: str, extent: Spot) -> dict[str, float]:
    """Share an estate among the districts under its circle, where the table gives only its region."""
    children = [unit for unit in units.values() if unit.parent_code == within and not unit.retired]
    if units[within].level > 1 or any(unit.boundary_origin == "predecessors" for unit in children):
        return {within: 1}
    lon, lat, _ = disc(extent.lon, extent.lat, extent.radius_km + MARGIN_KM / 2).T
    hits = Counter(
        {u.code: int(shapely.intersects_xy(u.geometry, lon, lat).sum()) for u in children if u.geometry}
    )
    return mixed([(+hits, 1)]) if hits.total() else {within: 1}
