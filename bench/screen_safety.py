"""Count the sites that circles wrongly clear, against the publishers' own coordinates.

    .venv/bin/python bench/screen_safety.py ADDRESSES.csv POINTS.csv [--circles N] [--misses]

ADDRESSES is a register with no coordinates. POINTS has id, lat and lon. Circles are drawn around the points.
A site is clearly inside when its point is 2 km within the edge, and clearly outside when 2 km beyond it.
"""

import argparse
import csv
import random
from collections import Counter
from pathlib import Path

import numpy as np
from pyproj import Geod
from scratch import scratch_database

from geocordon.gis.database import Database
from geocordon.gis.registers import import_register
from geocordon.gis.zones import VERDICTS, Circle, screen

MARGIN_KM = 2


def measure(database: Database, points_file: Path, circles: int, show_misses: bool) -> None:
    with points_file.open(encoding="utf-8") as file:
        points = {row["id"]: (float(row["lat"]), float(row["lon"])) for row in csv.DictReader(file)}
    ids, (lats, lons) = np.array(list(points)), np.array(list(points.values())).T
    centres = random.Random(1).sample(list(points.values()), min(circles, len(points)))
    missed: Counter[str] = Counter()
    print(f"{len(points):,} sites, {len(centres):,} circles of each size")
    print(f"{'km':>4}{'clearly inside':>16}{'inside':>9}{'undetermined':>14}{'outside':>9}", end="")
    print(f"{'clearly outside, called inside':>33}{'listed a circle':>17}")
    for km in (10, 30, 100):
        within: Counter[str] = Counter()
        wrongly_inside = listed = 0
        for lat, lon in centres:
            verdicts = {row.id: row.verdict for row in screen(database, Circle(lat, lon, km)).rows}
            away = (
                Geod(ellps="WGS84").inv(np.full_like(lons, lon), np.full_like(lats, lat), lons, lats)[2]
                / 1000
            )
            near = ids[away <= km - MARGIN_KM]
            within.update(verdicts.get(id, "outside") for id in near)
            missed.update(id for id in near if id not in verdicts)
            wrongly_inside += sum(verdicts.get(id) == "inside" for id in ids[away >= km + MARGIN_KM])
            listed += len(verdicts)
        shares = [within[verdict] / within.total() for verdict in VERDICTS]
        print(f"{km:>4}{within.total():>16,}{shares[0]:>9.1%}{shares[1]:>14.1%}{shares[2]:>9.2%}", end="")
        print(f"{wrongly_inside:>33,}{listed / len(centres):>17.1f}")
    if show_misses:
        rows = {row.id: row for row in screen(database, Circle(0, 0, 1), verdicts=VERDICTS).rows}
        for id, times in missed.most_common():
            print(times, id, points[id], rows[id].address, "=>", rows[id].standard_address, rows[id].status)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("addresses", type=Path)
    parser.add_argument("points", type=Path)
    parser.add_argument("--circles", type=int, default=500)
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    with scratch_database() as database:
        import_register(database, options.addresses)
        measure(database, options.points, options.circles, options.misses)


if __name__ == "__main__":
    main()
