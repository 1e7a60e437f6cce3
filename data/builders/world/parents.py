"""Finding the unit that holds each piece, by a vote of the evidence in and around it."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np
import shapely
from rapidfuzz import fuzz

from geocordon.data.builders.tables import read_rows
from geocordon.data.builders.world.frame import Entry, Frame
from geocordon.data.builders.world.listings import Listed, label_towns, listed_names, read_entries
from geocordon.data.builders.world.names import keys_of, name_key
from geocordon.data.builders.world.neighbours import Neighbours, as_points
from geocordon.data.builders.world.outlines import Outline
from geocordon.data.builders.world.pieces import Piece
from geocordon.data.builders.world.postal import Delivery
from geocordon.data.builders.world.sources import HERE, municipal_lists

Votes = defaultdict[str, float]
Ballots = Iterator[tuple[int, str, float]]
"""The position of a piece, the unit voted for, and the weight."""

_EDGE_DEGREES = 0.012  # a point this close to a simplified border may be on its other side
_TOWN, _TOWN_AT_EDGE, _NAMESAKE_TOWN = 1.0, 0.3, 3.0
_OUTLINE, _DELIVERIES, _NEIGHBOURS, _LISTED = 1.5, 2.0, 0.6, 2.0
_MUNICIPALITY, _OWN_NAME = 100.0, 1000.0
_SURE, _SURE_FROM_NEIGHBOURS, _POSSIBLE = 0.67, 0.95, 0.08


def are_the_units(frame: Frame, pieces: list[Piece]) -> bool:
    """Tell whether the pieces are the frame's lowest units themselves, rather than parts of them."""
    leaves = set(frame.units) - {unit.parent_code for unit in frame.units.values()}
    return len(pieces) <= 1.3 * len(leaves)


def find_holders(
    frame: Frame, pieces: list[Piece], outlines: list[Outline], deliveries: list[Delivery]
) -> None:
    """Set the holder of each piece, and the units below it that remain possible."""
    geometries = np.array([piece.geometry for piece in pieces], dtype=object)
    votes: list[Votes] = [defaultdict(float) for _ in pieces]
    paths = {code: frame.path(code) for code in frame.units}

    def cast(ballots: Ballots) -> None:
        for position, code, weight in ballots:
            for above in paths[code]:
                votes[position][above] += weight

    entries = read_entries(frame, zip((town.name for town in frame.towns), frame.holders, strict=True))
    label_towns(frame, entries)
    cast(_by_towns(frame, pieces, geometries))
    cast(_by_neighbours(frame, geometries))
    cast(_by_outlines(outlines, geometries))
    listed = listed_names(frame, entries)
    cast(_by_deliveries(frame, deliveries, geometries, listed, votes))
    cast(_by_lists(frame, pieces, listed, votes))
    cast(_by_municipalities(frame, pieces, entries, votes))
    if are_the_units(frame, pieces):
        cast(_by_own_name(frame, pieces, votes))
    for piece, cast_for in zip(pieces, votes, strict=True):
        piece.holder, piece.maybe = elect(frame, cast_for)
    _apply_moves(frame, pieces)


def _apply_moves(frame: Frame, pieces: list[Piece]) -> None:
    for row in read_rows(HERE / "moves.tsv"):
        for piece in pieces:
            if piece.name in row["shapes"].split("|") and row["from"] in (piece.holder, *piece.maybe[:1]):
                piece.holder, piece.maybe = row["to"], []
                for position, town in enumerate(frame.towns):
                    is_in_it = shapely.dwithin(
                        piece.geometry, shapely.Point(town.lon, town.lat), _EDGE_DEGREES
                    )
                    if is_in_it and frame.holders[position] == row["from"]:
                        frame.holders[position] = row["to"]


def elect(frame: Frame, votes: Votes) -> tuple[str, list[str]]:
    """Go down from the country while one child clearly leads. Return the last, and its possible children."""
    holder = frame.country
    while children := [code for code in votes if frame.units[code].parent_code == holder and votes[code]]:
        children.sort(key=lambda code: (-votes[code], code))
        total = sum(votes[code] for code in children)
        needed = _SURE if total > _NEIGHBOURS * 1.01 else _SURE_FROM_NEIGHBOURS
        if votes[children[0]] < needed * total or total < 0.1 * min(votes[holder], 3):
            return holder, [code for code in children if votes[code] >= _POSSIBLE * total]
        holder = children[0]
    return holder, []


def _by_towns(frame: Frame, pieces: list[Piece], geometries: np.ndarray) -> Ballots:
    points = as_points([(town.lon, town.lat) for town in frame.towns])
    pairs = shapely.STRtree(points).query(geometries, "dwithin", _EDGE_DEGREES)
    claims = Counter(pairs[1])
    inside = np.asarray(shapely.intersects(geometries[pairs[0]], points[pairs[1]]))
    for position, town, within in zip(pairs[0], pairs[1], inside, strict=True):
        if name_key(frame.towns[town].name) == pieces[position].key:
            yield position, frame.holders[town], _NAMESAKE_TOWN
        elif within:
            yield position, frame.holders[town], _TOWN if claims[town] == 1 else _TOWN_AT_EDGE


def _by_neighbours(frame: Frame, geometries: np.ndarray) -> Ballots:
    if not frame.towns:
        return
    centres = shapely.get_coordinates(shapely.point_on_surface(geometries))
    km, towns = Neighbours([(town.lon, town.lat) for town in frame.towns]).nearest(centres, 8)
    weights = (km + 1) ** -2.0
    weights *= _NEIGHBOURS / weights.sum(axis=1, keepdims=True)
    for (position, rank), weight in np.ndenumerate(weights):
        yield position, frame.holders[towns[position, rank]], weight


def _by_outlines(outlines: list[Outline], geometries: np.ndarray) -> Ballots:
    drawn = np.array([outline.geometry for outline in outlines], dtype=object)
    outline, piece = shapely.STRtree(geometries).query(drawn, "intersects")
    shares = np.ones(len(piece))
    shared = np.bincount(piece, minlength=len(geometries))[piece] > 1
    overlaps = shapely.intersection(geometries[piece[shared]], drawn[outline[shared]])
    shares[shared] = shapely.area(overlaps) / shapely.area(geometries[piece[shared]])
    # A large piece is beyond the reach of the outline's errors, and of a few towns' too.
    weights = _OUTLINE * shares * np.clip(np.sqrt(shapely.area(geometries[piece])) / 0.2, 0.5, 2)
    for position, which, weight in zip(piece, outline, weights, strict=True):
        yield position, outlines[which].holder, weight


def _by_deliveries(
    frame: Frame, deliveries: list[Delivery], geometries: np.ndarray, listed: Listed, votes: list[Votes]
) -> Ballots:
    """Vote for the unit of each postal locality in the piece, or the nearby one that lists its name."""
    rows = sorted({(row.lon, row.lat, row.holder, row.locality) for row in deliveries if row.exact})
    points = as_points([row[:2] for row in rows])
    piece, point = shapely.STRtree(points).query(geometries, "intersects")
    counts = np.bincount(piece)
    found: Counter[tuple[int, str]] = Counter()
    for position, (_, _, holder, name) in zip(piece.tolist(), (rows[at] for at in point), strict=True):
        near = [
            code
            for code in listed.get(name_key(name), ())
            if votes[position].get(code) and frame.units[code].level == 2 and holder in frame.path(code)
        ]
        found[position, near[0] if len(near) == 1 else holder] += 1
    for (position, holder), count in found.items():
        yield position, holder, _DELIVERIES * count / max(counts[position] ** 0.7, 3)


def _by_lists(frame: Frame, pieces: list[Piece], listed: Listed, votes: list[Votes]) -> Ballots:
    """Vote for the nearby units under which GeoNames or Overture lists the piece's name."""
    for position, piece in enumerate(pieces):
        namesakes = listed.get(piece.key, set()) | listed.get(name_key(piece.name), set())
        near = {code for code in namesakes if votes[position].get(code)}
        if len(namesakes) == 1:  # a name that is rare enough needs only to be in a region nearby
            near |= {code for code in namesakes if votes[position].get(frame.region(code))}
        deepest = sorted(near - {frame.units[code].parent_code for code in near})
        yield from ((position, code, _LISTED / len(deepest)) for code in deepest)


def _by_municipalities(
    frame: Frame, pieces: list[Piece], entries: list[Entry], votes: list[Votes]
) -> Ballots:
    """Where the pieces are municipalities, vote for the likeliest nearby district that lists one so named."""
    listing = municipal_lists().get(frame.country)
    if listing is None or listing.level != 3:
        return
    listed = defaultdict(set)
    for entry in entries:
        for key in entry.keys if entry.municipal and frame.units[entry.holder].level == 2 else ():
            listed[key].add(entry.holder)
    for position, piece in enumerate(pieces):
        near = [(votes[position].get(code, 0), code) for code in listed.get(piece.key, ())]
        if near and max(near)[0] >= _POSSIBLE * votes[position][frame.region(max(near)[1])] > 0:
            yield position, max(near)[1], _MUNICIPALITY


def _by_own_name(frame: Frame, pieces: list[Piece], votes: list[Votes]) -> Ballots:
    """Vote for the one lowest unit nearby that has the piece's name, or very nearly."""
    parents = {unit.parent_code for unit in frame.units.values()}
    leaves = {code: keys_of(unit) for code, unit in frame.units.items() if code not in parents and unit.level}
    # Of two namesakes, such as a city and its county, a piece is the one whose votes it has most of.
    totals: Votes = defaultdict(float)
    for cast_for in votes:
        for code, weight in cast_for.items():
            totals[code] += weight
    for position, piece in enumerate(pieces):
        near = votes[position]
        scores = sorted(
            (likeness, near[parent], near.get(code, 0) / (totals[code] or 1), code)
            for code, keys in leaves.items()
            if near.get(parent := frame.units[code].parent_code or "")
            and (likeness := max((fuzz.ratio(piece.key, key) for key in keys), default=0)) >= 80
            and (likeness == 100 or near.get(code) or near[parent] >= near[frame.country] / 2)
        )
        if scores and piece.key:
            yield position, scores[-1][-1], _OWN_NAME
