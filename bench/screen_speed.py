"""Time screening, exporting and issuing on a register of made-up sites.

    .venv/bin/python bench/screen_speed.py [SITES ...]

Sites go straight into the database, at towns, postcodes and units of Japan, China, Korea and Cambodia drawn
at random. One in eight has a second candidate. Each time is the best of a few runs.
"""

import math
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import shapely
from scratch import scratch_database
from sqlalchemy import text

from geocordon.gis import incidents
from geocordon.gis.database import Database
from geocordon.gis.gazetteer import load_countries
from geocordon.gis.zones import Circle, Zone, count, polygon, region, screen, to_json, union

EIGHT_PREFECTURES = ("JP-02", "JP-03", "JP-04", "JP-07", "JP-08", "JP-09", "JP-10", "JP-12")


def fill(database: Database, sites: int) -> int:
    load_countries(database, ["JP", "CN", "KR", "KH"])
    script = Path(__file__).with_suffix(".sql").read_text()
    with database.begin() as connection:
        connection.exec_driver_sql(
            script.format(sites=sites, locations=round(20_000 * (sites / 100_000) ** 0.7))
        )
        return connection.scalar(text("SELECT count(*) FROM geocordon.location"))


def plume() -> Zone:
    """Return a ragged polygon of 10,000 vertices, about 300 km across, over northern Honshu."""
    turns = [step / 10_000 * math.tau for step in range(10_000)]
    reach = [1.3 + 0.3 * math.sin(5 * turn) + 0.02 * math.sin(400 * turn) for turn in turns]
    ring = [
        (140.3 + far * math.cos(turn), 37.3 + far * math.sin(turn))
        for far, turn in zip(reach, turns, strict=True)
    ]
    return polygon(shapely.Polygon(ring).__geo_interface__)


def best(work: Callable[[], object], runs: int = 3) -> float:
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def in_sql(database: Database, zone: Zone) -> None:
    statement = text("SELECT count(listed) FROM api.screen(CAST(:zone AS jsonb)) AS listed")
    with database.begin() as connection:
        connection.execute(statement, {"zone": to_json(zone)})


def command(*arguments: object) -> None:
    program = Path(sys.executable).with_name("geocordon")
    subprocess.run([program, *map(str, arguments)], check=True, capture_output=True)


def measure(database: Database, sites: int, folder: Path) -> None:
    print(f"\n{sites:,} sites at {fill(database, sites):,} different locations")
    print(f"{'zone':<24}{'listed':>9}{'api.screen':>12}{'counts':>9}{'first page':>12}")
    zones = {
        "eight prefectures": union(*(region(database, code) for code in EIGHT_PREFECTURES)),
        "circle of 80 km": Circle(37.4214, 141.0325, 80),
        "10,000-vertex polygon": plume(),
    }
    for name, zone in zones.items():
        works = (in_sql, count, lambda *both: screen(*both, limit=100))
        ms = [1000 * best(lambda work=work, zone=zone: work(database, zone), 5) for work in works]
        print(f"{name:<24}{count(database, zone).listed:>9,}{ms[0]:>9.0f} ms{ms[1]:>6.0f} ms{ms[2]:>9.0f} ms")

    codes: list[str] = []
    while (
        not codes or count(database, union(*(region(database, code) for code in codes))).listed < 0.3 * sites
    ):
        codes.append(f"JP-{len(codes) + 1:02}")
    zone, name = union(*(region(database, code) for code in codes)), f"incident {sites}"
    options = [word for code in codes for word in ("--region", code)]
    incidents.create(database, name, incidents.Plan((incidents.Measure("main", zone),)))
    print(f"Whole commands, on a list of {count(database, zone).listed:,} rows")
    for label, arguments, runs in (
        ("screen to XLSX", ("screen", *options, "--output", folder / "list.xlsx"), 2),
        ("screen to CSV", ("screen", *options, "--output", folder / "list.csv"), 2),
        ("incident issue", ("incident", "issue", name), 1),
        ("incident export to XLSX", ("incident", "export", name, "--output", folder / "list.xlsx"), 2),
        ("incident diff", ("incident", "diff", name), 1),
    ):
        seconds = best(lambda arguments=arguments: command(*arguments), runs)
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
        print(f"{label:<24}{seconds:>7.1f} s   peak of any command so far {peak:,.0f} MB")


def main() -> None:
    for sites in map(int, sys.argv[1:] or [100_000, 1_000_000]):
        with scratch_database() as database:
            measure(database, sites, database.folder("lists"))


if __name__ == "__main__":
    main()
