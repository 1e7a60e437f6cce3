"""Accuracy on labelled addresses: `python bench/accuracy.py FOLDER`.

FOLDER holds addresses/NAME.csv (id, address, country) and labels/NAME.csv (id, level1 to level3 as
codes or native names, and flag), and the same for `located`, whose labels are id, lat and lon.
"""

import csv
import statistics
import sys
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

from pyproj import Geod
from scratch import scratch_database

from geocordon.gis.gazetteer import child_units, find_unit
from geocordon.gis.resolver import Verifier
from geocordon.gis.zones import judge, region

SETS = ("cn", "jp", "kr", "kh", "world", "traps")
LEVELS = ("level1", "level2", "level3")
TRUSTED = ("verified", "corrected")
BANDS = (0, 0.7, 0.8, 0.9, 0.97, 1.01)


def read(folder, name):
    def rows(kind):
        with (folder / kind / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row["id"]: row for row in csv.DictReader(file)}

    labels = rows("labels")
    return [row | labels[key] for key, row in rows("addresses").items()]


def verified(verifier, rows):
    return list(
        zip(rows, verifier.verify_many((row["address"], row["country"]) for row in rows), strict=True)
    )


def agreement(row, result):
    """For each labelled level: True if right, False if another unit, None if left empty."""
    for level in LEVELS:
        if row[level]:
            given = {getattr(result, f"{level}_code"), getattr(result, f"{level}_native")} - {""}
            yield not given.isdisjoint(row[level].split("|")) if given else None


def figures(pairs):
    exact = silent = review = 0
    for row, result in pairs:
        levels, trusted = list(agreement(row, result)), result.status in TRUSTED
        if row["flag"] == "ambiguous":
            exact += not trusted
            silent += trusted
        else:
            exact += all(levels) or row["flag"] == result.status
            silent += trusted and False in levels
        review += not trusted
    return " ".join(f"{100 * count / len(pairs):6.1f}" for count in (exact, silent, review))


def reliability(pairs):
    judged = [
        (result.confidence, False not in agreement(row, result))
        for row, result in pairs
        if row["level1"] and result.level1
    ]
    print("\nconfidence    rows   mean  right")
    for low, high in pairwise(BANDS):
        if band := [pair for pair in judged if low <= pair[0] < high]:
            mean, right = map(statistics.fmean, zip(*band, strict=True))
            print(f"{low:.2f}-{min(high, 1):.2f}  {len(band):7} {mean:6.1%} {right:6.1%}")


def labelled_units(database, row):
    """Yield each labelled unit as the text that names it. A label that accepts several is passed over."""
    for level in LEVELS:
        label = row[level]
        if label and "|" not in label:
            if level == "level1":
                yield label
            elif label.isascii():
                yield f"{row['level1'][:2]}:{label}"
            else:
                children = child_units(database, row["level1"])
                yield from (unit.region for unit in children if unit.native_name == label)


def screening(database, pairs):
    by_unit, by_country = defaultdict(list), defaultdict(list)
    for row, result in pairs:
        for unit in labelled_units(database, row):
            by_unit[unit].append(result.candidates)
        if row["level1"]:
            by_country[row["country"]].append((row["level1"].split("|"), result.candidates))
    own, others = Counter(), Counter()
    for unit, places in by_unit.items():
        zone, found = region(database, unit), find_unit(database, unit)
        own.update(judgement.verdict for judgement in judge(database, zone, places))
        if found.level == 1 and (rest := [c for codes, c in by_country[found.country] if unit not in codes]):
            others.update(judgement.verdict for judgement in judge(database, zone, rest))
    shares = ", ".join(f"{count / own.total():.2%} {verdict}" for verdict, count in own.most_common())
    print(f"\nScreened by their own labelled units ({own.total()} verdicts): {shares}")
    print(f"Listed by another level-1 unit of their country: {1 - others['outside'] / others.total():.2%}")


def located(pairs):
    earth, held, radii = Geod(ellps="WGS84"), [], defaultdict(list)
    for row, result in pairs:
        if result.status in TRUSTED and result.radius_km is not None:
            metres = earth.inv(float(row["lon"]), float(row["lat"]), result.lon, result.lat)[2]
            held.append(metres / 1000 <= result.radius_km + 1.5)
            radii[result.country_code].append(result.radius_km)
    print(
        f"\nlocated: {len(held)} of {len(pairs)} placed; {statistics.fmean(held):.1%} within radius + 1.5 km"
    )
    print(
        "median radius:",
        ", ".join(f"{code} {statistics.median(radii[code]):g} km" for code in ("JP", "US", "CN")),
    )


def main(folder):
    with scratch_database() as database:
        for title, verifier in (
            ("WITH", Verifier(database)),
            ("WITHOUT", Verifier(database, use_tagger=False)),
        ):
            print(f"\n{title} THE TAGGER\nset     rows  exact silent review")
            everything = []
            for name in SETS:
                everything += (pairs := verified(verifier, read(folder, name)))
                print(f"{name:6} {len(pairs):5} {figures(pairs)}")
            reliability(everything)
            screening(database, everything)
            located(verified(verifier, read(folder, "located")))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
