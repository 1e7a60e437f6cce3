"""Screen drills by their own units, straight from the candidates: `python bench/unit_drills.py FOLDER`.

It takes seconds and needs no database, so it serves for trying a change. `--misses` lists the missed rows of
the two thirds that the weights were fitted on. Zones that are retired units are left out.
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

import numpy as np
from ranking_examples import index_of, is_held_out, pack_resolver, positions, read

from geocordon.gis.resolver.report.verifications import Detail

ZONES = 150  # of each level, in each file


def judged(rows, results, level):
    """Yield each row that has a true unit, with what the file's zones did to it."""
    known = {row[level]: unit_of(row["country"], row[level]) for row in rows if row[level]}
    zones = [
        zone for name in Random(1).sample(sorted(known), min(ZONES, len(known))) if (zone := known[name])
    ]
    related = defaultdict(set)  # by a unit's key: the zones that hold it or lie in it
    for zone in zones:
        units = index_of(zone[0]).units
        above = units.path[zone[1]]
        for key in units.key[np.append(above[above >= 0], np.arange(zone[1], units.end[zone[1]]))].tolist():
            related[key].add(zone)
    for row, result in zip(rows, results, strict=True):
        if row[level]:
            truth, keys = known[row[level]], [candidate.unit_key for candidate in result.candidates]
            listed = set().union(*map(related.__getitem__, keys)) if keys else set(zones)
            inside = [zone for zone in listed if keys and keys_in(zone).issuperset(keys)]
            yield (
                row,
                result,
                Counter(
                    true=truth in zones,
                    missed=truth in zones and truth not in listed,
                    inside=truth in inside,
                    wrong=len(inside) - (truth in inside),
                    needless=len(listed - {truth}),
                ),
            )


def unit_of(country, region):
    position = positions(country).get(region.rpartition(":")[2])
    return position and (country, position)


def keys_in(zone):
    units = index_of(zone[0]).units
    return set(units.key[zone[1] : units.end[zone[1]]].tolist())


def line(name, level, count):
    true, called = count["true"], max(count["inside"] + count["wrong"], 1)
    figures = 100 * count["missed"] / true, 100 * count["inside"] / true, 100 * count["wrong"] / called
    return f"{name:14}{level:8}{true:7}" + "".join(
        f"{one:9.2f}" for one in (*figures, count["needless"] / true)
    )


def main(folder, show_misses):
    resolver, totals = pack_resolver(), defaultdict(Counter)
    print(f"{'file':14}{'zones':8}{'sites':>7}   missed   inside    wrong needless")
    for path in sorted((folder / "drills").glob("*.csv")):
        rows = [row for row in read(path) if row["level1"] or row["level2"]]
        results = resolver.verify([(row["address"], row["country"]) for row in rows], Detail.WHOLE)
        for level in ("level1", "level2"):
            total = Counter()
            for row, result, count in judged(rows, results, level):
                total += count
                totals["all", level] += count
                if is_held_out(row["id"]):
                    totals["held out", level] += count
                elif count["missed"] and show_misses:
                    print(
                        "  missed",
                        row["address"],
                        row[level],
                        *(one.chain for one in result.candidates),
                        sep=" | ",
                    )
            if total["true"]:
                print(line(path.stem, level, total))
    print(*(line(*key, count) for key, count in sorted(totals.items())), sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--misses" in sys.argv)
