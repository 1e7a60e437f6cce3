"""From an empty database to an issued list, by real clicks."""

import csv
import io
import re

from browsing import free_port
from playwright.sync_api import expect

from geocordon.gis import incidents, review, zones
from geocordon.gis.gazetteer import units_at
from geocordon.gis.registers import search_sites

EIGHT = ["Aomori", "Iwate", "Miyagi", "Fukushima", "Ibaraki", "Tochigi", "Gunma", "Chiba"]


def test_an_official_goes_from_a_register_to_the_list_that_the_command_exports(
    database, start_dashboard, visit, write_register, run_command, tmp_path
):
    with start_dashboard() as url:
        official = visit(url).open()
        upload_the_register(official, write_register())
        select_eight_prefectures(official)
        add_a_circle_over_niigata(official)
        draw_around_hokkaido(official)
        clear_the_unplaced_firm(official)
        issued = issue_and_download(official)

    assert (
        run_command("incident", "export", "Eight and more", "--output", tmp_path / "list.csv").exit_code == 0
    )
    assert issued == (tmp_path / "list.csv").read_bytes()
    rows = list(csv.DictReader(io.StringIO(issued.decode("utf-8-sig"))))
    assert sorted((row["id"], row["verdict"]) for row in rows) == [
        (f"{n:03}", "inside") for n in range(1, 11)
    ]
    *regions, circle, polygon = incidents.issued(database, "Eight and more").plan.zone.parts
    assert [region.name for region in regions] == [f"{name}, Japan" for name in EIGHT]
    assert (circle.km, units_at(database, circle.lat, circle.lon)[1].name) == (120, "Niigata")
    assert isinstance(polygon, zones.Polygon)
    [decision] = review.history(database, search_sites(database, "Nowhere")[0].key)
    assert (decision.evidence, "Osaka" in decision.place) == ("Their letter", True)


def test_a_restart_does_not_replay_the_last_click(database, start_dashboard, visit):
    zone, port = zones.region(database, "JP-07"), free_port()
    incidents.create(database, "Leak", incidents.Plan((incidents.Measure("main", zone),)))
    with start_dashboard(port=port) as url:
        official = visit(url).open("?incident=Leak")
        official.click_region("Miyagi")
        official.press("Save")
        official.sees(re.compile("^Saved$"))
    with start_dashboard(port=port):
        official.add_region("JP-03", "Iwate")
        expect(official.page.locator(".st-key-parts button:visible")).to_contain_text(
            ["Fukushima", "Miyagi", "Iwate"]
        )


def upload_the_register(official, path):
    official.sees("There are no firms to screen yet")
    official.go("Register")
    official.upload(path)
    official.sees("How the file is read")
    official.press("Import 12 rows")
    official.sees("Imported 12 rows into the new register makers")


def select_eight_prefectures(official):
    official.go("Incident")
    official.click_region("Japan")
    for name in EIGHT:  # without waiting for the page in between
        official.click_region(name)
    official.sees_counts(8, 1, 3)


def add_a_circle_over_niigata(official):
    official.press("Circle")
    official.click_region("Niigata")
    official.type("Radius (km)", 120)
    official.sees_counts(9, 1, 2)


def draw_around_hokkaido(official):
    official.press("Draw an area")
    box = official.shape("Hokkaido").bounding_box()
    x, y = official.point_on("Hokkaido")
    reach = box["height"] * 0.4
    for across, down in (-1, -1), (1, -1), (1, 1), (-1, 1):
        official.page.mouse.click(x + across * reach, y + down * reach)
    official.press("Finish")
    official.sees_counts(10, 1, 1)


def clear_the_unplaced_firm(official):
    official.go("Review")
    expect(official.page.locator("h2.section")).to_have_text("Nowhere Foods")
    official.field("Somewhere else").fill("JP-27")
    official.press(re.compile("^Osaka"))
    official.type("How do you know?", "Their letter")
    official.press("Place it in Osaka, Japan")
    official.sees("Nowhere Foods is placed")
    official.go("Incident")
    official.sees_counts(10, 0, 2)


def issue_and_download(official):
    official.type("Name of the incident", "Eight and more")
    official.press("Issue the list")
    official.press("Issue version 1")
    official.sees("In force, version 1")
    official.press("Download")
    return official.download("CSV")
