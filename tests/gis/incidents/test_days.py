"""Liftings and amendments, each on its own day. The map is in tests/scene.py."""

from datetime import timedelta

import pytest
import time_machine
from scene import at, day, measure, region

from geocordon.gis import incidents
from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents import Exemption
from geocordon.gis.zones import Circle, Outbreak, screen, union

WEST, EAST = Circle(1.5, 0.8, 40), Circle(1.5, 1.2, 40)


def lift(scene, zone=None, **options):
    revision = incidents.get_incident(scene.database, "spill").revision
    incidents.lift(scene.database, "spill", revision, zone=zone, **options)
    return scene.issue().plan


def amend(scene, **changes):
    incident = incidents.get_incident(scene.database, "spill")
    plan = incidents.measure_changed(incident, **changes)
    incidents.amend(scene.database, "spill", plan, incident.revision)
    scene.issue()
    return {row.id: row for row in incidents.issued(scene.database, "spill").rows}


def test_lifting_one_of_two_circles_leaves_the_list_of_the_other(scene):
    scene.site(at("Alder", (1.5, 0.6, 0.2), pin=True), id="west")
    scene.site(at("Alder", (1.5, 0.95, 0.2), pin=True), id="both")
    scene.site("Birch", id="vague")
    scene.site("Cedar", id="near the lifted one")
    scene.issue(measure(union(WEST, EAST, south := Circle(0.5, 0.5, 10))))
    lift(scene, south)
    assert lift(scene, WEST).zone == EAST
    rows = incidents.issued(scene.database, "spill").rows
    assert [(row.id, row.verdict) for row in rows] == [("both", "inside"), ("vague", "undetermined")]
    assert [row.reason for row in rows] == [row.reason for row in screen(scene.database, EAST).rows]


def test_lifting_twice_in_part_leaves_the_regions_that_are_left(scene):
    scene.site("Alder")
    scene.issue(measure(union(*map(region, ("Alder", "Birch", "Cedar", "Yew")))))
    lift(scene, region("Yew"))
    assert lift(scene, region("South")).zone == union(region("Alder"), region("Birch"))
    with pytest.raises(GeocordonError, match="nothing is in force there"):
        lift(scene, region("Yew"))
    lift(scene, region("North"))
    assert incidents.get_incident(scene.database, "spill").status == "lifted"


def test_a_site_that_a_wider_circle_makes_certain_keeps_its_first_day(scene):
    scene.site("Alder", id="a")
    scene.issue(measure(Circle(1.5, 0.5, 10)))
    row = amend(scene, zone=Circle(1.5, 0.5, 150))["a"]
    assert (row.verdict, row.effective_from) == ("inside", day(-30))


def test_a_row_gives_todays_action_and_the_days_on_which_it_changes(scene):
    scene.site("Alder", id="a")
    measures = measure("North", "test"), measure("Alder", name="core", starts=day(5), ends=day(9))
    row = scene.rows(*measures, exemptions=(Exemption("Audited", day(7), firm="a", starts=day(7)),))["a"]
    assert (row.action, row.effective_until) == ("test", day(4))
    assert row.schedule == f"{day(5)} ban; {day(7)} exempt; {day(8)} ban; {day(10)} test"


def test_a_change_of_action_leaves_a_later_one_on_its_day(scene):
    scene.site("Alder", id="a")
    scene.issue(measure("North"))
    amend(scene, action="monitor", starts=day(5))
    row = amend(scene, action="test")["a"]
    assert (row.action, row.effective_from, row.schedule) == ("test", day(0), f"{day(5)} monitor")


def test_the_start_of_a_measure_is_a_pending_change(scene):
    scene.site("Alder", id="a")
    scene.issue(measure("North", "test"), measure("Alder", name="core", starts=day(5)))
    with time_machine.travel(timedelta(5)):
        [change] = incidents.pending(scene.database, "spill").changes
    assert (change.old_action, change.action, change.cause) == ("test", "ban", "measure began")


def test_the_dated_zones_of_a_table_may_overlap_and_make_one_unbroken_run(scene):
    scene.site("Alder", id="a")
    outbreaks = [Outbreak(f"farm {n}", 1.5, 0.5 + n / 100, day(n - 30)) for n in range(20)]
    periods = incidents.with_outbreaks(incidents.Plan(), outbreaks, [incidents.Cordon(3, 22)]).measures
    row = scene.rows(*periods)["a"]
    assert (row.effective_from, row.effective_until, len({hold.run for hold in row.holds})) == (
        day(-30),
        day(10),
        1,
    )
    assert len(row.holds) < len(periods) / 4  # they part only where the tier changes
