"""Outbreak tables and plume bands as incidents. The map is in tests/scene.py."""

import json
from datetime import date, timedelta

import pytest
import time_machine
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from scene import at, day, region
from shapely import box

from geocordon.gis import incidents
from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents import Cordon, Plan, with_outbreaks
from geocordon.gis.zones import Outbreak, read_outbreaks, screen

MILL, POND = (1.5, 0.5), (0.5, 0.5)
CORDONS = ("--ban", "3,21", "--test", "10,30")


@pytest.fixture
def farms(scene):
    """Pinned sites at each outbreak, and 6 and 20 km north of the first."""
    for name, unit, lat in (("mill", "Alder", 1.5), ("6", "Alder", 1.554), ("20", "Alder", 1.68)):
        scene.site(at(unit, (lat, 0.5, 0.1), pin=True), id=name)
    scene.site(at("Cedar", (*POND, 0.1), pin=True), id="pond")
    return scene


@pytest.fixture
def table(tmp_path):
    def write(*rows, headings="outbreak_id,latitude,longitude,start_date"):
        path = tmp_path / "outbreaks.csv"
        path.write_text("\n".join([headings, *(",".join(map(str, row)) for row in rows)]))
        return path

    return write


@pytest.fixture
def incident(run_command):
    def run(*arguments):
        outcome = run_command("incident", *arguments)
        assert outcome.exit_code == 0, outcome.stderr
        return outcome.stdout

    return run


def listed(scene):
    return {row.id: (row.action, row.reached_by) for row in incidents.preview(scene.database, "flu").rows}


def test_a_table_is_issued_in_one_command_and_its_zones_lapse_by_themselves(farms, table, incident):
    incident("outbreaks", "flu", table(("A", *MILL, day(-1))), *CORDONS, "--issue")
    rows = incidents.issued(farms.database, "flu").rows
    assert [(row.id, row.action, row.effective_until, row.reached_by) for row in rows] == [
        ("mill", "ban", day(19), "A"),
        ("6", "test", day(28), "A"),
    ]
    assert farms.run("SELECT count(*) FROM api.zones") == [(2,)]
    with time_machine.travel(timedelta(20)):
        assert listed(farms) == {"mill": ("test", "A"), "6": ("test", "A")}
    with time_machine.travel(timedelta(29)):
        assert listed(farms) == {}


def test_next_weeks_table_adds_its_outbreaks_on_the_same_terms_and_drops_none(farms, table, incident):
    incident("outbreaks", "flu", table(("A", *MILL, day(-1))), *CORDONS, "--product", "eggs", "--issue")
    assert "New outbreaks: 1 of 1" in incident("outbreaks", "flu", table(("B", *POND, day(0))), "--issue")
    assert listed(farms) == {"mill": ("ban", "A"), "6": ("test", "A"), "pond": ("ban", "B")}
    both = table(("B", *POND, day(0)), ("A", *MILL, day(-1)))
    assert "New outbreaks: 0 of 2" in incident("outbreaks", "flu", both, *CORDONS)
    saved = incidents.get_incident(farms.database, "flu")
    assert not saved.amended
    assert [each.products for each in saved.plan.measures] == [("eggs",)] * 4


def test_an_outbreak_that_moves_keeps_its_old_zone_until_it_is_withdrawn(farms, table, incident):
    incident("outbreaks", "flu", table(("1", *MILL, day(-1))), "--ban", "3", "--issue")
    assert "withdraw one" in incident("outbreaks", "flu", table(("1", *POND, day(-1))), "--issue")
    assert listed(farms) == {"mill": ("ban", "1"), "pond": ("ban", "1 (2)")}
    incident("withdraw", "flu", "1")
    incident("outbreaks", "flu", table(("1", *MILL, day(-1))))
    assert listed(farms) == {"pond": ("ban", "1 (2)")}


def test_lifting_in_a_region_and_amending_reach_every_outbreak(farms, table, incident, run_command):
    path = table(("A", *MILL, day(-2)), ("B", *POND, day(-1)))
    incident("outbreaks", "flu", path, "--ban", "3,21", "--issue")
    revision = incidents.get_incident(farms.database, "flu").revision
    incidents.lift(farms.database, "flu", revision, zone=region("South"))
    incident("amend", "flu", "--action", "certify")
    incident("outbreaks", "flu", table(("B", *POND, day(-1)), ("C", 1.68, 0.5, day(0))))
    assert listed(farms) == {"mill": ("certify", "A"), "20": ("certify", "C")}
    assert "other terms" in run_command("incident", "outbreaks", "flu", path, "--ban", "3,21").stderr
    assert "not issued" in run_command("incident", "outbreaks", "flu", path, "--issue").stderr


def test_a_report_has_one_line_for_a_measure_and_names_the_outbreaks_in_force(
    farms, table, incident, tmp_path
):
    path = table(("old", *MILL, day(-40)), ("A", *MILL, day(-1)), ("B", *POND, day(0)))
    incident("outbreaks", "flu", path, "--ban", "3,21", "--issue")
    incident("export", "flu", "--output", tmp_path / "report.html")
    report = (tmp_path / "report.html").read_text()
    assert report.count("Zones: 2") == 1
    assert "3 km around B" in report and "around old" not in report


def test_a_future_outbreak_is_named_and_orders_nothing_yet(farms, table, incident):
    assert "not in force yet: A" in incident("outbreaks", "flu", table(("A", *MILL, day(3))), "--ban", "3,2")
    [row] = incidents.preview(farms.database, "flu").rows
    assert (row.effective_from, row.effective_until) == (day(3), day(4))


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ([("A", *MILL, "")], CORDONS, "row 2 of outbreaks.csv has no date"),
        ([("A", *MILL, "2026-02-30")], CORDONS, "row 2 of outbreaks.csv has no date"),
        ([("A", *MILL, "03/04/2026")], CORDONS, "date order"),
        ([("A", *MILL, "13/04/2026"), ("B", *MILL, "04/13/2026")], CORDONS, "row 3"),
        ([("A", *MILL, day(0))], (), "at least one action"),
        ([("A", *MILL, day(0))], ("--ban", "3,0"), "1 to 3,650 days"),
        ([("A", *MILL, day(0))], ("--ban", "3,5,21"), "KM,DAYS"),
        ([("A", *MILL, day(0))], ("--ban", "3,21", "--test", "3,21"), "two actions"),
        ([("A", *MILL, day(0))], (*CORDONS, "--date-column", "when"), "no column when"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(farms, table, run_command, rows, options, message):
    outcome = run_command("incident", "outbreaks", "flu", table(*rows), *options)
    assert outcome.exit_code and message in outcome.stderr
    assert incidents.list_incidents(farms.database) == []


@pytest.mark.parametrize(
    "written",
    ["2026-04-13", "2026-04-13T00:00:00.000Z", "2026/4/13", "20260413", "2026년 4월 13일", "13.04.2026",
     "4/13/2026 0:00", "13-Apr-2026", "April 13 2026"],
)  # fmt: skip
def test_dates_are_read_as_publishers_write_them(table, written):
    assert read_outbreaks(table(("A", *MILL, written))) == [Outbreak("A", *MILL, date(2026, 4, 13))]


def test_a_row_with_no_day_of_observation_takes_the_day_of_its_report(table):
    rows = [(1, *MILL, "22/08/2025", "03/08/2025"), (2, *POND, "04/08/2025", "")]
    outbreaks = read_outbreaks(table(*rows, headings="Id,latitude,longitude,reportingDate,observationDate"))
    assert [each.day for each in outbreaks] == [date(2025, 8, 3), date(2025, 8, 4)]


def test_an_incidents_file_takes_several_tables(farms, table, incident, tmp_path):
    table(("A", *MILL, day(-1))).rename(tmp_path / "first.csv")
    table(("B", *POND, day(-1)))
    (tmp_path / "flu.toml").write_text(
        '[outbreaks]\nfile = ["first.csv", "outbreaks.csv"]\n'
        '[[outbreaks.measure]]\nname = "protection"\nkm = 3\ndays = 21\naction = "certify"'
    )
    incident("create", "--file", tmp_path / "flu.toml")
    assert listed(farms) == {"mill": ("certify", "A"), "pond": ("certify", "B")}


@settings(max_examples=10, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.floats(1.4, 1.8), st.integers(-8, -4)), min_size=1, max_size=6))
def test_the_list_is_what_the_circles_in_force_give_one_by_one(farms, points):
    outbreaks = [Outbreak(str(n), lat, 0.5, day(offset)) for n, (lat, offset) in enumerate(points)]
    plan = with_outbreaks(Plan(), outbreaks, [Cordon(10, 7)])
    alone = {row.id for each in plan.current(day(0)) for row in screen(farms.database, each.zone).rows}
    assert farms.rows(*plan.measures).keys() == alone


def plume(path, **reaches):
    features = [
        {
            "type": "Feature",
            "properties": {"level": int(level[1:])},
            "geometry": box(0.4, 1.4, 0.6, north).__geo_interface__,
        }
        for level, north in reaches.items()
    ]
    path.write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    return path


def test_each_band_has_its_action_and_a_later_plume_replaces_the_zones(farms, incident, tmp_path):
    def bands():
        return {row.id: (row.action, row.reached_by) for row in incidents.issued(farms.database, "flu").rows}

    options = ("--ban", 100, "--test", 10, "--issue")
    incident("bands", "flu", plume(tmp_path / "a.geojson", v10=1.6, v100=1.52), *options)
    assert bands() == {
        "mill": ("ban", "100 and above in a.geojson; 10 and above in a.geojson"),
        "6": ("test", "10 and above in a.geojson"),
    }
    incident("bands", "flu", plume(tmp_path / "b.geojson", v10=1.7, v100=1.6), *options)
    assert {id: action for id, (action, _) in bands().items()} == {"mill": "ban", "6": "ban", "20": "test"}


def test_a_stricter_action_needs_a_higher_threshold(tmp_path):
    with pytest.raises(GeocordonError, match="threshold of ban must be above that of test"):
        incidents.plume_bands(plume(tmp_path / "a.geojson", v10=1.6, v100=1.52), {"ban": 10, "test": 100})
