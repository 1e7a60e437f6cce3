"""Pieces: a boundary set's shapes, with their names repaired."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

import ftfy
import shapely
from anyascii import anyascii
from rapidfuzz import fuzz, process
from shapely.geometry.base import BaseGeometry

from geocordon.data.builders.shapes import Shape
from geocordon.data.builders.world.frame import Frame
from geocordon.data.builders.world.names import is_latin, name_key, split_kind, variants
from geocordon.data.builders.world.postal import Delivery
from geocordon.data.folding import fold

# In these sets other letters, digits or nothing at all stand where the accented letters were.
_GARBLED = {"BJ", "CZ", "HU", "PT", "SK"}
_ILLEGIBLE = re.compile(r"[?\ufffd]|[^\W\d]\d|\d[^\W\d]")
_ARABIC_OR_TIFINAGH = re.compile("[\u0600-\u06ff\u2d30-\u2d7f\u200c-\u200f]+")
_NEAR_DEGREES = 0.03
_GRID = 0.001  # degrees; far finer than the sources, and it halves the packs


@dataclass(eq=False)
class Piece:
    id: str
    name: str  # empty where it is beyond repair
    kind: str
    native_name: str
    geometry: BaseGeometry
    holder: str = ""  # the deepest unit sure to hold it
    maybe: list[str] = field(default_factory=list)  # that unit's children that may hold it, likeliest first

    @property
    def key(self) -> str:
        return name_key(self.native_name or self.name)


def on_grid(geometry: BaseGeometry) -> BaseGeometry:
    return shapely.set_precision(shapely.set_precision(geometry, _GRID), 0) or geometry


def make_pieces(frame: Frame, shapes: list[Shape], deliveries: list[Delivery]) -> list[Piece]:
    pieces = [Piece(shape.id, *clean_name(shape.name), on_grid(shape.geometry)) for shape in shapes]
    if frame.country in _GARBLED:
        named = [(town.name, town.lon, town.lat) for town in frame.towns]
        named += [(row.locality, row.lon, row.lat) for row in deliveries]
        _restore_letters(pieces, named, [row.name_primary for row in frame.overture])
    for piece in pieces:
        if _ILLEGIBLE.search(piece.name) or len(fold(piece.name)) < 2 or fold(piece.name).isdigit():
            piece.name = ""
    return pieces


def clean_name(raw: str) -> tuple[str, str, str]:
    """Return a shape's name in Latin letters, its kind, and its native name if that is in another script."""
    text = ftfy.fix_text(raw).replace("_", " ").replace("`", "'")
    latin = _ARABIC_OR_TIFINAGH.sub("", text).strip(" ,-")
    native = "" if latin and is_latin(latin) else text
    latin = anyascii(latin) if native else latin
    name, kind = split_kind(latin.title() if latin.isupper() else latin)
    return next(iter(variants(name)), ""), kind, native


def _restore_letters(pieces: list[Piece], named: list[tuple[str, float, float]], listed: list[str]) -> None:
    """Rename each piece after the place in it, or else in the country, that its name is a corruption of."""
    tree = shapely.STRtree(shapely.points([(lon, lat) for _, lon, lat in named]))
    nearby = defaultdict(set)
    for piece, point in tree.query([piece.geometry for piece in pieces], "dwithin", _NEAR_DEGREES).T:
        nearby[piece].add(named[point][0])
    anywhere = {name: fold(name) for name in sorted(listed)}
    for position, piece in enumerate(pieces):
        garbled = fold(piece.name.replace("?", "0"))
        near = {name: fold(name) for name in sorted(nearby[position])}
        found = process.extractOne(garbled, near, scorer=fuzz.ratio, score_cutoff=70)
        found = found or process.extractOne(garbled, anywhere, scorer=fuzz.ratio, score_cutoff=85)
        # Some names are cut off at their first accent.
        begun = {name for name in near if name in anywhere and near[name].startswith(garbled)}
        begun = {name for name in begun if not name[len(garbled) : len(garbled) + 1].isascii()}
        piece.name = (
            begun.pop() if len(begun) == 1 and garbled not in near.values() else found[2] if found else ""
        )
