"""Joining readings that may each be right: of one address in several countries, or of two in one cell."""

import re

from geocordon.data.spelling import spelling_for
from geocordon.gis.resolver.result import Candidate, Verification

_WORDS = "|".join(sorted(spelling_for("").headings))
_WORD = rf"(?:(?:head|main|registered|reg\.) )?(?:{_WORDS})(?: address| add\.?|地址)?"
_HEADING = re.compile(rf"(?<![a-z]){_WORD} ?\d? ?[:：]", re.IGNORECASE)
# Without its colon such a word may belong to one address, as in `/ Warehouse 4` and `; Mill Road`.
_LOOSE_HEADING = re.compile(rf"[;/|(\[（【\n] *{_WORD}\b(?! *(?:no\b|[#\d]))", re.IGNORECASE)


def merged(weighted: list[tuple[float, Verification]]) -> Verification:
    """Return the first verification, with the candidates of all."""
    total, first = sum(weight for weight, _ in weighted), weighted[0][1]
    chances: dict[tuple[object, ...], float] = {}
    candidates: dict[tuple[object, ...], Candidate] = {}
    for weight, result in weighted:
        for candidate in result.candidates:
            same = candidate.unit_key, candidate.former_key, candidate.spot
            candidates[same] = candidate
            chances[same] = chances.get(same, 0) + candidate.probability * weight / total
    likeliest = sorted(chances, key=chances.__getitem__, reverse=True)
    return first._replace(
        confidence=round(first.confidence * weighted[0][0] / total, 3),
        candidates=tuple(
            candidates[same]._replace(probability=max(round(chances[same], 3), 0.001)) for same in likeliest
        ),
        readings=tuple(
            reading._replace(probability=reading.probability * weight / total)
            for weight, result in weighted
            for reading in result.readings
        ),
    )


def places_in(cell: str) -> list[str]:
    """Return the addresses that headings such as `Factory:` part a cell into, if there are several."""
    parts = _HEADING.split(cell) if ":" in cell or "：" in cell else []
    parts = parts if len(parts) > 1 else _LOOSE_HEADING.split(cell)
    parts = [part for part in parts if any(map(str.isalpha, part))]
    return parts if len(parts) > 1 else []


def with_places(cell: str, whole: Verification, places: list[Verification]) -> Verification:
    """Keep each of a cell's places. What stands before the first heading may be only the firm's name."""
    places = places[places[0].status == "unresolved" :]
    if not _HEADING.search(cell):
        places = [place for place in places if place.status != "unresolved"]
    if len(places) < 2:
        return whole
    likeliest = tuple(candidate._replace(probability=1.0) for candidate in whole.candidates[:1])
    # Read as one address, the cell gives the levels. Its lesser readings only mix the places' words.
    result = merged([(1, whole._replace(candidates=likeliest)), *((1, place) for place in places)])
    is_apart = len({(place.level1_code, place.level2_code) for place in places}) > 1
    return result._replace(
        status="conflict" if is_apart else whole.status,
        confidence=result.confidence if is_apart else whole.confidence,
        notes=(*whole.notes, f"The cell has {len(places)} addresses, and the site may be at any of them"),
    )
