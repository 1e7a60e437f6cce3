"""Holding a register's coordinates against its addresses."""

from collections.abc import Mapping, Sequence

from geopy.distance import great_circle

from geocordon.gis.database import Database, run
from geocordon.gis.registers.coordinates import is_on_earth, read_point
from geocordon.gis.registers.nearby import Near, units_near
from geocordon.gis.resolver.result import Candidate, Spot, Support, Verification

NOTES = {
    "zero": "The coordinates are 0, 0 and were not used",
    "unreadable": "The coordinates could not be read and were not used",
    "swapped": "Latitude and longitude seem swapped and were not used",
    "unchecked": "The address gives nothing to check the coordinates against, so they were not used",
    "contradicting": "The coordinates contradict the address; both places are kept",
}
_CHANCE_OF_CONTRADICTING_POINT = 0.4
_WEIGHT_OF_AGREEMENT = 10

Checked = tuple[Verification, str]


def check_coordinates(
    database: Database, verifications: Sequence[Verification], typed: Mapping[int, str]
) -> dict[int, Checked]:
    """Return, by position, each verification as its typed coordinates leave it, and the finding."""
    findings: dict[int, str] = {}
    points: dict[int, Spot] = {}
    for at, text in typed.items():
        point = read_point(text)
        if fault := _fault(point, verifications[at]):
            findings[at] = fault
        elif point:
            points[at] = point
    checked: dict[int, Checked] = {}
    agreeing = agreeing_candidates(database, verifications, points)
    doubted = _stand_ins(database, verifications, points, agreeing)
    for at, ranks in agreeing.items():
        trusted = {rank: (at, rank) not in doubted for rank in ranks}
        checked[at] = _narrowed(verifications[at], trusted, points.pop(at)), "agreeing"
    turned = {at: Spot(point.lon, point.lat, point.radius_km) for at, point in points.items()}
    findings |= dict.fromkeys(agreeing_candidates(database, verifications, turned), "swapped")
    findings |= {at: "unreadable" for at in points.keys() - findings if not is_on_earth(*points[at][:2])}
    elsewhere = {at: point for at, point in points.items() if at not in findings}
    for at, units in zip(elsewhere, units_near(database, list(elsewhere.values())), strict=True):
        checked[at] = _widened(verifications[at], units, elsewhere[at]), "contradicting"
    checked |= {at: (verifications[at], finding) for at, finding in findings.items()}
    return {at: (_noted(verification, finding), finding) for at, (verification, finding) in checked.items()}


def agreeing_candidates(
    database: Database, verifications: Sequence[Verification], points: Mapping[int, Spot]
) -> dict[int, set[int]]:
    """Return which candidates each point lies in, leaving out the points that lie in none."""
    pairs = [
        (at, rank, candidate.unit_key, point)
        for at, point in points.items()
        if is_on_earth(point.lat, point.lon)
        for rank, candidate in enumerate(verifications[at].candidates)
        if candidate.spot is None or _are_close(candidate.spot, point)
    ]
    agreeing: dict[int, set[int]] = {}
    if pairs:
        lats, lons, kms = map(list, zip(*(point for *_, point in pairs), strict=True))
        units = [unit_key for _, _, unit_key, _ in pairs]
        with database.begin() as connection:
            for number in run(
                connection, "registers/units_holding", units=units, lats=lats, lons=lons, kms=kms
            ).scalars():
                at, rank, *_ = pairs[number]
                agreeing.setdefault(at, set()).add(rank)
    return agreeing


def _stand_ins(
    database: Database,
    verifications: Sequence[Verification],
    points: Mapping[int, Spot],
    agreeing: Mapping[int, set[int]],
) -> set[tuple[int, int]]:
    """Return the positions and ranks of the candidates whose point may stand for their whole unit.

    Where the address names a town, the point stands for that town at worst, and the extent allows for that.
    """
    townless = [
        (at, rank)
        for at, ranks in agreeing.items()
        for rank in ranks
        if not any(support.is_sure for support in verifications[at].candidates[rank].supports)
    ]
    if not townless:
        return set()
    units = [verifications[at].candidates[rank].unit_key for at, rank in townless]
    lats, lons, _ = map(list, zip(*(points[at] for at, _ in townless), strict=True))
    with database.begin() as connection:
        found = run(connection, "registers/stand_ins", units=units, lats=lats, lons=lons).scalars()
        return {townless[number] for number in found}


def _fault(point: Spot | None, verification: Verification) -> str | None:
    if point is None:
        return "unreadable"
    if point.lat == point.lon == 0:
        return "zero"
    return None if verification.candidates else "unchecked"


def _are_close(town: Spot, point: Spot) -> bool:
    """A town's circle is only very likely to hold its sites, so twice as far is no contradiction yet."""
    return bool(great_circle(town[:2], point[:2]).km <= 2 * town.radius_km + point.radius_km)


def _narrowed(verification: Verification, trusted: Mapping[int, bool], point: Spot) -> Verification:
    """Move the candidates of these ranks to the point.

    The others stay, since coordinates are often just a geocoder's reading of the address.
    """
    if verification.radius_km is not None and point.radius_km > max(verification.radius_km, 5):
        return verification
    weighted = [
        candidate._replace(
            spot=point,
            probability=candidate.probability * _WEIGHT_OF_AGREEMENT,
            supports=(*candidate.supports, Support("coordinate", "", *point, 0, trusted[rank])),
        )
        if rank in trusted
        else candidate
        for rank, candidate in enumerate(verification.candidates)
    ]
    total = sum(candidate.probability for candidate in weighted) or 1
    candidates = _scaled(sorted(weighted, key=lambda candidate: -candidate.probability), 1 / total)
    if 0 not in trusted and verification.status != "ambiguous":  # the filled levels are another candidate's
        notes = (*verification.notes, "The coordinates fit only a less likely reading of the address")
        return verification._replace(candidates=candidates, status="conflict", notes=notes)
    return verification._replace(candidates=candidates, **point._asdict())


def _widened(verification: Verification, units: list[Near], point: Spot) -> Verification:
    keys = [unit.key for unit in units if unit.holds] or [unit.key for unit in units]
    keys = keys or [verification.candidates[0].unit_key]  # the point is at sea
    chance = _CHANCE_OF_CONTRADICTING_POINT
    said = (Support("coordinate", "", *point, 0, is_sure=True),)
    at_point = tuple(Candidate(key, None, chance / len(keys), "", point, said) for key in keys)
    return verification._replace(
        candidates=_scaled(verification.candidates, 1 - chance) + at_point,
        status="conflict",
        confidence=verification.confidence * (1 - chance),
    )


def _scaled(candidates: Sequence[Candidate], factor: float) -> tuple[Candidate, ...]:
    return tuple(candidate._replace(probability=candidate.probability * factor) for candidate in candidates)


def _noted(verification: Verification, finding: str) -> Verification:
    return (
        verification._replace(notes=(*verification.notes, NOTES[finding]))
        if finding in NOTES
        else verification
    )
