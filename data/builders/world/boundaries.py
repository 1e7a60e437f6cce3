"""Each unit's polygon: its pieces, the land that they miss, and a tolerance that covers the doubt."""

import math
from collections import defaultdict

import numpy as np
import shapely

from geocordon.data.builders.records import Source
from geocordon.data.builders.tolerance import measure_tolerance
from geocordon.data.builders.world.frame import Frame
from geocordon.data.builders.world.outlines import Outline
from geocordon.data.builders.world.pieces import Piece, on_grid
from geocordon.data.builders.world.sources import NATURAL_EARTH
from geocordon.data.geometry import merge, metres_outside
from geocordon.data.records import Unit

_GAP = 0.04  # degrees; land nearer than this to a piece is only the outline's error
_ISLET = 0.02  # degrees around a town that no source has land under
_OFFSHORE_M = 2500
_STRAY_M = 6000  # a town farther out says that its unit has changed, not how well borders are drawn
_LONE_STRAY_M = 20_000  # one town among many that is this far out is mislabelled
_MISPLACED_M = 80_000


def missing_land(pieces: list[Piece], outlines: list[Outline]) -> list[Piece]:
    """Return, as nameless pieces, the parts of the outlines that lie well clear of every piece."""
    parts = shapely.get_parts(np.array([piece.geometry for piece in pieces], dtype=object))
    rough = shapely.simplify(parts, _GAP / 4)
    tree = shapely.STRtree(shapely.buffer(rough, _GAP, quad_segs=1))
    missing = []
    for outline in outlines:
        land = outline.geometry
        if len(near := tree.geometries[tree.query(outline.geometry, "intersects")]):
            clear = shapely.get_parts(outline.geometry.difference(shapely.union_all(near)))
            land = land.intersection(shapely.union_all(shapely.buffer(clear, _GAP, quad_segs=2)))
        if land := on_grid(merge([land])):
            missing.append(Piece("", "", "", "", land, outline.holder))
    return missing


def undrawn_units(frame: Frame, pieces: list[Piece], outlines: list[Outline]) -> list[Piece]:
    """Return the outlines of the level-1 units that the boundary set lacks, such as Moscow."""
    drawn = {frame.region(piece.maybe[0] if piece.maybe else piece.holder) for piece in pieces}
    lacking = [outline for outline in outlines if frame.region(outline.holder) not in {frame.country, *drawn}]
    return missing_land([], lacking)


def islets(frame: Frame, pieces: list[Piece]) -> list[Piece]:
    """Return a patch of land under each town that lies off every piece."""
    if not frame.towns:
        return []
    points = shapely.points([(town.lon, town.lat) for town in frame.towns])
    ashore = shapely.STRtree(points).query(
        [piece.geometry for piece in pieces], "dwithin", _OFFSHORE_M / 111_000
    )
    return [
        Piece("", "", "", "", on_grid(points[town].buffer(_ISLET, quad_segs=2)), frame.holders[town])
        for town in np.setdiff1d(np.arange(len(points)), ashore[1])
    ]


def draw_units(frame: Frame, pieces: list[Piece], patches: list[Piece], source: Source, guess: bool) -> None:
    """Give units their polygons. With `guess`, a piece in doubt is drawn in its likeliest unit.

    A patch only completes a polygon: a unit with nothing else borrows its parent's.
    """
    parts = defaultdict(list)
    for piece in pieces:
        likeliest = piece.maybe and (guess or piece.holder == frame.country)
        parts[piece.maybe[0] if likeliest else piece.holder].append(piece.geometry)
    drawn = {above for code in parts for above in frame.path(code)} | {frame.country}
    for patch in patches:
        parts[[code for code in frame.path(patch.holder) if code in drawn][-1]].append(patch.geometry)
    parents = {frame.units[code].parent_code for code in drawn}
    for unit in sorted((frame.units[code] for code in sorted(drawn)), key=lambda unit: -unit.level):
        own = parts[unit.code]
        unit.geometry = own[0] if len(own) == 1 else on_grid(merge(own))
        unit.boundary_set = source.id
        unit.boundary_origin = "children" if unit.code in parents else "own"
        parts[unit.parent_code or ""].append(unit.geometry)


def settle_tolerances(frame: Frame, pieces: list[Piece], source: Source) -> Source:
    """Measure the set's tolerance, and widen that of each unit that may reach past its polygon."""
    points = defaultdict(list)
    for town, holder in zip(frame.towns, frame.holders, strict=True):
        for code in frame.path(holder):
            points[code].append((town.lon, town.lat))
    beyond = _towns_beyond_polygons(frame, points)
    known = {
        code: points[code] for code in set(frame.holders) if frame.units[code].geometry and code not in beyond
    }
    if known:
        source = measure_tolerance(source, frame.units.values(), known, _STRAY_M, least_share_inside=0)
    for code, metres in beyond.items():
        _widen(frame.units[code], metres * 1.25, source)
    for piece in pieces:
        corners = shapely.get_coordinates(piece.geometry.convex_hull).T if piece.maybe else ()
        for unit in (frame.units[code] for code in piece.maybe):
            if unit.geometry and (metres := metres_outside(unit.geometry, *corners).max()) < 2 * _MISPLACED_M:
                _widen(unit, metres, source)
    # No town can show how far the coast or the frontier is out between towns.
    _widen(frame.units[frame.country], NATURAL_EARTH.tolerance_m or 0, source)
    return source


def _towns_beyond_polygons(frame: Frame, points: dict[str, list[tuple[float, float]]]) -> dict[str, float]:
    """Return how far out the units' stray towns lie, and take away a polygon that most of its towns miss."""
    beyond = {}
    for code, own in points.items():
        unit = frame.units[code]
        if unit.geometry is None:
            continue
        metres = metres_outside(unit.geometry, *np.transpose(own))
        if unit.boundary_origin == "own" and unit.level and len(own) > 1 and np.median(metres) > _STRAY_M:
            unit.geometry = None
            continue
        far = metres > _LONE_STRAY_M
        if far.sum() == 1 and len(own) > 30:
            metres = metres[~far]
        if (farthest := metres[metres < _MISPLACED_M].max(initial=0)) > _STRAY_M or metres.min() > 5000:
            beyond[code] = float(farthest)
    return beyond


def _widen(unit: Unit, metres: float, source: Source) -> None:
    unit.tolerance_m = max(math.ceil(metres / 100) * 100, unit.tolerance_m or 0, source.tolerance_m or 0)
