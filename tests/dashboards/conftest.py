import csv
import os
import shutil
from contextlib import contextmanager

import pytest
from browsing import QUIET_CHROMIUM, Visitor, free_port, running
from playwright.sync_api import sync_playwright

FIRMS = [
    ("001", "Apple Bay Scallops", "2-4-1 Honcho, Aomori-shi, Aomori 030-0802", "Scallops"),
    ("002", "North Ria Kelp", "3-1 Uchimaru, Morioka-shi, Iwate 020-0023", "Seaweed"),
    ("003", "Pine Isle Oysters", "1-7 Chuo, Ishinomaki-shi, Miyagi", "Oysters"),
    ("004", "Black Current Canning", "5-2 Onahama, Iwaki-shi, Fukushima", "Canned fish"),
    ("005", "Plum Garden Natto", "1-4-1 Chuo, Mito-shi, Ibaraki", "Natto"),
    ("006", "Red Berry Jams", "1-1-5 Asahi, Utsunomiya-shi, Tochigi", "Jam"),
    ("007", "Dry Wind Noodles", "2-12-1 Otemachi, Maebashi-shi, Gunma", "Noodles"),
    ("008", "Cape Light Sardines", "1-1 Wakamiya-cho, Choshi-shi, Chiba", "Sardines"),
    ("009", "Snow Field Rice", "1-2-3 Otedori, Nagaoka-shi, Niigata", "Rice"),
    ("010", "White Birch Dairy", "2-1 Nishi 5-jo, Obihiro-shi, Hokkaido", "Cheese"),
    ("011", "Volcano View Bonito", "11-1 Yamashita-cho, Kagoshima-shi, Kagoshima", "Dried fish"),
    ("012", "Nowhere Foods", "Factory No. 2", "Sauces"),
]


@pytest.fixture(scope="session")
def write_register(tmp_path_factory):
    """Writes twelve firms in Japan: one in each of the eight prefectures, three elsewhere, one unplaced."""

    def write(*more):
        path = tmp_path_factory.mktemp("register") / "makers.csv"
        with path.open("w", newline="", encoding="utf-8") as file:
            rows = [(*firm, "Japan") for firm in [*FIRMS, *more]]
            csv.writer(file).writerows([("id", "name", "address", "products", "country"), *rows])
        return path

    return write


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        give_up = pytest.fail if os.environ.get("GEOCORDON_REQUIRE_BROWSER") == "1" else pytest.skip
        give_up("Chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET_CHROMIUM)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def start_dashboard():
    """Starts the command on whichever database is open."""

    @contextmanager
    def start(*options, port=None):
        with running("geocordon", port or free_port(), "dashboard", *options) as url:
            yield url

    return start


@pytest.fixture
def visit(browser, tmp_path):
    """Opens browser windows, and fails the test if one made an outside request or ran a stray script."""
    visitors = []

    def open_window(url, allowed=(), **options):
        visitors.append(Visitor(browser, url, allowed, **options))
        return visitors[-1]

    yield open_window
    for number, visitor in enumerate(visitors):
        visitor.page.screenshot(path=tmp_path / f"window {number}.png")  # for whoever looks into a failure
        visitor.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []
