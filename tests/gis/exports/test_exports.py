"""Lists as files. The map is in tests/scene.py."""

import csv
import hashlib
import io
import json
import re

import pyogrio
import pytest
from scene import UNITS, measure, rectangle, region

from geocordon.gis.errors import GeocordonError
from geocordon.gis.exports import FORMATS, as_bytes, export_changes, export_list, export_screen
from geocordon.gis.incidents import Plan, check_hashes, issued, preview
from geocordon.gis.resolver import COLUMNS
from geocordon.gis.zones import Circle

TRICKY = '=HYPERLINK("x") <script>수산</script>'


@pytest.fixture
def listing(scene):
    scene.site("North", id="002")
    scene.site(
        "Alder", id="001", name=TRICKY, lat=1.5, lon=0.5, radius_km=7.3, level1="North", country_code="XL"
    )
    scene.site("Cedar", id="003")
    scene.issue(measure("Alder", products=("rice",)), title=TRICKY)
    return issued(scene.database, "spill")


def exported(scene, listing, suffix):
    return as_bytes(suffix, lambda path: export_list(scene.database, listing, path))


def csv_rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_a_csv_list_opens_in_korean_excel_and_has_the_versions_hash(scene, listing):
    content = exported(scene, listing, ".csv")
    assert content.startswith(b"\xef\xbb\xbf")
    assert hashlib.sha256(content).hexdigest() == listing.version.sha256
    first, second = csv_rows(content)
    assert list(first)[: len(COLUMNS) + 5] == ["id", "name", "address", *COLUMNS, "verdict", "reason"]
    assert (first["id"], first["name"], first["verdict"]) == ("001", f"'{TRICKY}", "inside")
    assert (second["verdict"], second["action"], second["measure_products"]) == (
        "undetermined",
        "ban",
        "rice",
    )
    assert "no second person" in second["approval"]


def test_a_version_exports_the_same_bytes_whatever_happens_later(scene, listing, monkeypatch):
    before = exported(scene, listing, ".csv")
    scene.run("UPDATE geocordon.site SET name = 'Other', location_key = :key", key=scene.location("Yew"))
    scene.run("UPDATE geocordon.unit SET chain = 'Elsewhere' WHERE key = :key", key=UNITS["Alder"]["key"])
    scene.issue(measure("Yew"))
    monkeypatch.setenv("PGTZ", "Asia/Seoul")
    scene.database.close()
    assert exported(scene, issued(scene.database, "spill", 1), ".csv") == before


def test_a_version_that_has_lost_a_row_is_not_exported(scene, listing, tmp_path):
    scene.run("ALTER TABLE geocordon.issued_row DISABLE TRIGGER append_only")
    scene.run("DELETE FROM geocordon.issued_row WHERE id = '002'")
    for export in (
        lambda: export_list(scene.database, issued(scene.database, "spill"), tmp_path / "list.xlsx"),
        lambda: export_changes(scene.database, "spill", tmp_path / "customs.csv"),
        lambda: check_hashes(scene.database),
    ):
        with pytest.raises(GeocordonError, match="version 1 of spill is damaged"):
            export()
    assert not list(tmp_path.iterdir())


def test_gis_formats_keep_the_sites_that_have_no_point(scene, listing, tmp_path):
    features = json.loads(exported(scene, listing, ".geojson"))["features"]
    assert [feature["geometry"] for feature in features] == [
        {"type": "Point", "coordinates": [0.5, 1.5]},
        None,
    ]
    export_list(scene.database, listing, path := tmp_path / "list.gpkg")
    sites, zones = (pyogrio.read_dataframe(path, layer) for layer in ("sites", "zones"))
    assert (list(sites["id"]), list(sites.geometry.isna()), sites.crs) == (
        ["001", "002"],
        [False, True],
        4326,
    )
    assert list(zones.total_bounds) == [0, 1, 1, 2]


def test_an_exported_outline_carries_its_credit(scene, listing, tmp_path):
    with scene.database.begin() as connection:
        connection.exec_driver_sql(
            "INSERT INTO geocordon.source (country, id, title, licence, attribution)"
            " VALUES ('XL', 'atlas', 'An atlas', 'ODbL 1.0', 'Its makers')"
        )
    export_screen(scene.database, region("Alder"), path := tmp_path / "list.gpkg")
    assert list(pyogrio.read_dataframe(path, "zones")["credit"]) == ["An atlas; Its makers; ODbL 1.0"]


def test_a_report_has_a_map_and_counts_and_shows_text_as_text(scene, listing):
    page = exported(scene, listing, ".html").decode()
    assert "<script" not in page
    assert "&lt;script&gt;수산" in page
    assert re.findall(r"<b>(\d+)</b>", page) == ["1", "1", "0", "0", "1", "2"]
    assert page.count('<path class="zone ban" d="M') == 1
    assert listing.version.sha256 in page


@pytest.mark.parametrize("zone", [Circle(-16.75, 180, 90), rectangle(-1, -1, 3, 3)])
def test_a_reports_map_is_filled_by_the_zone_even_across_the_antimeridian(scene, listing, zone):
    page = as_bytes(".html", lambda path: export_screen(scene.database, zone, path)).decode()
    heights = [float(y) for y in re.findall(r",([\d.]+)", re.search(r'class="zone " d="(.*?)"', page)[1])]
    assert max(heights) - min(heights) > 400
    assert '<path class="land"' in page


@pytest.mark.parametrize("suffix", FORMATS)
def test_an_empty_list_is_written_in_every_format(scene, listing, tmp_path, suffix):
    empty = preview(scene.database, "unsaved", Plan())
    export_list(scene.database, empty, tmp_path / f"lifted{suffix}")
    assert export_screen(scene.database, region("Yew"), tmp_path / f"none{suffix}").listed == 0
    assert sorted(path.stem for path in tmp_path.iterdir()) == ["lifted", "none"]


def test_each_row_of_a_draft_says_so(scene, listing):
    assert {
        row["version"] for row in csv_rows(exported(scene, preview(scene.database, "spill"), ".csv"))
    } == {"DRAFT"}


def test_customs_is_told_to_remove_a_firm_only_when_none_of_its_sites_is_listed(scene):
    for id, unit in (
        ("both", "Alder"),
        ("both", "Birch"),
        ("left", "Alder"),
        ("new", "Cedar"),
        ("same", "Birch"),
    ):
        scene.site(unit, id=id)
    scene.issue(measure("North"))
    scene.issue(measure("Birch"), measure("Cedar", "test", "south"))

    def changes(**which):
        content = as_bytes(".csv", lambda path: export_changes(scene.database, "spill", path, **which))
        return [(row["change"], row["id"], row["action"]) for row in csv_rows(content)]

    assert changes() == [("added", "new", "test"), ("removed", "left", ""), ("changed", "both", "ban")]
    assert changes(version=1) == [("added", id, "ban") for id in ("both", "left", "same")]
    assert len(changes(since=0)) == 3
    with pytest.raises(GeocordonError, match="cannot start at version 2"):
        changes(since=2)


def test_a_screening_writes_the_likeliest_first_and_the_outside_only_when_asked(scene, listing):
    scene.site("Xland", id="000")

    def ids(**options):
        content = as_bytes(
            ".json", lambda path: export_screen(scene.database, region("Alder"), path, **options)
        )
        return [row["id"] for row in json.loads(content)]

    assert ids() == ["001", "002", "000"]
    assert ids(include_outside=True) == ["001", "002", "000", "003"]


def test_sample_firms_are_screened_only_when_named_and_never_with_the_users_own(scene, tmp_path):
    scene.site("Alder", register="sample", sample=True)
    with pytest.raises(GeocordonError, match="no firms to screen"):
        export_screen(scene.database, region("North"), tmp_path / "list.csv")
    scene.site("Alder")
    with pytest.raises(GeocordonError, match="never screened together"):
        export_screen(scene.database, region("North"), tmp_path / "list.csv", ["own", "sample"])
    assert not list(tmp_path.iterdir())
    assert export_screen(scene.database, region("North"), tmp_path / "list.csv", ["sample"]).total == 1
