"""China's postcodes. The first four digits name a delivery area: a county, or a city's districts together."""

import re
from collections import Counter, defaultdict

from geocordon.data.builders.china.divisions import province_of, region_of
from geocordon.data.builders.china.seats import Seat
from geocordon.data.builders.records import Postcode, Unit


def build_postcodes(seats: list[Seat], units: dict[str, Unit]) -> list[Postcode]:
    """Return each seat's code and its area's generic one: on the county where it alone has that area."""
    areas: dict[str, list[Seat]] = defaultdict(list)
    for seat in _plausible(seats):
        areas[seat.postcode[:4]].append(seat)
    rows = set()
    for area, sharing in areas.items():
        alone = len({seat.unit for seat in sharing}) == 1 and _has_own_area(sharing[0])
        for seat in sharing:
            holder = seat.unit.code if alone else region_of(seat.unit)
            if not units[holder].retired:
                rows |= {Postcode(seat.postcode, holder), Postcode(f"{area}00", holder)}
    return sorted(rows)


def _plausible(seats: list[Seat]) -> list[Seat]:
    """Leave out provinces, which repeat their capital's code, and slips: a start found once in its province."""
    seats = [
        seat for seat in seats if re.fullmatch(r"\d{5,6}", seat.postcode) and seat.unit.kind != "province"
    ]
    seats = [
        seat._replace(postcode=seat.postcode.zfill(6))
        for seat in seats
        if seat.unit.kind != "autonomous region"
    ]
    users = Counter((province_of(seat.unit.code), seat.postcode[:2]) for seat in seats)
    return [seat for seat in seats if users[province_of(seat.unit.code), seat.postcode[:2]] > 1]


def _has_own_area(seat: Seat) -> bool:
    """Tell whether a unit is or was a county. City districts share their delivery areas."""
    unit = seat.unit
    rural = not unit.native_name.endswith("区") or any(name[-1] in "县市" for name in unit.former_names)
    in_a_city = seat.postcode[3] == "0" and not region_of(unit).startswith("CN")
    return unit.level == 3 and rural and not unit.retired and not in_a_city
