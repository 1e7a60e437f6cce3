"""The 2019 table of China's counties, which has each one's seat and postcode."""

import csv
from collections import Counter, defaultdict
from typing import NamedTuple

from geocordon.data.builders.china.divisions import province_of
from geocordon.data.builders.china.sources import CHINA_REGION
from geocordon.data.records import Unit


class Seat(NamedTuple):
    unit: Unit
    point: tuple[float, float] | None  # longitude and latitude
    postcode: str


def read_seats(units: dict[str, Unit]) -> list[Seat]:
    by_name: dict[tuple[str, str], list[Unit]] = defaultdict(list)
    for unit in units.values():
        if "-" not in unit.code or unit.level == 1:  # not the past of a unit that lives on
            for name in dict.fromkeys((unit.native_name, *unit.former_names)):
                by_name[units[province_of(unit.code)].native_name[:2], name].append(unit)
    rows = list(csv.DictReader(CHINA_REGION.text("china_region/region.csv").splitlines()))
    namesakes = Counter(row["county"] for row in rows)
    seats = []
    for row in rows:
        found = by_name[row["province"][:2], row["county"]]
        if len(found) > 1:
            found = [
                u for u in found if u.level > 1 and units[u.parent_code or ""].native_name == row["city"]
            ]
        if len(found) == 1:
            # The table gives some units the point of a namesake elsewhere.
            sure = row["longitude"] and row["latitude"] and namesakes[row["county"]] == 1
            point = (float(row["longitude"]), float(row["latitude"])) if sure else None
            seats.append(Seat(found[0], point, row["zipCode"]))
    return seats
