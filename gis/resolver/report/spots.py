"""Narrowing a unit to the circle of a town or a postcode."""

from math import cos, hypot, radians
from operator import itemgetter

from geocordon.gis.resolver import weights
from geocordon.gis.resolver.clues.postcodes import Postcode
from geocordon.gis.resolver.index.entries import PLACE, Circle
from geocordon.gis.resolver.ranking.chains import Chain

_VERY_LIKELY = 0.93
_OUTSKIRTS = 1.15  # plants stand a little beyond the towns that they give
_KM_PER_DEGREE = 111.2
_radius = itemgetter(2)


def find_spot(chain: Chain, postcode: Postcode | None) -> Circle | None:
    """Return the smallest of the circles that the address gives, if they agree and say more than the unit."""
    unit = chain.unit
    circles: list[Circle] = []
    seats: list[Circle] = []
    is_named = False
    for weight, _, meaning in chain.clues:
        if meaning.unit is unit:
            is_named = is_named or meaning.rank < PLACE
            if meaning.circle and weight >= weights.SURE_PLACE:
                (seats if unit.level < 2 and meaning.name == unit.name else circles).append(meaning.circle)
    if is_named:  # A region's name, written once, may not mean its seat.
        circles += seats
    if postcode and postcode.is_firm:
        held = [circle for holder, circle in postcode.holders.items() if circle and unit in holder.path]
        if held:
            circles.append(_enclosing(held))
    if not circles:
        return None
    spot = min(circles, key=_radius)
    for other in circles:
        if other is not spot and _distance(spot, other) > spot[2] + other[2]:
            spot = _enclosing(circles)
            break
    return spot if unit.circle is None or spot[2] < unit.circle[2] else None


def likely_circle(circles: list[tuple[float, Circle | None]]) -> Circle | None:
    """Return a circle around the likeliest candidates' circles, up to nearly all of the probability."""
    taken, total = [], 0.0
    for chance, circle in circles:
        if circle and total < _VERY_LIKELY:
            taken.append(circle)
            total += chance
    if not taken:
        return None
    lat, lon, radius = _enclosing(sorted(taken, key=_radius, reverse=True)) if taken[1:] else taken[0]
    return lat, lon, round(radius * _OUTSKIRTS, 1)


def _enclosing(circles: list[Circle]) -> Circle:
    first = circles[0]
    if len(circles) == 1:
        return first
    return first[0], first[1], round(max(_distance(first, other) + other[2] for other in circles), 1)


def _distance(one: Circle, other: Circle) -> float:
    east = (other[1] - one[1] + 180) % 360 - 180
    return _KM_PER_DEGREE * hypot(other[0] - one[0], east * cos(radians(one[0])))
