"""The time of checking declarations against 20 incidents: in a file, and one by one over HTTP.

python bench/border_speed.py [SITES]

The lines are of different firms, on the days of a year. The import is of a second register.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from itertools import cycle
from pathlib import Path
from random import Random

import httpx
import numpy as np
from scratch import scratch_database

from geocordon.classifier.matcher.retyping import retype_name
from geocordon.classifier.training.recipe import Job
from geocordon.classifier.training.sites import draw_sites
from geocordon.cli.progress import ProgressBar
from geocordon.cli.terminal import echo_table
from geocordon.dashboards.listening import listen
from geocordon.gis import incidents, zones
from geocordon.gis.database import Database
from geocordon.gis.registers import import_register
from geocordon.gis.tables import write_table

COUNTRIES = "CN CN CN CN CN CN JP JP KR KH"
REGIONS = [
    "JP-07",
    "JP-04",
    "JP-08",
    "JP-12",
    "JP-15",
    "JP-01",
    "CN-SD",
    "CN-TJ",
    "CN-LN",
    "CN-FJ",
    "CN-HB",
    "KR-46",
    "KH-17",
    "JP-02",
]
CIRCLES = (
    (37.42, 141.03, 30),
    (37.42, 141.03, 80),
    (39.04, 117.74, 10),
    (36.07, 120.38, 50),
    (35.3, 129.3, 30),
)
CODES = "0303.54", "1604.15", "0709.70", "1006.30", "2203.00", ""
LINES = 10_000
COMMAND = Path(sys.executable).with_name("geocordon")

type Line = dict[str, str]


def issue_incidents(database: Database) -> None:
    regions = [zones.region(database, code) for code in REGIONS]
    areas = [*regions, *(zones.Circle(*each) for each in CIRCLES), zones.union(*regions[:4])]
    progress = ProgressBar()
    for at, (zone, action) in enumerate(zip(areas, cycle(incidents.ACTIONS))):
        products = (("fishery products",), ())[at % 2]
        measure = incidents.Measure("main", zone, action, products, date.today() - timedelta(18 * at))
        draft = incidents.create(
            database, f"incident {at}", incidents.Plan((measure,), grounds=f"Order {at}")
        )
        incidents.issue(database, draft.name, draft.revision)
        progress("Issuing", at + 1, len(areas))


def time_file(folder: Path, lines: Sequence[Line]) -> tuple[float, float]:
    """Return the best of three runs of the whole command, and its CPU time without the database's."""
    write_table(folder / "lines.csv", list(lines[0]), [list(line.values()) for line in lines])
    runs = []
    for _ in range(3):
        wall, processor = time.perf_counter(), sum(os.times()[2:4])
        command = [COMMAND, "match", "--input", folder / "lines.csv", "--output", folder / "answers.csv"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        runs.append((time.perf_counter() - wall, sum(os.times()[2:4]) - processor))
    return min(runs)


def time_requests(client: httpx.Client, lines: Sequence[Line], goes_on: Callable[[int], bool]) -> list[float]:
    """Return the number of requests, and their median, 99th percentile and longest time in milliseconds."""
    times: list[float] = []
    for line in cycle(lines):
        if not goes_on(len(times)):
            break
        start = time.perf_counter()
        client.post("/v1/match", json=[line]).raise_for_status()
        times.append((time.perf_counter() - start) * 1000)
    return [len(times), *np.percentile(times, [50, 99, 100]).tolist()]


def time_service(kinds: dict[str, list[Line]], second_register: Path) -> list[tuple[object, ...]]:
    with listen("127.0.0.1", 0) as probe:
        port = probe.getsockname()[1]
    command = [COMMAND, "serve", "--port", str(port), "--rate", "10000000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            token = next(line.split()[1] for line in server.stdout or () if line.startswith("Token: "))
            headers = {"Authorization": f"Bearer {token}"}
            client = httpx.Client(
                base_url=f"http://127.0.0.1:{port}", headers=headers, timeout=600, trust_env=False
            )
            rows = [
                (kind, *time_requests(client, lines, lambda done: done < 300))
                for kind, lines in kinds.items()
            ]
            command = [COMMAND, "register", "import", second_register, "--register", "second"]
            with subprocess.Popen(command, stdout=subprocess.DEVNULL) as importing:
                kind, lines = next(iter(kinds.items()))
                timed = time_requests(client, lines, lambda _: importing.poll() is None)
            if importing.returncode:
                sys.exit("the import failed")
            return [*rows, (f"{kind}, while an import runs", *timed)]
        finally:
            server.kill()


def main(count: int = 100_000) -> None:
    rng = Random(7)
    sites = list(draw_sites(COUNTRIES, count, rng, Job()))
    firms = [
        {
            "id": f"F{at}",
            "name": site.firm,
            "address": maker.write(site, rng, 0.4).text,
            "country": site.country,
        }
        for at, (maker, site) in enumerate(sites)
    ]
    as_registered, retyped = [], []
    for at in rng.sample(range(count), min(count, LINES)):
        maker, site = sites[at]
        goods = {"hs_code": rng.choice(CODES), "date": str(date.today() - timedelta(rng.randrange(365)))}
        as_registered.append(firms[at] | goods)
        typed = {"name": retype_name(site.firm, "", rng), "address": maker.write(site, rng, 0.6).text}
        retyped.append(firms[at] | typed | goods)
    kinds = {
        "With ids, as registered": as_registered,
        "With ids, retyped": retyped,
        "Without ids, retyped": [line | {"id": ""} for line in retyped],
    }
    with scratch_database() as database:
        folder = database.cache.parent
        for name, mark in ("first", ""), ("second", "b"):
            rows = ((each["id"] + mark, *list(each.values())[1:]) for each in firms)
            write_table(folder / f"{name}.csv", list(firms[0]), rows)
        import_register(database, folder / "first.csv", progress=ProgressBar())
        issue_incidents(database)
        files = [(kind, len(lines), *time_file(folder, lines)) for kind, lines in kinds.items()]
        echo_table(("A file", "Lines", "Seconds", "CPU seconds"), files)
        requests = time_service(kinds, folder / "second.csv")
        echo_table(("Over HTTP", "Requests", "Median ms", "99th percentile", "Longest"), requests)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
