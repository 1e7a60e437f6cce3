"""Notices, outbreak tables, rivers and plumes, from the file to the list."""

import csv
import io
import json
import re
from datetime import date, timedelta

import numpy as np
import pytest
import rasterio
from playwright.sync_api import expect

from geocordon.gis import incidents
from geocordon.gis.registers import import_register

IWAKI, MITO = "37.05,140.88", "36.37,140.47"


@pytest.fixture(scope="module")
def url(module_database, write_register, start_dashboard):
    import_register(module_database, write_register())
    with start_dashboard() as url:
        yield url


def paste(official, text):
    official.context.grant_permissions(["clipboard-read", "clipboard-write"])
    official.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    official.field("Zone").press("Control+V")


def upload(official, kind, path):
    official.press("Outbreaks, a river or a plume")
    official.page.get_by_text(kind, exact=True).click()
    key = re.sub(r"\W", "-", kind)  # each kind has an uploader of its own
    official.page.locator(f".st-key-{key} input[type=file]").set_input_files(path)


def sees_in_legend(official, kind, words):
    expect(official.page.locator(".map.large .legend")).to_contain_text(words)
    expect(official.page.locator(f".map.large path.zone.{kind}")).to_have_count(1)
    official.settle()


def issue_and_download(official, version):
    official.press("Issue the list")
    official.press(f"Issue version {version}")
    official.sees(f"In force, version {version}")
    official.press("Download")
    rows = csv.DictReader(io.StringIO(official.download("CSV").decode("utf-8-sig")))
    official.page.keyboard.press("Escape")
    return {row["id"]: row for row in rows if row["id"] != "012"}  # that one may be anywhere


def test_an_animal_disease_goes_from_its_table_to_a_list_and_next_week_adds_to_it(
    module_database, url, visit, tmp_path
):
    today, table = date.today(), tmp_path / "outbreaks.csv"
    table.write_text(f"outbreak_id,latitude,longitude,start_date\nJP-1,{IWAKI},{today - timedelta(2)}")
    official = visit(url).open()
    official.type("Name of the incident", "Bird flu")
    upload(official, "Outbreaks, with their dates", table)
    official.type("Ban: km", 40)
    official.type("Test: km", 50)
    sees_in_legend(official, "ban", "Ban: 40 km for 21 days, not added yet")
    sees_in_legend(official, "test", "Test: 50 km for 30 days, not added yet")
    assert incidents.find_incident(module_database, "Bird flu") is None
    official.page.screenshot(path=tmp_path / "drawn.png")
    official.press("Add and save the draft")
    official.sees("Outbreaks in force")
    [row] = issue_and_download(official, 1).values()
    assert (row["id"], row["action"], row["reached_by"]) == ("004", "ban", "JP-1")
    assert row["effective_until"] == str(today + timedelta(18))

    table.write_text(f"outbreak_id,latitude,longitude,start_date\nJP-2,{MITO},{today}")
    upload(official, "Outbreaks, with their dates", table)
    official.sees("New outbreaks: 1 of 1")
    official.press("Add and save the draft")
    official.sees("with changes not issued")
    rows = issue_and_download(official, 2)
    assert {id: row["reached_by"] for id, row in rows.items()} == {"004": "JP-1", "005": "JP-2"}

    official.press("Withdraw outbreaks")
    official.choose("Outbreaks whose zones are lifted from today", "JP-1")
    official.page.get_by_text("Outbreaks whose zones are lifted from today").click()
    official.press("Withdraw and save the draft")
    official.sees("Ended or lifted")
    assert {row.id for row in incidents.preview(module_database, "Bird flu").rows} == {"005", "012"}


def test_a_pasted_notice_is_drawn_and_waits_until_every_name_is_settled(url, visit, tmp_path):
    official = visit(url).open()
    paste(official, "Aomori\tIwate\n후쿠시마현\nMiyagy")
    sees_in_legend(official, "proposed", "not added yet")
    expect(official.button("Settle each name first")).to_be_disabled()
    expect(official.page.locator(".readings li").last).to_contain_text("Fukushima")
    official.page.screenshot(path=tmp_path / "drawn.png")
    official.pick(official.page.get_by_placeholder("Choose what it means"), "Miyagi")
    official.press("Add all 4")
    official.sees_counts(4, 1, 7)


def test_a_group_and_a_town_are_offered_by_name_and_keep_it(module_database, url, visit):
    official = visit(url).open()
    official.add_region("Kyushu", "Kyushu (group)")
    official.add_region("Onahama, Iwaki", "Onahama")
    official.type("Name of the incident", "Named")
    official.press("Save")
    official.sees("Draft")
    parts = incidents.get_incident(module_database, "Named").plan.zone.parts
    assert [part.name.split()[0] for part in parts] == ["Kyushu", "Onahama"]


def test_a_stretch_of_a_river_is_drawn_and_then_added(url, visit, tmp_path):
    river = tmp_path / "river.geojson"
    line = [[139.88, 36.56], [140.47, 36.37], [140.6, 36.33]]  # from Utsunomiya, through Mito
    river.write_text(json.dumps({"type": "LineString", "coordinates": line}))
    official = visit(url).open()
    upload(official, "A distance around points or a river", river)
    official.type("Kilometres around it", 20)
    official.page.get_by_text("Only a stretch of the river").click()
    official.type("One end", "36.38, 140.44")
    official.sees("A stretch's end is LAT,LON")
    official.type("The other end", "36.33, 140.6")
    sees_in_legend(official, "proposed", "20 km around river.geojson")
    official.page.screenshot(path=tmp_path / "drawn.png")
    official.press("Add to the zone")
    official.sees_counts(1, 1, 10)


def test_a_plumes_bands_and_its_gaps_are_drawn_and_become_measures(module_database, url, visit, tmp_path):
    cells = np.array([[200, 200], [20, 20], [0, np.nan]], "float32")  # degrees from 38 N, 140 E
    grid = {"crs": 4326, "transform": rasterio.Affine(0.6, 0, 140, 0, -1, 38), "dtype": "float32"}
    with rasterio.open(tmp_path / "plume.tif", "w", "GTiff", 2, 3, 1, **grid) as file:
        file.write(cells, 1)
    official = visit(url).open()
    upload(official, "A plume", tmp_path / "plume.tif")
    official.type("Ban from this value", 100)
    official.type("Test from this value", 10)
    sees_in_legend(official, "test", "Test: 10 and above")
    sees_in_legend(official, "unknown", "The file cannot tell")
    official.sees("runs off the grid")
    official.page.screenshot(path=tmp_path / "drawn.png")
    official.press("Add a measure for each band")
    official.sees("Measure, of 2")
    official.type("Name of the incident", "Plume")
    rows = issue_and_download(official, 1)
    assert (rows["005"]["action"], rows["005"]["reached_by"]) == ("test", "10 and above in plume.tif")
    assert (rows["008"]["verdict"], rows["008"]["reached_by"]) == ("undetermined", "no data in plume.tif")
