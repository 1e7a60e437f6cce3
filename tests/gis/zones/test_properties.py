"""What holds for every zone and every site. The map is in tests/scene.py."""

import itertools

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from pyproj import Geod
from scene import UNITS, at, rectangle, region

from geocordon.gis.zones import (
    VERDICTS,
    Circle,
    Exclusion,
    Intersection,
    Polygon,
    Region,
    Ring,
    Union,
    count,
    from_json,
    polygon,
    screen,
    to_json,
)

EARTH = Geod(ellps="WGS84")
TODAYS = [name for name, unit in UNITS.items() if not unit.get("retired")]
# Where each unit truly is. The gazetteer lacks the boundaries of the two communes.
TRUTH = {name: shapely.from_wkt(unit["boundary"][10:]) for name, unit in UNITS.items() if unit["boundary"]}
TRUTH |= {"Fern": shapely.box(1, 1, 1.4, 2), "Gorse": shapely.box(1.4, 1, 2, 2)}
LEAVES = ["Alder", "Fern", "Gorse", "Cedar", "Dogwood", "Port", "Yew", "Eastern", "Western"]
JUDGE_EVERY_SITE = """
SELECT key, CAST(verdict AS text) FROM geocordon.site JOIN geocordon.judge(
    CAST(:zone AS jsonb), geocordon.areas_of(ARRAY(SELECT key FROM geocordon.location))
) USING (location_key)
"""

lats, lons = st.floats(-0.5, 2.5), st.floats(-0.5, 3.5)
centres = st.tuples(lats, lons) | st.tuples(
    st.floats(-17.5, -16), st.sampled_from([179.4, 179.9, 180, -179.8])
)
kms = st.floats(1, 250)
circles = st.builds(lambda centre, km: Circle(*centre, km), centres, kms)
rings = st.builds(lambda centre, km, more: Ring(*centre, km, km + more), centres, kms, kms)
sides = st.floats(0.05, 3)
rectangles = st.builds(lambda y, x, wide, high: rectangle(x, y, x + wide, y + high), lats, lons, sides, sides)
triangles = st.builds(
    lambda y, x, wide, high: polygon(
        shapely.Polygon([(x, y), (x - wide, y - high), (x + high, y - high)]).__geo_interface__
    ),
    lats,
    lons,
    sides,
    sides,
)
zones = st.recursive(
    st.sampled_from(TODAYS).map(region) | circles | rings | rectangles | triangles,
    lambda parts: (
        st.builds(Exclusion, parts, parts)
        | st.tuples(parts, parts).map(Union)
        | st.tuples(parts, parts).map(Intersection)
    ),
    max_leaves=4,
)


@pytest.fixture(scope="module")
def points(scene):
    """Registers sites of every kind, and gives the places where each may be: longitude, latitude, leaf."""
    random = np.random.default_rng(1)
    drawn = {}
    for leaf in LEAVES:
        west, south, east, north = TRUTH[leaf].bounds
        grid = list(itertools.product((west, east), (south, north)))
        drawn[leaf] = [
            (x, y, leaf) for x, y in [*grid, *random.uniform((west, south), (east, north), (60, 2))]
        ]
    within = {name: [leaf for leaf in LEAVES if UNITS[name]["key"] in UNITS[leaf]["path"]] for name in TODAYS}
    within["Xland"].remove("Port")  # an address that names only Xland is not in its territory
    places = {name: [point for leaf in within[name] for point in drawn[leaf]] for name in TODAYS}
    sites = {scene.site(name): places[name] for name in TODAYS}
    for first, second in itertools.combinations(["Alder", "Fern", "South", "Yew"], 2):
        sites[scene.site(first, second)] = places[first] + places[second]
    for name in TODAYS:
        for x, y, _ in places[name][5:8]:
            sites[scene.site(at(name, (y, x, random.uniform(0.5, 20))))] = places[name]
    sites[scene.site(at("Older"))] = places["North"]
    sites[scene.site(at("Alder", former="Old East"))] = places["Alder"]
    sites[scene.site(at("Alder", (2.4, 0.5, 9)))] = [*places["Alder"], (0.5, 2.4, "Alder")]  # a lost island
    sites[scene.site()] = places["Xland"] + places["Date Isles"]
    return sites


def holds(zone, x, y, leaves):
    """Return which points are in a zone, worked out without the database."""
    match zone:
        case Region():
            return np.array([zone.key in UNITS[leaf]["path"] for leaf in leaves])
        case Circle() | Ring():
            km = EARTH.inv(np.full_like(x, zone.lon), np.full_like(y, zone.lat), x, y)[2] / 1000
            return km <= zone.km if isinstance(zone, Circle) else (zone.inner_km < km) & (km <= zone.outer_km)
        case Polygon():
            return shapely.intersects_xy(shapely.from_wkb(zone.wkb), x, y)
        case Exclusion():
            return holds(zone.zone, x, y, leaves) & ~holds(zone.without, x, y, leaves)
    combine = np.any if isinstance(zone, Union) else np.all
    return combine([holds(part, x, y, leaves) for part in zone.parts], axis=0)


def verdicts(scene, zone):
    return {row.site_key: row.verdict for row in screen(scene.database, zone, verdicts=VERDICTS).rows}


def never_falls(before, after):
    return all(VERDICTS.index(after[site]) <= VERDICTS.index(before[site]) for site in before)


@given(zones)
def test_no_place_where_a_cleared_site_may_be_is_in_the_zone(scene, points, zone):
    for site, verdict in verdicts(scene, zone).items():
        if verdict == "outside":
            x, y, leaves = zip(*points[site], strict=True)
            assert not holds(zone, np.array(x, float), np.array(y, float), leaves).any()


@settings(max_examples=20)
@given(zones)
def test_the_counts_are_those_of_the_rows_and_add_up_to_the_register(scene, points, zone):
    counts, found = count(scene.database, zone), list(verdicts(scene, zone).values())
    assert counts[:3] == tuple(map(found.count, VERDICTS))
    assert counts.total == len(points)


@settings(max_examples=30)
@given(zones | st.sampled_from(list(UNITS)).map(region))
def test_judging_only_the_candidates_near_a_zone_changes_no_verdict(scene, points, zone):
    listed = scene.run(JUDGE_EVERY_SITE, zone=to_json(zone))
    assert dict(listed) == {
        site: verdict for site, verdict in verdicts(scene, zone).items() if verdict != "outside"
    }


@settings(max_examples=25)
@given(zones, zones)
def test_adding_a_part_never_moves_a_site_towards_outside(scene, points, zone, part):
    assert never_falls(verdicts(scene, zone), verdicts(scene, Union((zone, part))))


@settings(max_examples=25)
@given(centres, kms, st.floats(0, 50))
def test_a_wider_circle_or_a_smaller_hole_never_moves_a_site_towards_outside(scene, points, centre, km, more):
    small, large = Circle(*centre, km), Circle(*centre, km + more)
    assert never_falls(verdicts(scene, small), verdicts(scene, large))
    assert never_falls(*(verdicts(scene, Exclusion(region("Xland"), hole)) for hole in (large, small)))


@given(zones)
def test_a_zone_survives_being_saved(zone):
    assert from_json(to_json(zone)) == zone
