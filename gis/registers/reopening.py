"""Keeping a reviewer's place among a site's candidates when the decision no longer stands."""

from collections.abc import Sequence

from sqlalchemy import text

from geocordon.gis.database import Database
from geocordon.gis.registers.placing import Placement, placed
from geocordon.gis.resolver.result import Verification

_CHANCE_THAT_IT_HOLDS = 0.5


def with_reopened(database: Database, read: Verification, placements: Sequence[Placement]) -> Verification:
    """Return the reading with the reviewers' places added. They can list the site, but no longer clear it."""
    places = [found for placement in placements for found in _places(database, read, placement)]
    notes = (
        f"A reviewer placed this firm in {place.standard_address}, which stays possible until a new review"
        for place in places
    )
    read = read._replace(notes=(*read.notes, *dict.fromkeys(notes)))
    own = {(each.unit_key, each.spot) for each in read.candidates}
    theirs = {(each.unit_key, each.spot): each for place in places for each in place.candidates}
    added = [each for key, each in theirs.items() if key not in own]
    if not added or not own:  # a site without candidates may be anywhere already
        return read
    candidates = [
        *(
            each._replace(probability=each.probability * (1 - _CHANCE_THAT_IT_HOLDS))
            for each in read.candidates
        ),
        *(each._replace(probability=_CHANCE_THAT_IT_HOLDS / len(added)) for each in added),
    ]
    is_elsewhere = {key for key, _ in own}.isdisjoint(each.unit_key for each in added)
    return read._replace(
        candidates=tuple(sorted(candidates, key=lambda each: -each.probability)),
        status="conflict" if is_elsewhere and read.status != "unresolved" else read.status,
    )


def _places(database: Database, read: Verification, placement: Placement) -> list[Verification]:
    """Where the decision's unit is retired, the pin stands for it, or else the units that took it over."""
    if found := placed(database, read, placement) or placed(
        database, read, placement._replace(unit_key=None)
    ):
        return [found]
    statement = text("SELECT unnest(successors) FROM geocordon.unit WHERE key = :key")
    with database.begin() as connection:
        heirs = connection.execute(statement, {"key": placement.unit_key}).scalars().all()
    return [found for key in heirs if (found := placed(database, read, placement._replace(unit_key=key)))]
