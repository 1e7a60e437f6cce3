import json
import re
from datetime import date

import pytest
from playwright.sync_api import expect

from geocordon.gis import incidents, zones
from geocordon.gis.incidents import Measure, Plan
from geocordon.gis.registers import import_register


@pytest.fixture(scope="module")
def url(module_database, write_register, start_dashboard):
    import_register(module_database, write_register())
    with start_dashboard() as url:
        yield url


@pytest.fixture
def saved(module_database, url):
    def save(name, *regions, issue=False, **terms):
        zone = zones.build_zone(module_database, {"region": regions})
        plan = Plan((Measure("main", zone, starts=date(2011, 4, 8), **terms),))
        incident = incidents.create(module_database, name, plan)
        if issue:
            incidents.issue(module_database, name, incident.revision)

    return save


def test_a_clicked_prefecture_downloads_as_the_command_writes_it(url, visit, run_command, tmp_path):
    official = visit(url).open()
    official.click_region("Japan")
    official.click_region("Fukushima")
    official.sees_counts(1, 1, 10)
    official.sees("Iwaki, Fukushima, Japan")
    official.press("Download")

    run_command("screen", "--region", "JP-07", "--output", tmp_path / "list.csv")
    assert b"Black Current Canning" in (downloaded := official.download("CSV"))
    assert downloaded == (tmp_path / "list.csv").read_bytes()

    official.page.keyboard.press("Escape")
    official.press("Look inside")
    official.click_region("Fukushima")
    official.click_region("Iwaki")
    official.sees_counts(0, 1, 11)
    official.sees("Left out")


def test_a_pasted_list_is_added_at_once_and_a_clicked_row_shows_its_reason(url, visit):
    official = visit(url).open()
    official.add_region("Aomori, Iwate, Miyagi, Hukusima, Ibaraki, Tochigi, Gumma and Chiba", "Add all 8")
    official.sees_counts(8, 1, 3)

    official.click_row(8)
    expect(official.page.locator("h2.section:visible")).to_have_text("Nowhere Foods")
    expect(official.page.locator(".map.small path.area")).to_have_count(1)
    expect(official.page.locator(".map.small .pin")).to_have_count(0)


def test_a_region_is_found_in_a_country_that_was_never_used(url, visit):
    official = visit(url).open()
    official.add_region("Lampung", "Indonesia")
    official.sees_counts(0, 0, 12)
    official.shape("Lampung").wait_for()


def test_a_unit_within_a_circle_and_a_milder_ring_are_two_measures(module_database, url, visit):
    official = visit(url).open()
    official.press("Type a centre")
    for label, value in ("Latitude", 37.05), ("Longitude", 140.89), ("Kilometres around it", 3):
        official.field(label).fill(str(value))
    official.press("Add the circle")
    official.sees("Circle around 37.0500, 140.8900")
    official.press("Copy")
    official.sees("Measure, of 2")
    official.type("Radius (km)", 10)
    official.type("From (km)", 3)
    official.sees("Ring around")
    official.choose("Action", "Test")
    official.choose("Measure, of 2", "main")
    official.sees("Circle around")
    official.add_region("Iwaki, Fukushima", "Iwaki")
    official.press("Iwaki")
    official.page.get_by_text("Only within").locator("visible=true").click()
    official.page.keyboard.press("Escape")
    official.type("Name of the incident", "Bird flu")
    official.press("Save")
    official.sees("Draft")

    first, second = incidents.get_incident(module_database, "Bird flu").plan.measures
    iwaki = zones.region(module_database, "Iwaki, Fukushima")
    assert (first.zone, first.action) == (zones.Intersection((zones.Circle(37.05, 140.89, 3), iwaki)), "ban")
    assert (second.zone, second.action) == (zones.Ring(37.05, 140.89, 3, 10), "test")


def test_an_uploaded_area_joins_the_zone_and_a_bad_file_is_refused_by_name(url, visit, tmp_path):
    ring = [[129, 30], [132, 30], [132, 33], [129, 33], [129, 30]]
    (tmp_path / "plume.geojson").write_text(json.dumps({"type": "Polygon", "coordinates": [ring]}))
    (tmp_path / "note.geojson").write_text("not a map")
    official = visit(url).open()
    official.press("Upload an area")
    official.upload(tmp_path / "note.geojson")
    official.sees("Cannot read note.geojson")
    official.upload(tmp_path / "plume.geojson")
    official.sees_counts(1, 1, 10)
    official.shape("Kagoshima").wait_for()


def test_two_people_cannot_overwrite_each_other_and_a_reload_keeps_what_is_saved(
    module_database, url, visit, saved
):
    saved("Shared & urgent", "JP-07")
    first, second = (visit(url).open("?incident=Shared %26 urgent") for _ in range(2))
    first.add_region("JP-04", "Miyagi")
    second.add_region("JP-01", "Hokkaido")
    first.press("Save")
    first.sees(re.compile("^Saved$"))
    second.press("Save")
    second.sees("Your changes cannot be saved over theirs")

    stored = incidents.get_incident(module_database, "Shared & urgent")
    assert [part.code for part in stored.plan.zone.parts] == ["JP-07", "JP-04"]
    second.press("Drop mine and load theirs")
    first.page.reload()
    for person in first, second:
        expect(person.page.locator(".st-key-parts button:visible")).to_contain_text(["Fukushima", "Miyagi"])


def test_products_are_ruled_on_and_a_firm_is_exempted(module_database, url, visit, saved):
    saved("Fish", "JP-07", "JP-09", products=("fishery products",))
    official = visit(url).open("?incident=Fish")
    official.press("Products")
    official.page.locator("[class*=st-key-ruling][class*=Jam]").get_by_text("No").click()
    official.sees("Unsaved changes")
    official.press("Exemptions")
    official.field("Firm's id").fill("004")
    official.field("Reason").fill("On the green list")
    official.type_date("Exempt until", "20991231")
    official.press("Add the exemption")
    official.sees("firm 004")
    official.press("List with actions")
    official.sees("3 of 3 sites")
    official.press("Save")
    official.sees(re.compile("^Saved$"))

    rows = {
        row.id: (row.action, row.product_match) for row in incidents.preview(module_database, "Fish").rows
    }
    assert rows == {"004": ("exempt", "yes"), "006": ("ban", "no"), "012": ("ban", "unknown")}


def test_a_partial_lifting_is_issued_and_its_history_shown(module_database, url, visit, saved):
    saved("Two prefectures", "JP-07", "JP-15", issue=True)
    official = visit(url).open("?incident=Two prefectures")
    official.press("More")
    official.press("Lift…")
    official.press("Niigata, Japan [JP-15]")
    official.press("Draft the lifting")
    official.sees_counts(1, 1, 10)
    official.press("Issue the list")
    official.sees("0 added, 1 removed")
    official.press("Issue version 2")
    official.sees("In force, version 2")

    official.go("Incidents")
    official.sees("0 added, 1 removed")
    official.press("Download version 2")
    changes = official.download("Changes only, for customs").decode()
    assert re.search("removed.*Snow Field Rice", changes)
    official.page.keyboard.press("Escape")
    official.press("Pending changes")
    official.sees("The issued list is up to date")
    official.press("Audit trail")
    official.sees(re.compile("^Lift, by .*except Niigata", re.DOTALL))
