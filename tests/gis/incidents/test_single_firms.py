"""Measures on named firms, and rulings on single sites. The map is in tests/scene.py."""

from dataclasses import replace

import pytest
from scene import day, measure, region

from geocordon.gis import incidents
from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents import Exemption, NamedFirm
from geocordon.gis.zones import Circle, union


def named(*ids):
    return tuple(map(NamedFirm, ids))


def incident(scene):
    return incidents.get_incident(scene.database, "spill")


def amend(scene, **changes):
    plan = incidents.measure_changed(incident(scene), **changes)
    incidents.amend(scene.database, "spill", plan, incident(scene).revision)
    scene.issue()


def lift(scene, **scope):
    incidents.lift(scene.database, "spill", incident(scene).revision, **scope)
    scene.issue()


def rule(scene, site, inside, **more):
    incidents.rule_on_site(scene.database, "spill", incident(scene).revision, site, inside, "Paper 7", **more)


def listed(scene, *columns):
    rows = incidents.preview(scene.database, "spill").rows
    return sorted((row.id, *(getattr(row, column) for column in columns)) for row in rows)


def test_a_measure_without_a_zone_follows_all_the_sites_of_its_firm(scene):
    scene.site("Alder", id="red")
    scene.site("Alder", id="neighbour")
    scene.issue(measure(None, firms=named("red")))
    scene.site("Yew", id="red")
    scene.site("Yew", id="red", register="other")
    assert listed(scene, "register", "verdict", "action") == [("red", "own", "inside", "ban")] * 2
    assert incident(scene).status == "in force"
    lift(scene)
    assert (listed(scene), incident(scene).status) == ([], "lifted")


def test_firms_and_zone_are_added_and_lifted_each_by_itself_and_on_its_own_day(scene):
    for id, place in {"a": "Alder", "b": "Cedar", "c": "Yew"}.items():
        scene.site(place, id=id)
    scene.issue(measure("Alder", firms=named("b")))
    lift(scene, firms=named("b"), starts=day(9))
    amend(scene, add_firms=named("c"))
    assert listed(scene, "effective_from", "effective_until") == [
        ("a", day(-30), None),
        ("b", day(-30), day(8)),
        ("c", day(0), None),
    ]
    assert [each.cause for each in incidents.diff(scene.database, "spill", new=3).changes] == [
        "named firms changed"
    ]
    lift(scene, zone=region("Xland"))
    assert listed(scene) == [("b",), ("c",)]
    with pytest.raises(GeocordonError, match="no measure names the firm a"):
        lift(scene, firms=named("a"))
    lift(scene)
    amend(scene, add_firms=named("a"))
    assert listed(scene, "effective_until") == [("a", None)]


def test_an_unknown_or_ambiguous_firm_is_refused(scene):
    scene.site("Alder", id="7")
    scene.site("Alder", id="7", register="other")
    for id, fault in ("8", "have no firm 8"), ("7", "other and own each have"):
        with pytest.raises(GeocordonError, match=fault):
            scene.rows(measure(None, firms=named(id)))


def test_an_exemption_in_a_zone_does_not_cover_a_named_firm(scene):
    scene.site("Yew", id="red")
    exemption = Exemption("Tested", day(9), firm="red", zone=region("Alder"))
    assert scene.rows(measure("North", firms=named("red")), exemptions=(exemption,))["red"].action == "ban"


def test_a_ruling_counts_in_one_incident_and_can_be_changed_and_withdrawn(scene):
    site = scene.site("North", id="a")
    scene.issue(measure("Alder"))
    scene.issue(measure("Alder"), name="other")
    rule(scene, site, False)
    assert listed(scene) == []
    assert len(incidents.preview(scene.database, "other").rows) == 1
    [change] = incidents.diff(scene.database, "spill").changes
    assert (change.change, change.cause) == ("removed", "ruling on the site")
    rule(scene, site, True)
    [(_, verdict, reason)] = listed(scene, "verdict", "reason")
    assert (verdict, "Paper 7" in reason) == ("inside", True)
    rule(scene, site, None)
    assert listed(scene, "verdict") == [("a", "undetermined")]
    with pytest.raises(GeocordonError, match="no ruling on site"):
        rule(scene, site, None)


def test_a_site_that_is_ruled_out_stays_out_of_a_smaller_zone_but_not_of_a_wider_one(scene):
    site = scene.site("Alder", id="a")
    west, east = Circle(1.5, 0.3, 3), Circle(1.5, 0.7, 3)
    scene.issue(measure(union(west, east)))
    rule(scene, site, False)
    scene.issue()
    lift(scene, zone=east)
    assert listed(scene) == []
    amend(scene, zone=replace(west, km=10))
    assert listed(scene, "verdict", "effective_from") == [("a", "undetermined", day(0))]


def test_a_site_that_is_ruled_in_never_drops_off_because_the_zone_changes(scene):
    site = scene.site("Yew", id="office")
    scene.issue(measure("Alder"), measure("North", "test", "wide"))
    with pytest.raises(GeocordonError, match="say which measure"):
        rule(scene, site, True)
    rule(scene, site, True, measure="main")
    assert listed(scene, "verdict", "action") == [("office", "inside", "ban")]
    amend(scene, measure="main", zone=region("North"))
    assert listed(scene, "tier", "action", "effective_from") == [("office", "likely", "ban", day(-30))]
    lift(scene, measure="main")
    assert listed(scene) == []
