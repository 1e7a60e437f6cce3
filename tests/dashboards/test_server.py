import http.server
import socket
import threading
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect
from starlette.responses import PlainTextResponse

from geocordon.dashboards.guard import Guard
from geocordon.dashboards.settings import Settings

PUBLIC = {"url": "https://cordon.example.org", "provider": "https://id.example.org/"}
SIGNED_IN = Settings(sign_in=PUBLIC | {"client_id": "a", "client_secret": "b"})


@pytest.fixture(scope="module")
def tiles():
    """A tile server that has no tiles, and the paths that it was asked for."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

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
        return httpx.get(url + path, headers={"Host": host}, trust_env=False, timeout=60).status_code

    assert [status(host) for host in (urlsplit(url).netloc, "LOCALHOST:1", "[::1]:8501")] == [200] * 3
    assert [status(host) for host in ("rebound.example", "localhost.rebound.example", "")] == [403] * 3


def test_streamlits_api_for_programs_is_shut(url):
    answer = httpx.get(f"{url}/_stcore/agent/openapi.json", trust_env=False, timeout=60)
    assert (answer.status_code, "geocordon does not answer" in answer.text) == (403, True)


def test_a_base_map_is_fetched_from_where_the_settings_say(url, tiles, visit):
    official = visit(url, [tiles[0]]).open()
    expect(official.page.locator(".credits")).to_contain_text("<b>Our survey</b>")
    official.page.wait_for_load_state("networkidle")
    assert tiles[1] and all(path.endswith(".png") for path in tiles[1])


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

    headers, sent = [(b"host", host.encode()), (b"origin", origin.encode())], []
    for kind in "http", "websocket":
        scope = {"type": kind, "path": "/", "headers": headers}
        with pytest.raises(StopIteration):  # nothing here waits, so one step runs it all
            Guard(PlainTextResponse("in"), settings)(scope, None, send).send(None)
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
        ("sign in", "is not TOML"),
    ],
)
def test_faulty_settings_stop_it_rather_than_leave_it_open(run_command, tmp_path, taken_port, text, fault):
    (tmp_path / "dashboard.toml").write_text(text)
    outcome = run_command("dashboard", "--settings", tmp_path / "dashboard.toml", "--port", taken_port)
    assert (outcome.exit_code, fault in outcome.stderr) == (1, True)
