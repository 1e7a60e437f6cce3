"""`geocordon serve`, as its own process."""

import pytest
from firms import IWAKI, OTARU, Firms, firm
from serving import serving

from geocordon.gis.matching import COLUMNS, past_checks


@pytest.fixture(scope="module")
def client(module_database, tmp_path_factory):
    Firms(module_database, tmp_path_factory.mktemp("firms")).load(firm("007", IWAKI), firm("8", OTARU))
    with serving() as client:
        yield client


def test_a_version_counts_as_soon_as_it_is_issued_and_checks_are_recorded(
    client, module_database, run_command
):
    def answer():
        [found] = client.post("/v1/match", json=[{"id": "007", "name": None, "reference": "B/L 1"}]).json()
        assert tuple(found) == COLUMNS
        return found["action"], found["version"]

    run_command("incident", "create", "spill", "--region", "JP-07")
    assert answer() == ("", None)
    run_command("incident", "issue", "spill")
    assert answer() == ("ban", 1)
    assert client.get("/v1/health").json() == {"status": "ok", "versions": {"spill": 1}}
    feed = client.get("/v1/feed").json()
    assert [(row["id"], row["action"]) for row in feed["rows"]] == [("007", "ban")]
    run_command("incident", "lift", "spill")
    changes = client.get("/v1/feed", params={"since": feed["feed"]}).json()
    assert [(row["id"], row["change"]) for row in changes["rows"]] == [("007", "removed")]
    assert client.get("/v1/feed?since=yesterday").status_code == 422
    assert "/v1/feed" in client.get("/openapi.json").json()["paths"]
    assert answer() == ("", None)
    recorded = [each for each in past_checks(module_database) if each.reference == "B/L 1"]
    assert [(each.checked_by, each.action) for each in recorded] == [
        ("service", action) for action in ("", "ban", "")
    ]


@pytest.mark.parametrize("path", ["match", "verify", "feed", "health"])
@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Bearer é".encode()])
def test_nothing_is_answered_without_the_token(client, path, header):
    method = "POST" if path in ("match", "verify") else "GET"
    assert (
        client.request(method, f"/v1/{path}", json=[], headers={"Authorization": header}).status_code == 401
    )


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ('[{"id": "8", "hsCode": "03"}]', 422, "body.0.hsCode"),
        ('{"id": "8"}', 422, "list"),
        ('[{"id": "8"', 422, "JSON"),
        ('[{"name": "\\ud800"}]', 422, "body.0.name"),
        (f'[{{"name": "{"x" * 2001}"}}]', 422, "at most 2000"),
        (f"[{','.join(['{}'] * 10_001)}]", 422, "at most 10000"),
        (" " * 10_000_001, 413, "Too Large"),
        ("[]", 200, "[]"),
        ('[{"id": 8, "name": "\\u0000"}]', 200, '"match_id":"8"'),
        ('[{"id": "8", "date": "yesterday"}]', 200, '"action":"hold"'),
    ],
    ids=range(10),
)
def test_odd_requests_get_an_answer_that_names_the_cause(client, body, status, cause):
    response = client.post("/v1/match", content=body, headers={"Content-Type": "application/json"})
    assert (response.status_code, cause in response.text) == (status, True), response.text


def test_addresses_are_verified(client):
    found = client.post(
        "/v1/verify", json=[{"address": IWAKI}, {"address": "Otaru", "country": "Japan"}]
    ).json()
    assert [each["level1_code"] for each in found] == ["JP-07", "JP-01"]


def test_a_busy_port_is_refused(client, run_command):
    assert "try another --port" in run_command("serve", "--port", client.base_url.port).stderr


def test_the_rate_is_limited_and_the_token_lasts_until_it_is_replaced(client):
    with serving("--rate", "30") as slow:
        assert slow.headers["Authorization"] == client.headers["Authorization"]
        responses = [slow.post("/v1/verify", json=[{"address": ""}] * 30) for _ in range(2)]
        assert [each.status_code for each in responses] == [200, 429]
        assert 0 < int(responses[1].headers["Retry-After"]) <= 60
    with serving("--new-token") as renewed:
        assert renewed.get("/v1/health", headers=client.headers).status_code == 401
