"""One country's draft, from its frame and its pieces."""

import shapely

from geocordon.data.builders.records import Draft, Source
from geocordon.data.builders.shapes import Shape, read_shapes
from geocordon.data.builders.tables import OWN_TABLES
from geocordon.data.builders.towns import GEONAMES
from geocordon.data.builders.world.aliases import drop_borrowed_aliases, mark_cities
from geocordon.data.builders.world.borders import (
    move_to_main_regions,
    share_straddling_districts,
    share_with_undrawn_units,
)
from geocordon.data.builders.world.boundaries import (
    draw_units,
    islets,
    missing_land,
    settle_tolerances,
    undrawn_units,
)
from geocordon.data.builders.world.frame import Frame
from geocordon.data.builders.world.knowledge import own_postcodes, retired_units, with_own_places
from geocordon.data.builders.world.locator import Locator
from geocordon.data.builders.world.lower import add_lower_units, add_overture_names
from geocordon.data.builders.world.municipalities import apply_list, check_count
from geocordon.data.builders.world.outlines import Outline, forget_stale_labels, read_outlines
from geocordon.data.builders.world.parents import are_the_units, find_holders
from geocordon.data.builders.world.pieces import Piece, make_pieces
from geocordon.data.builders.world.places import build_places
from geocordon.data.builders.world.postal import Delivery, read_deliveries
from geocordon.data.builders.world.postal_districts import with_postal_districts
from geocordon.data.builders.world.postcodes import build_postcodes
from geocordon.data.builders.world.sources import ISO, NATURAL_EARTH, POSTAL, boundary_sets, municipal_lists
from geocordon.data.geometry import circle_around

_ABROAD_DEGREES = 5


def assemble(
    frame: Frame, deliveries: list[Delivery] | None = None, drawn: tuple[list[Piece], Source] | None = None
) -> Draft:
    """Return the draft. `deliveries` takes the place of GeoNames' postcodes, and `drawn` of geoBoundaries."""
    move_to_main_regions(frame)
    outlines = read_outlines(frame)
    forget_stale_labels(frame, outlines)
    if deliveries is None:
        deliveries = read_deliveries(frame)
        frame.sources += [POSTAL] if deliveries else []
    pieces, source = _draw(frame, outlines, deliveries, drawn)
    add_overture_names(frame)
    for unit in frame.units.values():
        if unit.geometry is not None:
            unit.spot = circle_around(unit.geometry, min(unit.tolerance_m or 0, 5000) / 1000 or 1.5)
    locator = Locator(frame, pieces)
    if listing := municipal_lists().get(frame.country):
        deliveries = apply_list(frame, listing, deliveries, locator)
        check_count(frame, listing, pieces)
    deliveries = with_postal_districts(frame, deliveries)
    places = with_own_places(build_places(frame, pieces, deliveries, locator), frame.units)
    postcodes = build_postcodes(frame, deliveries, locator) + own_postcodes(frame.units)
    sources = [ISO, GEONAMES, OWN_TABLES, *frame.sources, source]
    if source.id != NATURAL_EARTH.id:
        sources.append(NATURAL_EARTH._replace(tolerance_m=None))
    units = [*frame.units.values(), *retired_units(frame.country)]
    draft = Draft(frame.country, sources, units, places, postcodes, complete=listing is not None)
    mark_cities(frame)
    drop_borrowed_aliases(frame, places)
    share_straddling_districts(frame, outlines, draft)
    share_with_undrawn_units(frame, draft)
    return draft


def _draw(
    frame: Frame,
    outlines: list[Outline],
    deliveries: list[Delivery],
    drawn: tuple[list[Piece], Source] | None,
) -> tuple[list[Piece], Source]:
    chosen = boundary_sets().get(frame.country)
    patches: list[Piece] = []
    if drawn:
        (pieces, source), guess = drawn, False
    elif chosen is None:
        pieces, source, guess = missing_land([], outlines), NATURAL_EARTH, False
    else:
        shapes = _at_home(frame, read_shapes(chosen.prefix), outlines)
        pieces, source = make_pieces(frame, shapes, deliveries), chosen.source
        find_holders(frame, pieces, outlines, deliveries)
        guess = not are_the_units(frame, pieces)
        if chosen.level:
            add_lower_units(frame, pieces, chosen, chosen.level)
        coarse = undrawn_units(frame, pieces, outlines)
        for piece in coarse:
            frame.units[piece.holder].tolerance_m = NATURAL_EARTH.tolerance_m
        pieces += coarse
        patches = missing_land(pieces, outlines)
    patches += islets(frame, pieces + patches)
    draw_units(frame, pieces, patches, source, guess)
    return pieces + patches, settle_tolerances(frame, pieces, source)


def _at_home(frame: Frame, shapes: list[Shape], outlines: list[Outline]) -> list[Shape]:
    """Leave out the shapes of overseas territories that have a pack of their own."""
    known = [outline.geometry.envelope for outline in outlines]
    tree = shapely.STRtree(known + [shapely.Point(town.lon, town.lat) for town in frame.towns])
    near = set(
        tree.query_nearest([shape.geometry.envelope for shape in shapes], _ABROAD_DEGREES, all_matches=False)[
            0
        ]
    )
    return [shape for position, shape in enumerate(shapes) if position in near]
