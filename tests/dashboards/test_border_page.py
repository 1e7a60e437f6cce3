"""The Border page, a firm's past lists, and the service's own page."""

import csv
import io

import pytest
from playwright.sync_api import expect
from scene import day
from serving import serving

from geocordon.gis.matching import past_checks
from geocordon.gis.registers import import_register


@pytest.fixture(scope="module")
def url(module_database, write_register, start_dashboard, run_command):
    import_register(module_database, write_register())
    fish = "--product", "fishery products", "--from", day(-40), "--until", day(20), "--grounds", "Order 7"
    run_command("incident", "create", "spill", "--region", "JP-07", "--region", "JP-04", *fish)
    run_command("incident", "issue", "spill")
    run_command("incident", "create", "north", "--region", "JP-01", "--action", "test")
    with start_dashboard() as url:
        yield url


def test_a_line_is_checked_and_its_firm_shows_its_lists(url, visit):
    official = visit(url).open("border")
    official.type("Registered id", "004")
    official.sees("spill version 1, main: ban (Order 7)")
    official.sees("Lists that it has been on")
    official.type("HS code", "2203.00")
    expect(official.page.locator("h2.section").first).to_have_text("Pass")
    official.type("Registered id", "<b>9</b>")
    official.sees("No register has the id <b>9</b>")
    expect(official.page.locator("h2.section").first).to_have_text("Hold")
    official.press("Measures")
    for title in "In force today", "About to lapse", "Not issued, so no line is judged by them":
        official.sees(title)
    expect(official.page.locator("td", has_text="fishery products")).to_have_count(1)


def test_a_file_is_checked_once_for_each_press_and_found_again(
    url, visit, module_database, run_command, tmp_path
):
    def check(actions):
        official.press("Check 3 lines")
        official.sees(actions[1].capitalize() or "Pass")
        rows = csv.DictReader(io.StringIO(official.download("All the answers, as CSV").decode("utf-8-sig")))
        assert [row["action"] for row in rows] == actions

    (tmp_path / "day.csv").write_text("B/L,id\nA1,003\nA2,010\nA3,777\n")
    official = visit(url).open("border")
    official.press("Check a file")
    official.upload(tmp_path / "day.csv")
    check(["ban", "", "hold"])
    run_command("incident", "issue", "north")
    check(["ban", "test", "hold"])
    assert sum("day.csv" in each.reference for each in past_checks(module_database)) == 6
    official.press("Past checks")
    official.page.get_by_text("Only lines that passed").click()
    expect(official.page.locator("td", has_text="Test: north")).to_have_count(1)


def test_the_services_page_works_offline(url, visit):
    with serving() as client:
        engineer = visit(str(client.base_url))
        page = engineer.page
        page.goto(f"{client.base_url}/docs")
        page.get_by_role("button", name="Authorize").click()
        page.locator("#auth-bearer-value").fill(client.headers["Authorization"].split()[1])
        page.get_by_role("button", name="Apply credentials").click()
        page.get_by_role("button", name="Close").last.click()
        page.get_by_text("/v1/match").click()
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        expect(page.locator(".live-responses-table")).to_contain_text("No register has the id 00103")
