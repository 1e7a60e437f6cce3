"""Sign-in against a local OpenID Connect provider."""

import pytest
from browsing import free_port, running
from playwright.sync_api import expect

from geocordon.gis import incidents
from geocordon.gis.registers import import_register

SETTINGS = """
[sign_in]
url = "http://127.0.0.1:{port}"
provider = "{provider}/.well-known/openid-configuration"
client_id = "geocordon"
client_secret = "secret"
viewers = ["viewer@example.org"]
analysts = ["Analyst@example.org"]
approvers = ["approver@example.org", "unverified@example.org"]
"""
UNVERIFIED = '{"sub": "impostor", "email": "unverified@example.org", "email_verified": false}'


@pytest.fixture(scope="module")
def servers(module_database, write_register, start_dashboard, tmp_path_factory):
    import_register(module_database, write_register())
    port, settings = free_port(), tmp_path_factory.mktemp("settings") / "dashboard.toml"
    with running("oidc-provider-mock", free_port(), "--user-claims", UNVERIFIED) as provider:
        settings.write_text(SETTINGS.format(port=port, provider=provider))
        with start_dashboard("--settings", settings, port=port) as url:
            yield url, provider


@pytest.fixture
def sign_in(servers, visit):
    url, provider = servers

    def enter(subject, path=""):
        person = visit(url, [provider]).open(path)
        person.sees("Sign in to geocordon")
        expect(person.page.locator(".map, .figures")).to_have_count(0)
        # The provider's own form asks a CDN for its style sheet.
        person.context.route("**/pico*.css", lambda route: route.fulfill(body=""))
        person.press("Sign in")
        person.page.locator("input[name=sub]").first.fill(subject)
        person.page.keyboard.press("Enter")
        person.button("Sign out").wait_for()
        return person.settle()

    return enter


@pytest.mark.parametrize("subject", ["stranger@example.org", "impostor"])
def test_someone_who_is_not_listed_gets_nothing(sign_in, subject):
    stranger = sign_in(subject).open("register")
    stranger.sees("has no access")
    expect(stranger.page.locator(".map, .heading, [data-testid=stDataFrame]")).to_have_count(0)


def test_a_viewer_may_look_but_not_save(sign_in):
    viewer = sign_in("viewer@example.org")
    viewer.add_region("JP-07", "Fukushima")
    viewer.sees_counts(1, 1, 10)
    expect(viewer.button("Save")).to_have_count(0)
    viewer.go("Register")
    viewer.sees("Analysts import registers")


def test_an_analyst_drafts_and_a_second_person_approves(module_database, sign_in):
    analyst = sign_in("analyst@example.org")
    analyst.add_region("JP-07", "Fukushima")
    analyst.type("Name of the incident", "Leak")
    analyst.press("Save")
    analyst.sees("Draft")
    expect(analyst.button("Approve the list").or_(analyst.button("Issue the list"))).to_have_count(0)

    approver = sign_in("approver@example.org", "?incident=Leak")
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
