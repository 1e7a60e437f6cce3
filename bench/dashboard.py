"""Time the dashboard in Chromium, from the click to what is on the screen.

    .venv/bin/python bench/dashboard.py [SITES]

The made-up sites, 100,000 by default, are those of screen_speed.py. Each visit is by a browser with an empty
cache, and each zone is new to the server. The first visit comes five seconds after the server starts.
"""

import shutil
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright
from scratch import scratch_database
from screen_speed import EIGHT_PREFECTURES, fill

from geocordon.gis import gazetteer, incidents, zones
from geocordon.gis.database import Database

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from browsing import QUIET_CHROMIUM, Visitor, free_port, running

GOALS = {
    "first page": 3,
    "a saved incident's page": 3,
    "counts: a region clicked": 1,
    "counts: a radius changed": 1,
}
VISITS = 3
WARM_UP_S = 5

seconds: dict[str, list[float]] = defaultdict(list)


@contextmanager
def timed(visitor: Visitor, what: str, selector: str) -> Iterator[None]:
    """Time the block, and the wait after it until the selected element is there with another text."""
    read = f"document.querySelector({selector!r})?.textContent"
    before, start = visitor.page.evaluate(read), time.perf_counter()
    yield
    visitor.page.wait_for_function(f"before => ![undefined, before].includes({read})", arg=before)
    seconds[what].append(time.perf_counter() - start)
    visitor.settle()


@contextmanager
def timed_map(visitor: Visitor, what: str, unit: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    visitor.shape(unit).wait_for(state="attached")
    seconds[what].append(time.perf_counter() - start)
    visitor.settle()


def visit(browser: Browser, url: str, number: int) -> None:
    visitor = Visitor(browser, url)
    visitor.context.unroute_all()  # watching requests would slow them
    with timed_map(visitor, "first page", "Japan"):
        visitor.page.goto(url, wait_until="commit")
    point = visitor.point_on("Japan")
    with timed_map(visitor, "a country opened", "Iwate"):
        visitor.page.mouse.click(*point)
    names = ["Fukushima", "Miyagi", "Iwate", "Ibaraki", "Tochigi", "Niigata"]
    for name in names[number:] + names[:number]:
        point = visitor.point_on(name)
        with timed(visitor, "counts: a region clicked", ".figures"):
            visitor.page.mouse.click(*point)
    visitor.press("Circle")
    visitor.click_region("Gifu")
    visitor.sees("Circle around")
    for km in 30, 80, 150:
        visitor.field("Radius (km)").fill(str(km + number))
        with timed(visitor, "counts: a radius changed", ".figures"):
            visitor.page.keyboard.press("Enter")
    with timed(visitor, "the review queue", ".st-key-decision"):
        visitor.page.get_by_role("link", name="Review").first.click()
    visitor.context.close()

    visitor = Visitor(browser, url)
    visitor.context.unroute_all()
    with timed_map(visitor, "a saved incident's page", "Iwate"):
        visitor.page.goto(f"{url}/?incident=ban {number}", wait_until="commit")
    visitor.context.close()


def measure(database: Database, sites: int) -> None:
    fill(database, sites)
    gazetteer.search_units(database, "Japan")  # builds the index of names, as the first start ever does
    for number in range(VISITS):
        zone = zones.build_zone(database, {"region": [*EIGHT_PREFECTURES, f"JP-4{number}"]})
        incidents.create(database, f"ban {number}", incidents.Plan((incidents.Measure("main", zone),)))
    with running("geocordon", free_port(), "dashboard") as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET_CHROMIUM)
        time.sleep(WARM_UP_S)
        for number in range(VISITS):
            visit(browser, url, number)
    print(f"{f'{sites:,} sites; seconds':<28}{'median':>8}{'slowest':>9}{'goal':>6}")
    for what, times in seconds.items():
        print(f"{what:<28}{statistics.median(times):>8.2f}{max(times):>9.2f}{GOALS.get(what, ''):>6}")


if __name__ == "__main__":
    with scratch_database() as scratch:
        measure(scratch, int(sys.argv[1]) if sys.argv[1:] else 100_000)
