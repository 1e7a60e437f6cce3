"""Circles and polygons are decided on geometry. The map is in tests/scene.py."""

import pytest
import shapely
from pyproj import Geod
from scene import TOLERANCE_M, at, rectangle, region

from geocordon.gis.zones import Circle, Exclusion, Intersection, Polygon, Ring, polygon, union

EARTH = Geod(ellps="WGS84")


def km(lat, lon, other_lat, other_lon):
    return EARTH.inv(lon, lat, other_lon, other_lat)[2] / 1000


def test_a_circle_must_clear_the_boundary_by_its_tolerance_on_the_spheroid(scene):
    reach = km(5, 0.5, 2, 0.5) - TOLERANCE_M / 1000
    assert scene.verdict(Circle(5, 0.5, reach - 0.02), "Alder") == "outside"
    assert scene.verdict(Circle(5, 0.5, reach + 0.02), "Alder") == "undetermined"


def test_a_circle_must_hold_the_boundary_and_its_tolerance(scene):
    reach = km(1.5, 0.5, 1, 0) + TOLERANCE_M / 1000
    assert scene.verdict(Circle(1.5, 0.5, reach - 0.02), "Alder") == "undetermined"
    assert scene.verdict(Circle(1.5, 0.5, reach + 0.02), "Alder") == "inside"


def test_a_small_zone_far_from_the_middle_of_a_unit_does_not_clear_it(scene):
    assert scene.verdict(Circle(1.9, 0.1, 1), "Alder") == "undetermined"
    assert scene.verdict(rectangle(0.1, 1.8, 0.2, 1.9), "Alder") == "undetermined"


@pytest.mark.parametrize(
    ("bounds", "verdict"),
    [
        ((1.005, 1, 2, 2), "outside"),
        ((1.004, 1, 2, 2), "undetermined"),
        ((-1, 0, 1.004, 3), "undetermined"),
        ((-1, 0, 1.005, 3), "inside"),
    ],
)
def test_a_polygon_is_judged_against_the_widened_boundary(scene, bounds, verdict):
    assert scene.verdict(rectangle(*bounds), "Alder") == verdict


def test_a_polygons_hole_is_not_in_the_zone(scene):
    outer = [(-1, -1), (3, -1), (3, 3), (-1, 3), (-1, -1)]
    hole = [(-0.1, 0.9), (1.1, 0.9), (1.1, 2.1), (-0.1, 2.1), (-0.1, 0.9)]
    assert scene.verdict(polygon({"type": "Polygon", "coordinates": [outer, hole]}), "Alder") == "outside"


@pytest.mark.parametrize("zone", [Circle(1.2, 0.2, 10), rectangle(0.1, 1.1, 0.3, 1.3)])
def test_a_spot_puts_a_site_inside_but_never_outside(scene, zone):
    assert scene.verdict(zone, at("Alder", (1.2, 0.2, 5))) == "inside"
    assert scene.verdict(zone, at("Alder", (1.2, 0.2, 15))) == "undetermined"
    assert scene.verdict(zone, at("Alder", (1.9, 0.9, 1))) == "undetermined"


@pytest.mark.parametrize(
    "zone",
    [
        Ring(1.5, 0.5, 10, 30),
        Exclusion(region("Alder"), Circle(1.5, 0.5, 10)),
        Exclusion(region("Alder"), rectangle(0.4, 1.4, 0.6, 1.6)),
    ],
)
def test_a_spot_in_an_excluded_part_does_not_clear_the_site_but_a_pin_does(scene, zone):
    assert scene.verdict(zone, at("Alder", (1.5, 0.5, 1))) == "undetermined"
    assert scene.verdict(zone, at("Alder", (1.5, 0.5, 1), pin=True)) == "outside"
    assert scene.verdict(zone, at("Alder", (1.5, 0.7, 1))) == "inside"


def test_a_spot_clears_nobody_under_two_exclusions(scene):
    zone = Exclusion(region("Alder"), Exclusion(region("Alder"), Circle(1.5, 0.5, 10)))
    assert scene.verdict(zone, at("Alder", (1.9, 0.9, 1))) == "undetermined"
    assert scene.verdict(zone, at("Alder", (1.5, 0.5, 1))) == "inside"


def test_a_boundary_in_a_rings_hole_clears_the_site(scene):
    assert scene.verdict(Ring(1.5, 0.5, 100, 200), at("Alder", (1.5, 0.5, 1))) == "outside"


@pytest.mark.parametrize(
    ("pin", "verdict"),
    [((1.2, 0.2, 0.1), "inside"), ((1.9, 0.9, 0.1), "outside"), ((1.2, 0.29, 1), "undetermined")],
)
def test_a_pin_decides_both_ways(scene, pin, verdict):
    assert scene.verdict(Circle(1.2, 0.2, 10), at("Alder", pin, pin=True)) == verdict


def test_a_town_on_an_island_that_the_boundary_lacks_is_not_cleared(scene):
    assert scene.verdict(Circle(2.5, 0.5, 10), at("Alder", (2.5, 0.5, 20))) == "undetermined"
    assert scene.verdict(Circle(2.5, 0.5, 10), at("Alder", (1.9, 0.5, 80))) == "outside"
    assert scene.verdict(Ring(1.5, 0.5, 90, 111), at("Alder", (2.4, 0.5, 20))) == "undetermined"


def test_a_borrowed_boundary_can_list_a_site_but_not_clear_it(scene):
    assert scene.verdict(Circle(0.5, 1.5, 90), "Dogwood") == "inside"
    row = scene.row(Circle(0.5, 0.2, 10), "Dogwood")
    assert row.verdict == "undetermined"
    assert "borrowed" in row.reason
    assert scene.verdict(Ring(0.5, 1.5, 90, 300), "Dogwood") == "undetermined"


def test_the_own_boundary_of_an_ancestor_clears_a_unit_that_borrows(scene):
    assert scene.verdict(Circle(1.5, 0.2, 10), "Dogwood") == "outside"
    assert scene.verdict(Circle(1.5, 0.2, 10), "Fern") == "outside"
    assert scene.verdict(Circle(1.5, 1.5, 10), "Fern") == "undetermined"
    assert scene.verdict(Circle(1.5, 1.5, 90), "Fern") == "inside"


def test_a_named_retired_unit_narrows_the_area_if_it_has_its_own_boundary(scene):
    assert scene.verdict(Circle(1.5, 0.9, 10), at("Alder", former="Old West")) == "outside"
    assert scene.verdict(Circle(1.5, 0.25, 65), at("Alder", former="Old West")) == "inside"
    assert scene.verdict(Circle(1.5, 0.1, 10), at("Alder", former="Old East")) == "undetermined"


def test_parts_combine_for_each_candidate_before_the_candidates_do(scene):
    zone = union(region("Cedar"), Circle(1.5, 1.5, 90))
    assert scene.verdict(zone, "Cedar", "Birch") == "inside"
    assert scene.verdict(Intersection((region("Cedar"), Circle(1.5, 1.5, 20))), "Cedar", "Birch") == "outside"


def test_a_circle_crosses_national_borders(scene):
    assert scene.verdict(Circle(1.5, 1.9, 20), "Yew") == "undetermined"


@pytest.mark.parametrize(
    "zone",
    [
        Circle(-16.75, 179.9, 90),
        Circle(-16.75, -179.9, 90),
        rectangle(179, -18, 181, -16),
        Polygon(shapely.box(179, -18, -179, -16).wkb_hex, "as incidents may have stored it"),
    ],
)
def test_a_zone_crosses_the_antimeridian(scene, zone):
    assert [scene.verdict(zone, name) for name in ("Eastern", "Western", "Date Isles")] == ["inside"] * 3
    assert scene.verdict(zone, "Alder") == "outside"


def test_tolerance_reaches_across_the_antimeridian(scene):
    assert scene.verdict(rectangle(179, -18, 179.999, -16), "Eastern") == "undetermined"
    assert scene.verdict(Circle(-16.75, 179.9, 12), "Eastern") == "undetermined"
    assert scene.verdict(Circle(-16.75, 179.9, 9), "Eastern") == "outside"


def test_an_undetermined_site_carries_its_share_and_distance(scene):
    quarter = scene.row(rectangle(0.75, 0, 3, 3), "Alder")
    assert quarter.share == pytest.approx(0.25, abs=0.01)
    assert quarter.distance_km == pytest.approx(km(1.5, 0.5, 1.5, 0.75), abs=0.5)
    assert scene.row(region("Alder"), "North").share == pytest.approx(0.5, abs=0.01)
    either = scene.row(region("Alder"), at("Cedar", probability=0.8), at("Alder", probability=0.2))
    assert either.share == pytest.approx(0.2)
    assert (
        either.reason == "Alder, North, Xland lies in the zone."
        " But the site is more likely in Cedar, South, Xland, outside the zone."
    )


def test_a_spot_ranks_the_undetermined(scene):
    zone = Circle(1.5, 0.5, 20)
    near, far = (scene.row(zone, at("Alder", (1.5, lon, 8))) for lon in (0.66, 0.9))
    assert near.share > 0.5 > far.share > 0
    assert near.distance_km == 0 < far.distance_km
