"""Zones made of units are decided on the hierarchy. The map is in tests/scene.py."""

import pytest
from scene import at, region

from geocordon.gis.errors import GeocordonError
from geocordon.gis.zones import Circle, Exclusion, Intersection, Region, Union, bordering, count, union


def regions(*names):
    return union(*map(region, names))


@pytest.mark.parametrize(
    ("zone", "candidates", "verdict"),
    [
        (["North"], ["North"], "inside"),
        (["North"], ["Fern"], "inside"),
        (["North"], ["Cedar"], "outside"),
        (["Alder"], ["North"], "undetermined"),
        (["Alder"], ["Xland"], "undetermined"),
        (["Alder"], ["South"], "outside"),
        (["Fern"], ["Gorse"], "outside"),
        (["North"], ["Alder", "Birch"], "inside"),
        (["North"], ["Cedar", "Alder"], "undetermined"),
        (["Alder"], ["Alder", "North"], "undetermined"),
        (["Alder"], ["Cedar", "Yew"], "outside"),
        (["Alder", "Yew"], ["Alder", "Yew"], "inside"),
    ],
)
def test_a_site_is_inside_when_all_its_candidates_are_and_outside_when_none_is(
    scene, zone, candidates, verdict
):
    assert scene.verdict(regions(*zone), *candidates) == verdict


def test_a_zone_that_names_all_the_children_of_a_unit_holds_the_unit(scene):
    assert scene.verdict(regions("Alder", "Birch"), "North") == "inside"
    assert scene.verdict(regions("Alder", "Fern", "Gorse"), "North") == "inside"
    assert scene.verdict(regions("Alder", "Fern"), "North") == "undetermined"
    assert (
        scene.verdict(Union((regions("Alder", "Fern"), union(region("Gorse"), Circle(50, 50, 1)))), "North")
        == "inside"
    )
    assert scene.verdict(Exclusion(region("Xland"), regions("Alder", "Birch")), "North") == "outside"


def test_units_combine_exactly(scene):
    without_alder = Exclusion(region("North"), region("Alder"))
    assert scene.verdict(without_alder, "Alder") == "outside"
    assert scene.verdict(without_alder, "Birch") == "inside"
    assert scene.verdict(without_alder, "North") == "undetermined"
    assert scene.verdict(union(without_alder, region("Alder")), "North") == "inside"
    assert scene.verdict(Intersection((region("Alder"), region("Birch"))), "North") == "outside"


def test_a_spot_does_not_decide_a_zone_of_units(scene):
    assert scene.verdict(region("Alder"), at("North", (1.5, 1.5, 1))) == "undetermined"


@pytest.mark.parametrize(
    "zone", [region("Yew"), Circle(50, 50, 1), Exclusion(region("North"), region("Alder"))]
)
def test_a_site_with_no_country_is_undetermined_for_every_zone(scene, zone):
    row = scene.row(zone)
    assert row.verdict == "undetermined"
    assert "anywhere" in row.reason


def test_a_candidate_whose_unit_is_missing_may_be_anywhere(scene):
    assert scene.verdict(region("Yew"), at("Alder") | {"unit_key": 1}) == "undetermined"


def test_a_territory_with_two_codes_lies_in_its_country(scene):
    assert scene.verdict(region("Xland"), "Port") == "inside"
    assert scene.verdict(Exclusion(region("Xland"), region("Port")), "Port") == "outside"
    assert scene.verdict(region("Port"), "Alder") == "outside"


@pytest.mark.parametrize(
    ("zone", "candidate", "verdict"),
    [
        ("Old West", at("Alder", former="Old West"), "inside"),
        ("Old West", at("Alder", former="Old Quay"), "inside"),
        ("Old West", at("Alder"), "undetermined"),
        ("Old West", at("North"), "undetermined"),
        ("Older", at("Fern"), "undetermined"),
        ("Old West", at("Birch"), "outside"),
        ("Old West", at("Alder", former="Old East"), "outside"),
        ("Old Quay", at("Alder", former="Old West"), "undetermined"),
        ("Old West", at("Alder", former="Older"), "undetermined"),
        ("Alder", at("Alder", former="Old East"), "inside"),
        ("Alder", at("Old East"), "inside"),
        ("Old East", at("Old East"), "inside"),
        ("Birch", at("Older"), "undetermined"),
    ],
)
def test_retired_units_can_be_named(scene, zone, candidate, verdict):
    assert scene.verdict(region(zone), candidate) == verdict


def test_excluding_a_retired_unit_does_not_clear_its_successor(scene):
    zone = Exclusion(region("North"), region("Old West"))
    assert scene.verdict(zone, "Alder") == "undetermined"
    assert scene.verdict(zone, at("Alder", former="Old West")) == "outside"


def test_a_region_that_the_gazetteer_lacks_is_refused_and_not_taken_for_empty(scene):
    scene.site("Alder")
    with pytest.raises(GeocordonError, match="no unit has the code ZZ-1"):
        count(scene.database, Region(1, "ZZ-1", "Nowhere"))


def test_bordering_units_are_of_the_same_level_and_cross_national_borders(scene):
    def neighbours(*names):
        return {part.name.partition(",")[0] for part in bordering(scene.database, map(region, names)).parts}

    assert neighbours("North") == {"South", "Yew"}
    assert neighbours("Birch") == {"Alder", "Cedar", "Dogwood", "Yew"}
    assert neighbours("Alder", "Cedar") == {"Birch", "Dogwood"}
    assert neighbours("Xland") == {"Yland"}
    assert neighbours("Western") == {"Eastern"}
