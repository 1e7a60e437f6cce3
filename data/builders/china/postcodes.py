"""China's postcodes. The first four digits name a delivery area: a county, or a city's districts together."""

import re
from collections import Counter, defaultdict

from geocordon.data.builders.china.divisions import province_of, region_of
from geocordon.data.builders.china.seats import Seat
from geocordon.data.records import Postcode, Unit


def build_postcodes(seats: list[Seat], units: dict[str, Unit]) -> list[Postcode]:
    """Return each seat's code and its area's generic one: on the county where it alone has that area."""
    # Postcodes stay as they were when a county is split, so its parts share them.
    split = [unit for unit in units.values() if unit.level == 3 and len(unit.successors) > 1]
    divided = {code for unit in split for code in unit.successors}
    rows = set()
    for area, sharing in _by_area(seats).items():
        alone = len({seat.unit for seat in sharing}) == 1 and _has_own_area(sharing[0])
        for seat in sharing:
            holder = seat.unit.code if alone and seat.unit.code not in divided else region_of(seat.unit)
            if not units[holder].retired:
                rows |= {Postcode(seat.postcode, holder), Postcode(f"{area}00", holder)}
    return sorted(rows)


def _by_area(seats: list[Seat]) -> dict[str, list[Seat]]:
    """Group the seats, leaving out slips: a start found once in its province, or another province's area."""
    seats = [seat._replace(postcode=seat.postcode.zfill(6)) for seat in seats if _is_its_own_code(seat)]
    starts = Counter((province_of(seat.unit.code), seat.postcode[:2]) for seat in seats)

    def usage(seat: Seat) -> int:
        return starts[province_of(seat.unit.code), seat.postcode[:2]]

    areas = defaultdict(list)
    for seat in seats:
        if usage(seat) > 1:
            areas[seat.postcode[:4]].append(seat)
    return {area: [s for s in found if usage(s) == max(map(usage, found))] for area, found in areas.items()}


def _is_its_own_code(seat: Seat) -> bool:
    """A province's row repeats its capital's code, and 999999 stands for none."""
    is_province = seat.unit.level == 1 and seat.unit.kind != "municipality"
    return bool(re.fullmatch(r"(?!9999)\d{5,6}", seat.postcode)) and not is_province


def _has_own_area(seat: Seat) -> bool:
    """Tell whether a unit is or was a county. City districts share their delivery areas."""
    unit = seat.unit
    rural = not unit.native_name.endswith("区") or any(name[-1] in "县市" for name in unit.former_names)
    in_a_city = seat.postcode[3] == "0" and not region_of(unit).startswith("CN")
    return unit.level == 3 and rural and not unit.retired and not in_a_city
