import csv
import io
import json
import re
from datetime import UTC, date, datetime
from types import SimpleNamespace

import pytest
import shapely
from playwright.sync_api import expect

from geocordon.dashboards import text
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

    run_command("incident", "create", "list", "--region", "JP-07")
    run_command("incident", "export", "list", "--draft", "--output", tmp_path / "list.csv")
    run_command("incident", "discard", "list")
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
    official.field("Firm's id").fill("4")
    official.field("Reason").fill("On the green list")
    official.type_date("Exempt until", "20991231")
    official.press("Add the exemption")
    official.sees("registers have no firm 4")
    official.field("Firm's id").fill("004")
    official.press("Add the exemption")
    official.sees("firm 004, Black Current Canning")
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
    official.sees(re.compile(r"^Lift, by .*\+ measure main: ban .* in Fukushima", re.DOTALL))


def test_the_counts_and_a_working_download_are_of_all_the_measures(url, visit):
    official = visit(url).open()
    official.add_region("JP-07", "Fukushima")
    official.press("Add a measure")
    official.sees("Measure, of 2")
    official.add_region("JP-01", "Hokkaido")
    official.choose("Action", "Test")
    official.sees_counts(2, 1, 9)
    official.press("Download")
    rows = csv.DictReader(io.StringIO(official.download("CSV").decode("utf-8-sig")))
    assert {row["id"]: row["action"] for row in rows} == {"004": "ban", "010": "test", "012": "ban"}


def test_a_firm_is_named_with_hs_codes_and_no_zone_and_is_lifted_again(module_database, url, visit):
    official = visit(url).open()
    official.page.locator("summary", has_text="HS codes and named firms").click()
    official.type("Named firms", "010, 11")
    official.sees("registers have no firm 11")
    official.type("Named firms", "010, 011")
    official.sees_counts(2, 0, 10)
    official.field("Name of the incident").fill("Red list")
    official.field("HS codes").fill("03.05, 0406")
    official.press("Issue the list")
    official.press("Issue version 1")
    official.sees("In force, version 1")
    official.press("More")
    official.press("Lift…")
    official.choose("For these named firms", "010")
    official.page.get_by_text("Lift measures").click()  # closes the choices
    expect(official.page.get_by_text("It is lifted everywhere")).to_have_count(0)
    official.press("Draft the lifting")
    official.sees_counts(1, 0, 11)
    [row] = incidents.preview(module_database, "Red list").rows
    assert (row.id, row.measure_products) == ("011", "HS 0305, 0406")


def test_a_site_is_ruled_out_on_evidence_and_the_ruling_is_withdrawn(module_database, url, visit, saved):
    saved("Certified", "JP-07")
    official = visit(url).open("?incident=Certified")
    expect(official.page.locator(".figure.unlocated b")).to_have_text("1")
    official.click_row(1)
    expect(official.page.locator("h2.section:visible")).to_have_text("Nowhere Foods")
    official.press("Rule in or out")
    official.press("It is outside")
    official.sees("needs evidence")
    official.field("Evidence").fill("Certificate 12")
    official.press("It is outside")
    official.sees_counts(1, 0, 11)
    official.press("Save")
    official.sees(re.compile("^Saved$"))
    assert [row.id for row in incidents.preview(module_database, "Certified").rows] == ["004"]
    official.press("Rulings on sites")
    official.sees("Certificate 12")
    official.press("Withdraw")
    official.sees_counts(1, 1, 10)


def lift(official, *parts, region=None):
    official.press("More")
    official.press("Lift…")
    for part in parts:
        official.press(part)
        official.sees(f"It is lifted in {part.partition(' (')[0]}")
    if region:
        official.field("Or another region").fill(region)
        official.press(re.compile(f"^{region}"))
        official.sees(f"It is lifted in {region}")
    official.press("Draft the lifting")
    official.sees("with changes not issued")
    official.press("Issue the list")
    official.press(re.compile("^Issue version"))
    expect(official.page.get_by_text("with changes not issued")).to_have_count(0)
    official.settle()


def test_liftings_leave_regions_that_clicks_can_edit_and_a_lifted_incident_looks_lifted(
    module_database, url, visit, saved
):
    saved("Step by step", "JP-04", "JP-07", "JP-08", "JP-15", issue=True)
    official = visit(url).open("?incident=Step by step")
    lift(official, "Niigata, Japan [JP-15]")
    lift(official, "Miyagi, Japan [JP-04]")
    lift(official, region="Iwaki")
    chips = official.page.locator(".st-key-parts button:visible")
    expect(chips).to_contain_text(["Fukushima", "Ibaraki", "Iwaki"])
    official.sees_counts(1, 1, 10)

    lift(official)
    official.sees("Lifted, version 5")
    official.sees_counts(0, 0, 12)
    expect(chips).to_have_count(0)
    official.add_region("JP-01", "Hokkaido")
    official.press("Issue the list")
    official.press("Issue version 6")
    official.sees("In force, version 6")
    assert {row.id for row in incidents.issued(module_database, "Step by step").rows} == {"010", "012"}


def test_of_two_areas_with_one_name_the_one_that_is_chosen_is_lifted(module_database, url, visit):
    boxes = shapely.box(129, 30, 132, 33), shapely.box(139, 41.6, 146, 46)
    south, north = (zones.polygon(box.__geo_interface__, "Drawn area 2") for box in boxes)
    incidents.create(module_database, "Twins", Plan((Measure("main", zones.union(south, north)),)))
    incidents.issue(module_database, "Twins", 1)
    lift(visit(url).open("?incident=Twins"), "Drawn area 2 (1)")
    assert incidents.issued(module_database, "Twins").plan.zone == north


def test_what_is_typed_counts_without_enter_and_outlasts_escape(module_database, url, visit):
    name = "A name that is far longer than any file's name ought to be, and longer still"
    official = visit(url).open()
    official.add_region("JP-07", "Fukushima")
    official.page.locator("summary", has_text="Grounds").click()
    official.field("Why these measures are taken").fill("Order 7")
    official.page.keyboard.press("Escape")
    official.field("Name of the incident").fill(name)
    official.field("Products").fill("rice, tea")
    official.press("Issue the list")
    official.press("Issue version 1")
    official.sees("In force, version 1")
    plan = incidents.issued(module_database, name).plan
    assert (plan.grounds, plan.measures[0].products) == ("Order 7", ("rice", "tea"))

    official.field("Products").fill("rice")
    official.press("Issue the list")
    official.press("Issue version 2")
    official.sees("In force, version 2")
    assert incidents.issued(module_database, name).plan.measures[0].products == ("rice",)
    official.press("Download")
    with official.page.expect_download() as download:
        official.press("CSV")
    assert download.value.suggested_filename.endswith(" v2.csv")


def test_a_past_time_is_shown_with_the_offset_of_its_own_day(monkeypatch):
    monkeypatch.setattr(text.st, "context", SimpleNamespace(timezone="Europe/Berlin"))
    assert text.when(datetime(2026, 7, 1, 22, 30, tzinfo=UTC)) == "2026-07-02 00:30"
    assert text.when(datetime(2026, 1, 1, 22, 30, tzinfo=UTC)) == "2026-01-01 23:30"
