"""The geocoders here are stand-ins on loopback, which answer in each service's documented form."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import unquote_plus

import pytest
from firms import IN_IWAKI, IN_OTARU, IWAKI, NOWHERE, firm

from geocordon.gis.errors import GeocordonError
from geocordon.gis.review import SERVICES, history, second_opinion


def google(lat, lon, is_partial):
    geometry = {"location": {"lat": lat, "lng": lon}, "location_type": "ROOFTOP"}
    return {
        "status": "OK",
        "results": [{"formatted_address": "Here", "geometry": geometry, "partial_match": is_partial}],
    }


def nominatim(lat, lon, is_partial):
    half = 0.16 if is_partial else 0.0001
    box = [str(edge) for edge in (lat - half, lat + half, lon - half, lon + half)]
    return [{"lat": str(lat), "lon": str(lon), "display_name": "Here", "boundingbox": box}]


def photon(lat, lon, is_partial):
    properties = {"name": "Here", "type": "city" if is_partial else "house"}
    return {"features": [{"geometry": {"coordinates": [lon, lat]}, "properties": properties}]}


NOTHING = {google: {"status": "ZERO_RESULTS", "results": []}, nominatim: [], photon: {"features": []}}


@pytest.fixture
def stand_in(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append((time.monotonic(), unquote_plus(self.path)))
            answer = server.answers.pop(0)
            self.send_response(answer if isinstance(answer, int) else 200)
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("GEOCORDON_GOOGLE_KEY", "made-up-key")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def keys(firms):
    rows = [firm(str(n), f"Gate {n}, {IWAKI}", "Secret Recipe") for n in range(1, 5)] + [firm("5", NOWHERE)]
    firms.load(*rows)
    return [firms.site(row["id"]).key for row in rows]


@pytest.mark.parametrize("form", [google, nominatim, photon])
def test_a_pin_is_proposed_only_for_a_full_match_that_the_address_allows(
    database, keys, stand_in, monkeypatch, form
):
    name = form.__name__
    monkeypatch.setitem(SERVICES, name, SERVICES[name]._replace(seconds_between=0))
    stand_in.answers = [form(*IN_IWAKI, False), form(*IN_OTARU, False), form(*IN_IWAKI, True), NOTHING[form]]
    stand_in.answers.append(form(*IN_OTARU, False))
    opinions = list(second_opinion(database, keys, name, url=stand_in.url))
    assert [(opinion.outcome, opinion.pin and opinion.pin[:2]) for opinion in opinions] == [
        ("agrees", IN_IWAKI),
        ("contradicts", None),
        ("partial", None),
        ("no match", None),
        ("country only", IN_OTARU),
    ]
    assert history(database, keys[0]) == []
    assert not any("Secret" in path for _, path in stand_in.requests)


def test_nominatim_is_asked_once_a_second_and_only_once_for_an_address(database, keys, stand_in, cli):
    stand_in.answers = [nominatim(*IN_IWAKI, False), []]
    for _ in range(2):
        shown = cli("review", "opinion", *keys[:2], "--service", "nominatim", "--url", stand_in.url).stdout
        assert "--pin 37.05000,140.88000" in shown
        assert "OpenStreetMap" in shown
    (first, _), (second, _) = stand_in.requests
    assert second - first >= 1


def test_googles_answers_are_not_kept(database, keys, stand_in):
    stand_in.answers = [google(*IN_IWAKI, False), NOTHING[google]]
    opinions = second_opinion(database, keys[:1] * 2, "google", url=stand_in.url)
    assert [opinion.outcome for opinion in opinions] == ["agrees", "no match"]


@pytest.mark.parametrize(
    ("answer", "cause"), [({"status": "OVER_QUERY_LIMIT"}, "quota"), (429, "quota"), (500, "no answer")]
)
def test_a_refusal_is_not_taken_for_no_match_and_ends_the_run(database, keys, stand_in, answer, cause):
    stand_in.answers = [answer]
    with pytest.raises(GeocordonError, match=cause) as refusal:
        list(second_opinion(database, keys, "google", url=stand_in.url))
    assert len(stand_in.requests) == 1
    assert "made-up-key" not in str(refusal.value)
