import http.server
import io
import math
import re
import socket
import subprocess
import sys
import threading
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
from browsing import TOKEN, free_port, wait_for
from PIL import Image
from playwright.sync_api import expect
from starlette.responses import PlainTextResponse
from websockets import InvalidStatus
from websockets.sync.client import connect

from geocordon.dashboards.entrance import TokenEntrance
from geocordon.dashboards.guard import Guard
from geocordon.dashboards.sessions import Sessions
from geocordon.dashboards.settings import Settings

GREEN = (40, 200, 40)
PUBLIC = {
    "url": "https://cordon.example.org",
    "provider": "https://id.example.org/",
    "client_id": "a",
    "client_secret": "b",
}
SIGNED_IN = Settings(sign_in=PUBLIC)
SIGN_IN = "[sign_in]\n" + "".join(f'{name} = "{value}"\n' for name, value in PUBLIC.items())


@pytest.fixture(scope="module")
def tiles():
    """A tile server whose tiles are all green, and the paths that it was asked for."""
    tile = io.BytesIO()
    Image.new("RGB", (256, 256), GREEN).save(tile, "png")

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(200)
            self.send_header("Content-Type", "image/png")
            self.end_headers()
            self.wfile.write(tile.getvalue())

    asked = []
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


@pytest.fixture(scope="module")
def url(module_database, start_dashboard, tiles, tmp_path_factory):
    settings = tmp_path_factory.mktemp("settings") / "dashboard.toml"
    settings.write_text(
        f'[base_map]\ntiles = "{tiles[0]}/{{z}}/{{x}}/{{y}}.png"\nattribution = "<b>Our survey</b>"'
    )
    with start_dashboard("--settings", settings) as url:
        yield url


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server.getsockname()[1]


@pytest.mark.parametrize("path", ["/", "/assets/map.js", "/_stcore/health"])
def test_it_answers_only_to_loopback_names(url, path):
    def status(host):
        headers = {"Host": host, "Cookie": f"geocordon-{urlsplit(url).port}={TOKEN}"}
        return httpx.get(url + path, headers=headers, trust_env=False, timeout=60).status_code

    assert [status(host) for host in (urlsplit(url).netloc, "LOCALHOST:1", "[::1]:8501")] == [200] * 3
    assert [status(host) for host in ("rebound.example", "localhost.rebound.example", "")] == [403] * 3


def test_streamlits_api_for_programs_is_shut(url):
    answer = httpx.get(f"{url}/_stcore/agent/openapi.json", trust_env=False, timeout=60)
    assert (answer.status_code, "geocordon does not answer" in answer.text) == (403, True)


def test_a_base_map_is_fetched_from_where_the_settings_say(url, tiles, visit):
    official = visit(url, [tiles[0]]).open()
    expect(official.page.locator(".credits")).to_contain_text("<b>Our survey</b>")
    official.add_region("JP-07", "Fukushima")
    x, y = official.point_on("Fukushima")

    def numbers_of_the_tile_under_fukushima():
        for tile in official.page.locator(".map img.leaflet-tile-loaded").all():
            box = tile.bounding_box()
            if 0 <= x - box["x"] < box["width"] and 0 <= y - box["y"] < box["height"]:
                return [
                    int(number) for number in re.findall(r"\d+", urlsplit(tile.get_attribute("src")).path)
                ]
        return None

    expect(official.page.locator(".map img.leaflet-tile:not(.leaflet-tile-loaded)")).to_have_count(0)
    zoom, column, row = numbers_of_the_tile_under_fukushima()
    west, north = column / 2**zoom, row / 2**zoom
    across, down = (140.2 + 180) / 360, (1 - math.asinh(math.tan(math.radians(37.4))) / math.pi) / 2
    slack = 0.002  # the prefecture's own size, as a share of the world's width
    assert all(-slack < offset < 2**-zoom + slack for offset in (across - west, down - north))
    assert f"/{zoom}/{column}/{row}.png" in tiles[1]
    seen = Image.open(io.BytesIO(official.page.locator(".map.large").screenshot())).convert("RGB")
    greens = sum(count for count, (r, g, b) in seen.getcolors(2**24) if g > max(r, b) + 40)
    assert greens > seen.width * seen.height / 2


def test_only_the_printed_link_lets_a_browser_in(module_database, visit):
    program, port = Path(sys.executable).with_name("geocordon"), free_port()
    with subprocess.Popen([program, "dashboard", "--port", str(port)], stdout=subprocess.PIPE) as process:
        try:
            link = re.search(r"http\S+", process.stdout.readline().decode())[0]
            url, token = link.split("/?token=")
            wait_for(process, port)
            neighbour, official = visit(url), visit(url)
            for path in "", "?token=", f"?token={token[:-1]}", "assets/map.js", "media/list.csv":
                assert neighbour.page.goto(f"{url}/{path}").status == 403
            expect(neighbour.page.locator(".gate")).to_contain_text(
                "Open the link that the dashboard printed"
            )
            with pytest.raises(InvalidStatus, match="403"):
                connect(f"ws://127.0.0.1:{port}/_stcore/stream", proxy=None)
            official.open(f"?token={token}")
            assert token not in official.page.url
            official.new_tab().open("verify").sees("Address")
        finally:
            process.kill()


def test_a_weak_token_is_refused(module_database, run_command, monkeypatch):
    monkeypatch.setenv("GEOCORDON_DASHBOARD_TOKEN", "1234")
    assert "16 or more letters" in run_command("dashboard", "--port", free_port()).stderr


@pytest.mark.parametrize(
    ("settings", "host", "origin", "status"),
    [
        (Settings(), "localhost:8501", "http://localhost:8501", 200),
        (Settings(), "localhost:8501", "http://localhost:9000", 403),
        (Settings(), "localhost:8501", "https://other.example", 403),
        (Settings(), "localhost:8501", "null", 403),
        (Settings(), "cordon.example.org", "https://cordon.example.org", 403),
        (SIGNED_IN, "cordon.example.org", "https://cordon.example.org", 200),
        (SIGNED_IN, "127.0.0.1:8501", "https://cordon.example.org", 200),
        (SIGNED_IN, "other.example", "https://other.example", 403),
    ],
)
def test_other_sites_never_reach_streamlit(settings, host, origin, status):
    async def send(message):
        sent.append(message)

    entrance, sent = TokenEntrance(sessions := Sessions(8501, False)), []
    given = {"host": host, "origin": origin, "cookie": f"{sessions.cookie}={entrance.token}"}
    headers = [(name.encode(), value.encode()) for name, value in given.items()]
    for kind in "http", "websocket":
        scope = {"type": kind, "path": "/", "query_string": b"", "headers": headers}
        with pytest.raises(StopIteration):  # nothing here waits, so one step runs it all
            Guard(PlainTextResponse("in"), settings, sessions, entrance)(scope, None, send).send(None)
    assert (sent[0]["status"], sent[-1]["type"] == "websocket.close") == (status, status == 403)


def test_it_refuses_to_listen_beyond_loopback_without_sign_in(module_database, run_command, taken_port):
    outcome = run_command("dashboard", "--host", "0.0.0.0", "--port", taken_port)
    assert (outcome.exit_code, "only with sign-in" in outcome.stderr) == (1, True)


def test_a_taken_port_gets_one_line(module_database, run_command, taken_port):
    outcome = run_command("dashboard", "--port", taken_port)
    assert (outcome.exit_code, outcome.stderr.count("\n"), "already in use" in outcome.stderr) == (1, 1, True)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("[signin]", "signin: there is no such setting"),
        ('[sign_in]\nurl = "https://cordon.example.org"', "sign_in provider: Field required"),
        (SIGN_IN + 'approvers = ["director"]', "not an e-mail address, sub:ID or oid:ID"),
        ("sign in", "is not TOML"),
    ],
)
def test_faulty_settings_stop_it_rather_than_leave_it_open(run_command, tmp_path, taken_port, text, fault):
    (tmp_path / "dashboard.toml").write_text(text)
    outcome = run_command("dashboard", "--settings", tmp_path / "dashboard.toml", "--port", taken_port)
    assert (outcome.exit_code, fault in outcome.stderr) == (1, True)
