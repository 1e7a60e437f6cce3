"""Screen real registers by circles, against their publishers' own points: tiers, misses and `share`.

    .venv/bin/python bench/screen_safety.py FILE... [--circles N]

Each FILE has id, name, country and address, which are imported, and lat and lon, which are not.
Each circle has a site in its inner half. A site within 1 km of the edge is not judged.
"""

import argparse
import csv
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from pyproj import Geod
from scratch import scratch_database
from tqdm import tqdm

from geocordon.gis.database import Database
from geocordon.gis.registers import import_register
from geocordon.gis.zones import TIERS, Circle, screen

EARTH = Geod(ellps="WGS84")
MARGIN_KM = 1
SIZES_KM = (3, 10, 30)
SHARES = (0, 0.001, 0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 1)


class Outcome(NamedTuple):
    km: int
    grade: str  # the verdict, or the tier of an undetermined site
    share: float
    is_member: bool
    is_clear: bool  # of the edge


def outcomes(database: Database, path: Path, circles: int) -> Iterator[Outcome]:
    with path.open(encoding="utf-8", newline="") as file:
        sites = pd.DataFrame([row for row in csv.DictReader(file) if row.get("lat")])
    if sites.empty:
        return
    with tempfile.TemporaryDirectory() as folder:
        sites[["id", "name", "country", "address"]].to_csv(Path(folder, path.name), index=False)
        import_register(database, Path(folder, path.name))
    lats, lons = sites[["lat", "lon"]].astype(float).to_numpy().T
    for km in SIZES_KM:
        chance = random.Random(km)
        for at in chance.sample(range(len(sites)), min(circles, len(sites))):
            lon, lat, _ = EARTH.fwd(lons[at], lats[at], chance.uniform(0, 360), chance.uniform(0, 500 * km))
            metres = EARTH.inv(np.full_like(lons, lon), np.full_like(lats, lat), lons, lats)[2]
            rows = screen(database, Circle(lat, lon, km), [path.stem]).rows
            listed = {row.id: (row.tier or row.verdict, row.share) for row in rows}
            for id, away in zip(sites["id"], metres / 1000, strict=True):
                if id in listed or away <= km:
                    yield Outcome(
                        km, *listed.get(id, ("outside", 0)), away <= km, abs(away - km) >= MARGIN_KM
                    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--circles", type=int, default=50)
    options = parser.parse_args()
    with scratch_database() as database:
        found = pd.DataFrame(
            each for path in tqdm(options.files) for each in outcomes(database, path, options.circles)
        )
    grades, clear = ["inside", *TIERS, "outside"], found[found.is_clear]
    members, others = (
        pd.crosstab(part.km, part.grade).reindex(columns=grades, fill_value=0)
        for part in (clear[clear.is_member], clear[~clear.is_member])
    )
    true = members.sum(axis=1)
    print("Per cent of the true members", members.div(true / 100, axis=0).round(2), sep="\n")
    print("\nOthers listed for each true member", others.div(true, axis=0).round(2), sep="\n")
    doubtful = found[found.grade.isin(TIERS)]
    bands = doubtful.groupby(pd.cut(doubtful.share, SHARES, include_lowest=True), observed=True)
    table = bands.agg(rows=("share", "size"), share=("share", "mean"), members=("is_member", "mean"))
    print("\nHow often the undetermined are members, edges included", table.round(4), sep="\n")


if __name__ == "__main__":
    main()
