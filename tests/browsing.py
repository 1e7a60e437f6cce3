"""Runs the dashboard as its own process, and drives it in Chromium as a person would."""

import copy
import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import TimeoutError as Timeout
from playwright.sync_api import expect

PATIENCE_MS = 60_000  # how long a condition may take to come true on a busy machine
VERDICTS = ("inside", "undetermined", "outside")
TOKEN = secrets.token_hex(16)  # of every dashboard that `running` starts
QUIET_CHROMIUM = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]

expect.set_options(timeout=PATIENCE_MS)

# Finds the point where a shape is on top that is nearest to the middle of its box.
_POINT_ON = """shape => {
    const box = shape.getBoundingClientRect(), root = shape.getRootNode(), points = [];
    const step = Math.max(1, Math.floor(Math.min(box.width, box.height) / 40));
    const [midX, midY] = [box.x + box.width / 2, box.y + box.height / 2];
    for (let x = Math.ceil(box.left); x < box.right; x += step)
        for (let y = Math.ceil(box.top); y < box.bottom; y += step) points.push([x, y]);
    points.sort((a, b) => Math.hypot(a[0] - midX, a[1] - midY) - Math.hypot(b[0] - midX, b[1] - midY));
    const around = [[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1]];
    const isOnTop = (x, y) => root.elementFromPoint(x, y) === shape;
    return points.find(([x, y]) => around.every(([dx, dy]) => isOnTop(x + dx, y + dy)));
}"""

_HAS_COUNTS = """counts => counts.every(([verdict, count]) => {
    const tiles = [...(document.querySelector(".figures")?.querySelectorAll(`.${verdict} b`) ?? [])];
    const shown = tiles.map((tile) => Number(tile.textContent.replaceAll(",", "")));
    return shown.length && shown.reduce((sum, each) => sum + each) === count;
})"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def running(program, port, *arguments):
    """Yield the URL of one of this environment's programs, once it listens."""
    command = [Path(sys.executable).with_name(program), *map(str, [*arguments, "--port", port])]
    with subprocess.Popen(command, env=os.environ | {"GEOCORDON_DASHBOARD_TOKEN": TOKEN}) as process:
        try:
            wait_for(process, port)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()


def wait_for(process, port):
    while not _listens(port):
        assert process.poll() is None, f"{process.args[0]} stopped"
        time.sleep(0.1)


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Visitor:
    """One person's browser window. Whatever it tries to reach besides `allowed` is stopped and noted."""

    def __init__(self, browser, url, allowed=(), width=1366, height=900, **options):
        self.url, self.faults = url, []
        self._allowed = {urlsplit(each).netloc for each in (url, *allowed)}
        self.context = browser.new_context(viewport={"width": width, "height": height}, **options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.route(self._is_outside, self._stop)
        self.context.add_cookies([{"name": f"geocordon-{urlsplit(url).port}", "value": TOKEN, "url": url}])
        self._watch(self.context.new_page())

    def new_tab(self):
        """Return a second tab of the same browser."""
        tab = copy.copy(self)
        tab._watch(self.context.new_page())
        return tab

    def _watch(self, page):
        self.page = page
        self.page.on("pageerror", lambda error: self.faults.append(f"script error: {error}"))
        self.page.on("dialog", lambda dialog: (self.faults.append("a script ran"), dialog.dismiss()))
        self.page.on("websocket", lambda ws: self._is_outside(ws.url) and self.faults.append(ws.url))
        # A request that the page's own policy stops never reaches a route.
        self.page.on("console", lambda line: "Security Policy" in line.text and self.faults.append(line.text))

    def _is_outside(self, url):
        return urlsplit(url).scheme not in ("blob", "data") and urlsplit(url).netloc not in self._allowed

    def _stop(self, route):
        self.faults.append(f"outside request: {route.request.url}")
        route.abort()

    def open(self, path=""):
        self.page.goto(f"{self.url}/{path}")
        self.page.locator(".heading, .figures, .empty").first.wait_for()
        return self.settle()

    def go(self, title):
        self.page.get_by_test_id("stHeader").get_by_role("link").get_by_text(title, exact=True).click()
        expect(self.page).to_have_title(f"{title} · geocordon")
        self.settle()

    def settle(self):
        """Wait until the page has been drawn and its maps have no click unanswered."""
        expect(self.page.locator('.map[aria-busy="true"]')).to_have_count(0)
        expect(self.page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
        assert not self.page.get_by_text("Something went wrong").count()
        return self

    def button(self, label):
        named = self.page.get_by_text(label, exact=isinstance(label, str))
        return (
            self.page.locator("button:visible, [role=menuitem], [role=tab]")
            .filter(has=named)
            .or_(named.and_(self.page.locator("button:visible")))
            .first
        )

    def press(self, label):
        self.button(label).click()

    def field(self, label):
        return self.page.get_by_label(label, exact=True).and_(self.page.locator("input, textarea")).last

    def type(self, label, text):
        self.field(label).fill(str(text))
        self.field(label).press("Enter")

    def type_date(self, label, digits):
        date_input = self.page.get_by_test_id("stDateInput").filter(has_text=label).locator("visible=true")
        date_input.get_by_role("spinbutton").first.click()
        self.page.keyboard.type(digits)
        self.page.keyboard.press("Escape")

    def choose(self, label, option):
        self.pick(self.field(label), option)

    def pick(self, box, option):
        """Streamlit closes a box's choices when the page moves under it. A person then opens them again."""
        for _ in range(PATIENCE_MS // 5000):
            box.click()
            with suppress(Timeout):
                return self.page.get_by_role("option", name=option).first.click(timeout=5000)
        raise AssertionError(f"{option} is not offered")

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()
        self.settle()

    def sees_counts(self, *counts):
        """Of the verdicts. The undetermined are shown by tier, and added up here."""
        self.page.wait_for_function(_HAS_COUNTS, arg=list(zip(VERDICTS, counts, strict=True)))
        self.settle()

    def shape(self, name, size="large"):
        return self.page.locator(f'.map.{size} path[aria-label="{name}"]').last

    def point_on(self, name, size="large"):
        self.shape(name, size).wait_for()
        self.page.locator(f".map.{size}").scroll_into_view_if_needed()
        return self.shape(name, size).evaluate(_POINT_ON)

    def click_region(self, name, size="large"):
        self.page.mouse.click(*self.point_on(name, size))

    def add_region(self, text, offer):
        self.field("Zone").fill(text)
        self.page.locator(".st-key-found-regions button", has_text=offer).first.click()
        expect(self.field("Zone")).to_have_value("")
        self.settle()

    def click_row(self, number):
        """Click a row of the first table that is in view. Tables are drawn on a canvas."""
        table = self.page.get_by_test_id("stDataFrame").locator("visible=true").first
        table.click(position={"x": 90, "y": 32 * number + 50})

    def upload(self, path):
        self.page.locator("input[type=file]").last.set_input_files(path)

    def download(self, label):
        with self.page.expect_download() as download:
            self.press(label)
        return Path(download.value.path()).read_bytes()
