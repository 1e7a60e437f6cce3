"""Sign-in against a stand-in provider, which can be told what to say of people."""

import json
import re
import socket

import httpx
import pytest
from browsing import free_port, running
from playwright.sync_api import expect

from geocordon.gis import audit, incidents, zones
from geocordon.gis.registers import import_register, search_sites

SETTINGS = """
[sign_in]
url = "http://127.0.0.1:{port}"
provider = "{provider}/.well-known/openid-configuration"
client_id = "geocordon"
client_secret = "secret"
viewers = ["viewer@example.org", "sub:Viewer 2", "{long}"]
analysts = ["Analyst@example.org"]
approvers = ["approver@example.org", "unverified@example.org", "oid:00-11"]
names = {{"oid:00-11" = "The director"}}
"""
LONG_ADDRESS = "director.of.imported.food.safety@regional-office.example.org"
PEOPLE = {
    **{
        name: {"email": f"{name}@example.org", "email_verified": True}
        for name in ("viewer", "analyst", "approver", "stranger")
    },
    "denied": {"email": "unverified@example.org", "email_verified": False},
    "unsaid": {"email": "unverified@example.org"},
    "posing": {"email": "oid:00-11", "email_verified": True},
    "entra": {"email": "analyst@example.org", "oid": "00-11"},
    "Viewer 2": {},
    "director": {"email": LONG_ADDRESS, "email_verified": True},
}
# oidc-provider-mock 0.4 reads two properties of a request that Authlib 1.10 has moved to its payload.
PROVIDER = """
from operator import attrgetter
from authlib.oauth2 import OAuth2Request
from oidc_provider_mock.__main__ import run
for name in "redirect_uri", "data":
    setattr(OAuth2Request, name, property(attrgetter(f"payload.{name}")))
run()
"""
# The command, with sessions that go by a clock that is ahead by the hours in a file.
COMMAND = """
import pathlib, time, types
from geocordon.cli.main import main
from geocordon.dashboards import sessions
sessions.time = types.SimpleNamespace(time=lambda: time.time() + 3600 * float(pathlib.Path({!r}).read_text()))
main()
"""


@pytest.fixture(scope="module")
def clock(tmp_path_factory):
    return tmp_path_factory.mktemp("clock") / "hours ahead"


@pytest.fixture(scope="module")
def servers(module_database, write_register, clock):
    import_register(module_database, write_register())
    port, settings = free_port(), clock.with_name("dashboard.toml")
    people = [f"--user-claims={json.dumps({'sub': sub, **claims})}" for sub, claims in PEOPLE.items()]
    with running("python", free_port(), "-c", PROVIDER, *people) as provider:
        settings.write_text(SETTINGS.format(port=port, provider=provider, long=LONG_ADDRESS))
        with running(
            "python", port, "-c", COMMAND.format(str(clock)), "dashboard", "--settings", settings
        ) as url:
            yield url, provider


@pytest.fixture
def arrive(servers, visit, clock):
    url, provider = servers
    clock.write_text("0")

    def arrive(path=""):
        person = visit(url, [provider])
        # The provider's own form asks a CDN for its style sheet.
        person.context.route("**/pico*.css", lambda route: route.fulfill(body=""))
        person.page.goto(f"{url}/{path}")
        at_the_gate(person, "Sign in to geocordon")
        return person

    return arrive


@pytest.fixture
def sign_in(arrive):
    def enter(subject, path=""):
        person = arrive(path)
        tell_the_provider(person, subject)
        person.button("Sign out").wait_for()
        return person.settle()

    return enter


def tell_the_provider(person, subject):
    person.page.locator(".gate a").click()
    person.page.locator("input[name=sub]").first.fill(subject)
    person.page.keyboard.press("Enter")


def at_the_gate(person, words):
    expect(person.page.locator(".gate")).to_contain_text(words)
    expect(person.page.get_by_test_id("stApp")).to_have_count(0)


@pytest.mark.parametrize(
    ("subject", "cause"),
    [
        ("stranger", "not listed.* stranger@example.org or sub:stranger"),
        ("denied", "does not say that this e-mail address is verified"),
        ("unsaid", "does not say that this e-mail address is verified.* sub:unsaid"),
        ("posing", "not listed"),
    ],
)
def test_someone_who_is_not_listed_is_told_why_and_gets_nothing(arrive, subject, cause):
    stranger = arrive()
    tell_the_provider(stranger, subject)
    at_the_gate(stranger, re.compile(f"has no access.*{cause}"))
    stranger.page.goto(f"{stranger.url}/register")
    at_the_gate(stranger, "Sign in to geocordon")


@pytest.mark.parametrize(
    ("subject", "shown"), [("entra", "The director approver"), ("Viewer 2", "sub:Viewer 2 viewer")]
)
def test_people_are_listed_by_their_ids_and_named_by_the_settings(sign_in, subject, shown):
    expect(sign_in(subject).page.locator(".who")).to_have_text(shown)


def test_sign_out_is_in_view_on_any_screen_and_covers_no_link(sign_in):
    page = sign_in("director").page
    for width in 1280, 1200, 800, 360:
        page.set_viewport_size({"width": width, "height": 700})
        expect(page.get_by_text("Sign out")).to_be_in_viewport(ratio=1)
        for link in page.get_by_test_id("stHeader").get_by_role("link").locator("visible=true").all():
            link.click(trial=True)


def test_a_failed_sign_in_says_why(arrive):
    person = arrive()
    person.page.locator(".gate a").click()
    person.press(re.compile("^Deny"))
    at_the_gate(person, re.compile("The sign-in failed.*access_denied"))
    person.page.goto(f"{person.url}/oauth2callback?code=old&state=old")
    at_the_gate(person, "It took too long")


def test_a_provider_that_is_down_is_named_as_the_cause(module_database, start_dashboard, tmp_path):
    port, settings = free_port(), tmp_path / "dashboard.toml"
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.write_text(
            SETTINGS.format(
                port=port, provider=f"http://127.0.0.1:{deaf.getsockname()[1]}", long=LONG_ADDRESS
            )
        )
        with start_dashboard("--settings", settings, port=port) as url:
            answer = httpx.get(f"{url}/sign-in", trust_env=False, timeout=60)
    assert "The provider gave no usable answer (ConnectError" in answer.text


def test_signing_out_ends_the_session_in_every_tab_and_for_the_old_cookie(module_database, sign_in):
    measure = incidents.Measure("main", zones.region(module_database, "JP-07"))
    incidents.create(module_database, "Spill", incidents.Plan((measure,)))
    first = sign_in("approver")
    second, asleep = first.new_tab().open("register"), first.new_tab()
    asleep.page.route("**/session", lambda route: route.abort())  # so that it does not notice
    with asleep.page.expect_websocket() as connection:
        asleep.open("?incident=Spill")
    asleep.press("Approve the list")
    asleep.button("Approve").wait_for()
    cookies = {cookie["name"]: cookie["value"] for cookie in first.context.cookies()}
    assert httpx.get(first.url, cookies=cookies, trust_env=False).status_code == 200

    first.press("Sign out")
    at_the_gate(second, "Sign in to geocordon")
    assert httpx.get(first.url, cookies=cookies, trust_env=False).status_code == 403
    with connection.value.expect_event("close"):
        asleep.press("Approve")
    assert not any("approve" in entry.action for entry in audit.entries(module_database, limit=1))


def test_a_session_lapses_and_its_unsaved_work_goes_on_after_signing_in_again(sign_in, clock):
    analyst = sign_in("analyst")
    analyst.add_region("JP-07", "Fukushima")
    clock.write_text("11.5")
    analyst.add_region("JP-04", "Miyagi")
    clock.write_text("12.1")
    expect(analyst.page.locator("dialog.cover")).to_be_visible()
    again = analyst.new_tab()
    again.page.goto(analyst.url)
    at_the_gate(again, "Sign in to geocordon")
    tell_the_provider(again, "analyst")
    expect(analyst.page.locator("dialog.cover")).to_be_hidden()
    analyst.add_region("JP-03", "Iwate")
    analyst.sees_counts(3, 1, 8)


def test_a_viewer_may_look_but_not_save(sign_in):
    viewer = sign_in("viewer")
    viewer.add_region("JP-07", "Fukushima")
    viewer.sees_counts(1, 1, 10)
    expect(viewer.button("Save")).to_have_count(0)
    viewer.go("Register")
    viewer.sees("Analysts import registers")


def test_an_analyst_drafts_and_a_second_person_approves(module_database, sign_in):
    analyst = sign_in("analyst")
    analyst.add_region("JP-07", "Fukushima")
    analyst.type("Name of the incident", "Leak")
    analyst.press("Save")
    analyst.sees("Draft")
    expect(analyst.button("Approve the list").or_(analyst.button("Issue the list"))).to_have_count(0)

    approver = sign_in("approver", "?incident=Leak")
    expect(approver.page.locator("h1")).to_have_text("Leak")
    approver.press("Approve the list")
    approver.press("Approve")
    approver.sees("approved by approver@example.org")
    analyst.page.reload()
    analyst.press("Issue the list")
    analyst.press("Issue version 1")
    analyst.sees("In force, version 1")
    [version] = incidents.versions(module_database, "Leak")
    assert (version.issued_by, version.approved_by) == ("analyst@example.org", "approver@example.org")

    approver.add_region("JP-04", "Miyagi")
    approver.press("Approve the list")
    approver.press("Approve")
    approver.sees("a second person must approve it")


def test_an_approver_who_moves_a_firm_off_the_list_is_no_second_person(module_database, sign_in):
    analyst = sign_in("analyst")
    analyst.click_region("Japan")
    analyst.click_region("Ibaraki")
    analyst.sees_counts(1, 1, 10)
    analyst.type("Name of the incident", "Moved")
    analyst.press("Save")
    analyst.sees("Draft")
    approver = sign_in("approver", "?incident=Moved")
    approver.press("Approve the list")
    approver.press("Approve")
    approver.sees("approved by approver@example.org")

    [site] = search_sites(module_database, "Plum Garden")
    approver.open(f"review?site={site.key}")
    approver.field("Somewhere else").fill("JP-27")
    approver.press(re.compile("^Osaka"))
    approver.field("How do you know?").fill("A call")
    approver.press("Place it in Osaka, Japan")
    approver.sees("is placed at Osaka")

    analyst.open("?incident=Moved").sees("approval lapsed")
    expect(analyst.button("Issue the list")).to_have_count(0)
    approver.open("?incident=Moved").press("Approve the list")
    approver.press("Approve")
    approver.sees("approver@example.org altered this list")
    analyst.go("Incidents")
    known = sorted(incidents.list_incidents(module_database), key=lambda each: (not each.version, each.name))
    analyst.click_row([each.name for each in known].index("Moved"))
    expect(analyst.page.locator("h2.section:visible").first).to_have_text("Moved")
    analyst.press("Audit trail")
    analyst.sees("Review unit, by approver@example.org")
