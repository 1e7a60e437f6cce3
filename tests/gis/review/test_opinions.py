"""The geocoders here are stand-ins on loopback, which answer in each service's documented form."""

import json
import threading
import time
from collections import Counter
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import unquote_plus

import pytest
from firms import IN_IWAKI, IN_OTARU, IWAKI, firm
from geopy.distance import great_circle

from geocordon.gis.errors import GeocordonError
from geocordon.gis.review import SERVICES, history, propose_pins, recent_decisions, second_opinion
from geocordon.gis.zones import region


def google(lat, lon, kind="ROOFTOP", **more):
    geometry = {"location": {"lat": lat, "lng": lon}, "location_type": kind}
    return {"status": "OK", "results": [{"formatted_address": "Here", "geometry": geometry, **more}]}


def nominatim(lat, lon, tag="place=house", number="3-1", osm_type="node", half=0.00005):
    box = [str(edge) for edge in (lat - half, lat + half, lon - half, lon + half)]
    found = dict(zip(("class", "type"), tag.split("="), strict=True)) | {"osm_type": osm_type}
    address = {"road": "Tatsumi"} | ({"house_number": number} if number else {})
    return [
        {
            "lat": str(lat),
            "lon": str(lon),
            "display_name": "Here",
            "boundingbox": box,
            "address": address,
            **found,
        }
    ]


def photon(lat, lon, **changes):
    properties = {"name": "Here", "type": "house", "housenumber": "3-1", "street": "Tatsumi"} | changes
    found = {name: value for name, value in properties.items() if value}
    return {"features": [{"geometry": {"coordinates": [lon, lat]}, "properties": found}]}


NO_HOUSES = {
    google: [
        {"kind": "GEOMETRIC_CENTER", "types": ["route"]},
        {"kind": "RANGE_INTERPOLATED"},
        {"kind": "APPROXIMATE"},
        {"partial_match": True},
    ],
    nominatim: [
        {"tag": "highway=primary", "number": "", "osm_type": "way", "half": 0.001},  # one stretch of a road
        {"tag": "highway=bus_stop", "number": ""},
        {"tag": "place=hamlet", "number": ""},
        {"osm_type": "way"},  # interpolated
        {"number": "88"},
        {"tag": "landuse=industrial", "half": 0.03},
    ],
    photon: [
        {"type": "street", "housenumber": ""},
        {"osm_key": "highway", "osm_value": "bus_stop", "housenumber": ""},
        {"housenumber": "88"},
        {"street": "Onahama"},
        {"extent": [140.85, 37.08, 140.91, 37.02]},
    ],
}
NOTHING = {google: {"status": "ZERO_RESULTS", "results": []}, nominatim: [], photon: {"features": []}}
NOMINATIM = SERVICES["nominatim"]


@pytest.fixture
def stand_in(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append((time.monotonic(), unquote_plus(self.path)))
            answer = server.answers.pop(0)
            self.send_response(answer if isinstance(answer, int) else 200)
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

    for name, service in SERVICES.items():
        monkeypatch.setitem(SERVICES, name, service._replace(seconds_between=0))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("GEOCORDON_GOOGLE_KEY", "made-up-key")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def keys(firms):
    rows = [firm(str(n), f"Gate {n}, {IWAKI}", "Secret Recipe") for n in range(1, 7)]
    rows += [firm("7", "Pier 3-1"), firm("8", f"P.O. Box 4, {IWAKI}")]
    firms.load(*rows)
    return [firms.site(row["id"]).key for row in rows]


@pytest.mark.parametrize("form", [google, nominatim, photon])
def test_a_pin_is_proposed_only_for_a_house_that_the_address_allows(database, keys, stand_in, form):
    anywhere = photon(*IN_OTARU, street="") if form is photon else form(*IN_OTARU)
    stand_in.answers = [form(*IN_IWAKI), form(*IN_OTARU), NOTHING[form], anywhere]
    opinions = list(second_opinion(database, keys[:3] + keys[6:], form.__name__, url=stand_in.url))
    assert [(opinion.outcome, opinion.pin and opinion.pin[:2]) for opinion in opinions] == [
        ("agrees", IN_IWAKI),
        ("contradicts", None),
        ("no match", None),
        ("country only", IN_OTARU),
        ("not a plant", None),
    ]
    assert history(database, keys[0]) == []
    assert not any("Secret" in path for _, path in stand_in.requests)
    assert ("addressdetails=1" in stand_in.requests[0][1]) == (form is nominatim)


@pytest.mark.parametrize("form", [google, nominatim, photon])
def test_a_road_an_area_or_another_house_gives_no_pin(database, keys, stand_in, form):
    stand_in.answers = [form(*IN_IWAKI, **fields) for fields in NO_HOUSES[form]]
    opinions = second_opinion(database, keys[: len(NO_HOUSES[form])], form.__name__, url=stand_in.url)
    assert [opinion[1:3] for opinion in opinions] == [("partial", None)] * len(NO_HOUSES[form])


def test_two_houses_that_both_fit_give_no_pin(database, keys, stand_in):
    stand_in.answers = [nominatim(*IN_IWAKI) + nominatim(*other) for other in ((37.0, 140.8), IN_OTARU)]
    opinions = second_opinion(database, keys[:2], "nominatim", url=stand_in.url)
    assert [opinion.outcome for opinion in opinions] == ["ambiguous", "agrees"]


def test_googles_pin_in_china_allows_for_the_shift_of_its_maps(firms, database, stand_in):
    firms.load(firm("A", "18 Fuzhou Road, Huangpu, Shanghai", country="China"))
    stand_in.answers = [google(31.228458, 121.478223)]
    [opinion] = second_opinion(database, [firms.site("A").key], "google", url=stand_in.url)
    assert great_circle(opinion.pin[:2], (31.2304, 121.4737)).km < opinion.pin.radius_km


def test_a_zones_undetermined_sites_are_geocoded_accepted_and_undone_in_bulk(
    firms, keys, stand_in, cli, tmp_path
):
    sheet, circle = tmp_path / "pins.xlsx", "37.05,140.88,3"
    command = (
        "review",
        "geocode",
        "--circle",
        circle,
        "--service",
        "photon",
        "--url",
        stand_in.url,
        "--output",
        sheet,
    )
    stand_in.answers = [photon(*IN_IWAKI), photon(37.0, 140.8), 500]
    assert "gave no answer" in cli(*command).stderr
    stand_in.answers = [photon(*IN_IWAKI, type="street")] * 4 + [photon(*IN_OTARU, street="")]
    assert "Wrote 2 proposed pins" in cli(*command).stdout  # going on from where it stopped
    assert set(firms.verdicts(circle=circle).values()) == {"undetermined"}

    assert "Recorded 2 decisions" in cli("review", "import", sheet).stdout
    assert Counter(firms.verdicts(circle=circle).values()) == {"inside": 1, "outside": 1, "undetermined": 6}
    cli("review", "undo", recent_decisions(firms.database)[0].key, "--whole-sheet")
    assert set(firms.verdicts(circle=circle).values()) == {"undetermined"}


def test_bulk_geocoding_is_refused_for_the_public_service(database, keys, stand_in, tmp_path):
    SERVICES["photon"] = SERVICES["photon"]._replace(host="127.0.0.1")  # the stand-in plays the public one
    with pytest.raises(GeocordonError, match="your own Nominatim or Photon"):
        propose_pins(
            database, tmp_path / "pins.csv", region(database, "JP-07"), service="photon", url=stand_in.url
        )
    assert stand_in.requests == []


def test_nominatim_is_asked_once_a_second_and_only_once_for_an_address(database, keys, stand_in, cli):
    SERVICES["nominatim"] = NOMINATIM
    stand_in.answers = [nominatim(*IN_IWAKI), []]
    for _ in range(2):
        shown = cli("review", "opinion", *keys[:2], "--service", "nominatim", "--url", stand_in.url).stdout
        assert "--pin 37.05000,140.88000" in shown
        assert "OpenStreetMap" in shown
    (first, _), (second, _) = stand_in.requests
    assert second - first >= 1


def test_googles_answers_are_not_kept(database, keys, stand_in):
    stand_in.answers = [google(*IN_IWAKI), NOTHING[google]]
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
