"""Where municipalities are listed, the list says which unit a town is in, and fills the gaps."""

from geocordon.data.builders.records import BuildError
from geocordon.data.builders.world.frame import Entry, Frame
from geocordon.data.builders.world.listings import Sighting, find_entries, read_entries
from geocordon.data.builders.world.locator import Locator, Scatter, cloud
from geocordon.data.builders.world.names import is_latin, keys_of, name_key
from geocordon.data.builders.world.pieces import Piece
from geocordon.data.builders.world.postal import Delivery
from geocordon.data.builders.world.sources import MunicipalList, municipal_lists
from geocordon.data.records import Place

_EXACT_M, _ESTIMATE_M = 4000, 15_000  # how far outside its unit's polygon a point may lie
_LEAST_NAMED = 0.97  # mergers keep the official count moving


def apply_list(
    frame: Frame, listing: MunicipalList, deliveries: list[Delivery], locator: Locator
) -> list[Delivery]:
    """Put the towns in the units that list them, and return the deliveries likewise."""
    towns = [
        Sighting((town.name, *town.aliases), town.lon, town.lat, frame.region(holder), _EXACT_M)
        for town, holder in zip(frame.towns, frame.holders, strict=True)
    ]
    under = locator.holders([Scatter(cloud([(town.lon, town.lat)]), town.region) for town in towns])
    frame.entries = read_entries(
        frame, [(town.names[0], next(iter(found))) for town, found in zip(towns, under, strict=True)]
    )
    if not listing.exact:
        return deliveries
    for position, entry in enumerate(find_entries(frame, frame.entries, towns)):
        if entry:
            frame.listed_towns[frame.towns[position].id] = entry
            frame.holders[position] = entry.holder
    sightings = [
        Sighting(
            (row.locality,),
            row.lon,
            row.lat,
            frame.region(row.holder),
            _EXACT_M if row.exact else _ESTIMATE_M,
        )
        for row in deliveries
    ]
    distinct = sorted(set(sightings))
    found = dict(zip(distinct, find_entries(frame, frame.entries, distinct), strict=True))
    for entry in filter(None, found.values()) if listing.overture == "any" else ():
        entry.municipal = True
    return [
        row._replace(holder=entry.holder, entry=entry) if (entry := found[sighting]) else row
        for row, sighting in zip(deliveries, sightings, strict=True)
    ]


def is_a_place(frame: Frame, entry: Entry | None) -> bool:
    """Tell whether an entry is a municipality that no unit stands for."""
    if entry is None or not entry.municipal:
        return False
    unit = frame.units[entry.holder]
    level = municipal_lists()[frame.country].level
    return unit.level != level and (level is None or entry.keys.isdisjoint(keys_of(unit)))


def missing_municipalities(frame: Frame, places: list[Place]) -> list[Place]:
    """Return the municipalities that are neither a unit nor a place, for which there is no point."""
    known = {(place.unit_code, name_key(name)) for place in places for name in (place.name, *place.aliases)}
    known |= {(above, key) for code, key in known for above in frame.path(code)}
    missing = []
    for entry in frame.entries:
        is_new = all((entry.holder, key) not in known for key in entry.keys)
        if is_new and is_a_place(frame, entry) and entry.names and is_latin(entry.names[0]):
            missing.append(Place(entry.names[0], "municipality", entry.holder, "", entry.names[1:]))
    return missing


def check_count(frame: Frame, listing: MunicipalList, pieces: list[Piece]) -> None:
    """Refuse to call a pack complete that has fewer municipalities than the country."""
    named = [entry for entry in frame.entries if is_a_place(frame, entry) and any(map(is_latin, entry.names))]
    listed = {key for entry in named for key in entry.keys}
    in_doubt = [piece for piece in pieces if piece.name and piece.maybe and piece.key not in listed]
    count = len(named) + len(in_doubt) + (len(frame.at_level(listing.level)) if listing.level else 0)
    if count < _LEAST_NAMED * listing.size:
        raise BuildError(f"{frame.country} names {count} of its {listing.size} municipalities")
