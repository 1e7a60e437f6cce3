"""Towns and localities, each in the units that may hold it and with a circle that very likely does."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from geocordon.data.builders.towns import Town
from geocordon.data.builders.world.frame import Frame
from geocordon.data.builders.world.locator import Locator, Point, Scatter, Shares, cloud, disc, mixed
from geocordon.data.builders.world.municipalities import is_a_place, missing_municipalities
from geocordon.data.builders.world.names import is_latin, keys_of, name_key, town_aliases, writes_latin
from geocordon.data.builders.world.neighbours import km_from
from geocordon.data.builders.world.pieces import Piece
from geocordon.data.builders.world.postal import Delivery
from geocordon.data.builders.world.sources import boundary_sets, municipal_lists
from geocordon.data.folding import fold
from geocordon.data.geometry import circle_around, reach_km
from geocordon.data.records import Place, Spot, Unit

# Where the postcode file's localities are the towns and suburbs that people write, not every hamlet.
_POSTAL_LOCALITIES = (
    "AE AT AU BD BE CH CZ DE DK EE ES FI FR GB HR HU IE IN IT LK "
    "LT LU LV MY NL NO NZ PH PK PL PR RO SE SI SK US ZA"
)
# Where GeoNames has few towns, and Overture's localities fill in.
_OVERTURE_LOCALITIES = "AE BD BH CA CY EG GR HK IL IN JO KW LB MM MT OM PK QA SA"
_NOT_A_LOCALITY = re.compile(r"\d|[(),/]|\b(?:Box|Bag|CPO|GPO|PO|DC|BC|MC|LPO|APO|FPO|DPO)\b", re.IGNORECASE)
_SAME_TOWN_KM = 30
_LARGE = 20_000  # a larger town may have grown past the unit that GeoNames puts it in
_SERVED = 0.3  # the weight of a town's postcodes, against that of its built-up area
_WRITE_CHINESE = {"HK", "MO", "TW"}
_HAN = re.compile("[\u3400-\u9fff]{2,}")
_PEOPLE_PER_KM2 = 3000
_LOCALITY_KM = 8
# Plants there stand far out along the desert roads, and give the nearest large town as their address.
_DESERT_REACH = dict.fromkeys(["IR", "OM", "SA"], 2.8)


class _Found(NamedTuple):
    place: Place
    scatter: Scatter
    seat: str | None  # a unit that holds its centre


def build_places(
    frame: Frame, pieces: list[Piece], deliveries: list[Delivery], locator: Locator
) -> list[Place]:
    localities = defaultdict(list)
    for row in deliveries:
        localities[fold(row.locality)].append(row)
    found = list(_towns(frame, localities))
    if frame.country in _POSTAL_LOCALITIES.split():
        found += _localities(frame, localities)
    places = []
    for (place, _, seat), shares in zip(
        found, locator.holders([each.scatter for each in found]), strict=True
    ):
        if seat and not any(seat in frame.path(code) or code in frame.path(seat) for code in shares):
            shares = mixed([(shares, 1), ({seat: 1}, 1)])
        places += shared(place, shares)
    places += _pieces_in_doubt(frame, pieces)
    places += missing_municipalities(frame, places)
    if frame.country in _OVERTURE_LOCALITIES.split():
        places += _overture_localities(frame, places)
    return places


def shared(place: Place, shares: Shares) -> list[Place]:
    """Return a row of the whole place for each unit that holds part of it."""
    return [
        replace(
            place,
            unit_code=code,
            share=share,
            population=place.population and round(place.population * share),
        )
        for code, share in shares.items()
    ]


def _towns(frame: Frame, localities: dict[str, list[Delivery]]) -> Iterator[_Found]:
    """Yield the towns, and take the postal localities that are those towns out of `localities`."""
    romanised = not writes_latin(frame.country)
    sizes: dict[str, int] = defaultdict(int)
    for town in frame.towns:
        sizes[fold(town.name)] = max(sizes[fold(town.name)], town.population or 0)
    namesakes = defaultdict(list)
    for unit in frame.units.values():
        for key in keys_of(unit) if unit.level > 1 and unit.spot else ():
            namesakes[frame.region(unit.code), key].append(unit)
    largest_first = sorted(
        zip(frame.towns, frame.holders, strict=True), key=lambda pair: -(pair[0].population or 0)
    )
    for town, holder in largest_first:
        aliases = town_aliases(town, romanised, sizes)
        served = _take_deliveries(frame, town, [town.name, *aliases], frame.region(holder), localities)
        built_up_km = math.sqrt((town.population or 0) / _PEOPLE_PER_KM2 / math.pi)
        radius = reach_km(town.population) * _DESERT_REACH.get(frame.country, 1)
        if served:
            radius = max(radius, np.quantile(km_from((town.lon, town.lat), served), 0.9) + 3)
        same = [
            unit
            for key in dict.fromkeys(map(name_key, [town.name, *aliases]))
            for unit in namesakes.get((frame.region(holder), key), ())
        ]
        points = disc(town.lon, town.lat, max(built_up_km, 1))
        if entry := frame.listed_towns.get(town.id):
            aliases += [name for name in entry.names if is_latin(name)]
        if own := _own_unit(frame, town, holder, same, built_up_km):
            within = own.code
        elif entry or (town.population or 0) < _LARGE:
            within = holder
        else:
            within, points = frame.region(holder), np.vstack([points, cloud(served, _SERVED)])
        kind = "municipality" if is_a_place(frame, entry) else "town"
        native = next(filter(_HAN.fullmatch, town.aliases), "") if frame.country in _WRITE_CHINESE else ""
        place = Place(town.name, kind, "", native, aliases, town.population, Spot(town.lat, town.lon, radius))
        yield _Found(place, Scatter(points, within), holder)


def _own_unit(
    frame: Frame, town: Town, holder: str, namesakes: list[Unit], built_up_km: float
) -> Unit | None:
    """Return the smallest unit of the town's name that is around it and large enough to be all of it."""
    fitting = [
        (spot.radius_km, unit.code, unit)
        for unit in namesakes
        if (spot := unit.spot)
        and holder in frame.path(unit.code)
        and spot.radius_km >= 0.9 * built_up_km
        and km_from((spot.lon, spot.lat), [(town.lon, town.lat)])[0] <= spot.radius_km + 1
    ]
    return min(fitting)[2] if fitting else None


def _take_deliveries(
    frame: Frame, town: Town, names: list[str], region: str, localities: dict[str, list[Delivery]]
) -> list[Point]:
    served, entry = [], frame.listed_towns.get(town.id)
    for key in dict.fromkeys(map(fold, names)):
        if rows := localities.get(key):
            km = km_from((town.lon, town.lat), [(row.lon, row.lat) for row in rows])
            near = [
                away <= _SAME_TOWN_KM
                and frame.region(row.holder) in (region, frame.country)
                and not (row.entry and entry and row.entry.holder != entry.holder)
                for row, away in zip(rows, km, strict=True)
            ]
            served += [
                (row.lon, row.lat) for row, is_near in zip(rows, near, strict=True) if is_near and row.exact
            ]
            localities[key] = [row for row, is_near in zip(rows, near, strict=True) if not is_near]
    return sorted(set(served))


def _localities(frame: Frame, localities: dict[str, list[Delivery]]) -> Iterator[_Found]:
    for rows in localities.values():
        # Germany's ungraded rows are firms with a postcode of their own.
        rows = [row for row in rows if row.grade or frame.country != "DE"]
        while rows and len(rows[0].locality) > 3 and not _NOT_A_LOCALITY.search(rows[0].locality):
            first = max(rows, key=lambda row: row.grade)
            km = km_from((first.lon, first.lat), [(row.lon, row.lat) for row in rows])
            near = (km <= _SAME_TOWN_KM) & [row.holder == first.holder for row in rows]
            rows = [row for row, is_near in zip(rows, near, strict=True) if not is_near]
            error_km = 1.5 if first.exact else 6
            spot = Spot(first.lat, first.lon, _LOCALITY_KM + error_km + float(np.quantile(km[near], 0.9)))
            scatter = Scatter(disc(first.lon, first.lat, error_km), first.holder)
            kind = "municipality" if is_a_place(frame, first.entry) else "locality"
            aliases = list(filter(is_latin, first.entry.names)) if first.entry else []
            yield _Found(Place(first.locality, kind, "", "", aliases, spot=spot), scatter, None)


def _pieces_in_doubt(frame: Frame, pieces: list[Piece]) -> Iterator[Place]:
    """Keep the name of a piece that could not be made a unit, in each unit that it may belong to."""
    listing, chosen = municipal_lists().get(frame.country), boundary_sets().get(frame.country)
    kind = (
        "municipality"
        if listing and chosen and chosen.level and chosen.level == listing.level
        else "locality"
    )
    for piece in pieces:
        if piece.name and piece.maybe:
            place = Place(piece.name, kind, "", spot=circle_around(piece.geometry, margin_km=1.5))
            yield from shared(place, dict.fromkeys(piece.maybe, 1 / len(piece.maybe)))


def _overture_localities(frame: Frame, places: list[Place]) -> list[Place]:
    known = {(frame.region(code), key) for code, unit in frame.units.items() for key in keys_of(unit)}
    known |= {(frame.region(p.unit_code), name_key(name)) for p in places for name in (p.name, *p.aliases)}
    added = []
    for named in frame.overture:
        name, region = named.name_en or named.name_primary, named.region or ""
        usable = (
            named.subtype == "locality"
            and is_latin(name)
            and len(name) > 4
            and not _NOT_A_LOCALITY.search(name)
        )
        if usable and region in frame.units and (key := (frame.region(region), name_key(name))) not in known:
            known.add(key)
            added.append(Place(name, "locality", region))
    return added
