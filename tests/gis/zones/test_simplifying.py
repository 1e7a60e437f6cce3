"""A zone is simplified before three-valued logic is applied. The map is in tests/scene.py."""

import pytest
from scene import at, rectangle, region

from geocordon.gis.zones import (
    Circle,
    Exclusion,
    Intersection,
    Polygon,
    Ring,
    Union,
    simplify,
)

WEST, EAST, MIDDLE = Circle(1.5, 0.2, 10), Circle(1.5, 0.8, 10), Circle(1.5, 0.3, 10)
WIDE, SQUARE = Circle(1.5, 0.2, 30), rectangle(0.05, 1.3, 0.35, 1.7)
ALDER, BIRCH, CEDAR, FERN, NORTH = map(region, ("Alder", "Birch", "Cedar", "Fern", "North"))
NO_DATA = Polygon(SQUARE.wkb, "no data", no_data=True)


@pytest.mark.parametrize(
    ("zone", "simple"),
    [
        *[(Exclusion(part, part), None) for part in (WEST, SQUARE, ALDER, region("Older"), Ring(1, 1, 5, 9))],
        (Exclusion(Circle(1.5, 0.2, 10, "a farm"), WEST), None),
        (Exclusion(Union((WEST, EAST)), WEST), EAST),
        (Exclusion(Union((WEST, MIDDLE)), WEST), Exclusion(MIDDLE, WEST)),
        (Exclusion(WEST, WIDE), None),
        (Exclusion(WEST, SQUARE), None),
        (Exclusion(SQUARE, WIDE), None),
        (Exclusion(WEST, NO_DATA), Exclusion(WEST, NO_DATA)),
        (Exclusion(WIDE, Ring(1.5, 0.2, 10, 30)), WEST),
        (Union((Ring(1.5, 0.2, 10, 30), WEST)), Union((WIDE, WEST))),
        (Union((Exclusion(ALDER, WEST), WEST)), Union((ALDER, WEST))),
        (Intersection((WEST, EAST)), None),
        (Exclusion(Intersection((ALDER, WEST)), WEST), None),
        (Exclusion(Exclusion(Union((ALDER, BIRCH, CEDAR)), ALDER), CEDAR), BIRCH),
        (Exclusion(Union((ALDER, CEDAR)), NORTH), CEDAR),
        (Exclusion(Exclusion(NORTH, FERN), ALDER), Exclusion(NORTH, Union((FERN, ALDER)))),
    ],
)
def test_parts_that_others_settle_are_left_out(scene, zone, simple):
    assert simplify(scene.database, zone) == simple


def test_a_zone_less_itself_lists_nobody(scene):
    assert [scene.verdict(Exclusion(WEST, WEST), *places) for places in (["Alder"], [])] == ["outside"] * 2


def test_lifting_one_circle_leaves_the_list_of_the_other(scene):
    zone = Exclusion(Union((WEST, Circle(0.5, 0.5, 10), EAST)), WEST)
    assert scene.verdict(zone, at("Alder", former="Old West")) == "outside"
    assert scene.verdict(zone, at("Alder", (1.5, 0.8, 2))) == "inside"


def test_sql_users_zones_are_simplified_too(scene):
    scene.site("Alder", register="in SQL")
    zone = "api.without(api.circle(1.5, 0.2, 10), api.circle(1.5, 0.2, {}))"
    listed = "SELECT count(*) FROM api.screen(" + zone + ", ARRAY['in SQL'])"
    assert [scene.run(listed.format(km))[0][0] for km in (10, 9)] == [0, 1]


def test_thousands_of_circles_are_lifted_by_their_identity(scene):
    circles = tuple(Circle(1 + number / 3000, 0.5, 3, f"farm {number}") for number in range(3000))
    left = simplify(scene.database, Exclusion(Union(circles), Union(circles[:2000])))
    assert left.zone.parts == circles[2000:]


def test_two_areas_of_one_name_are_two_parts(scene):
    first, second = SQUARE, rectangle(1, 0, 2, 1)
    assert first.name == second.name
    assert simplify(scene.database, Exclusion(Union((first, second)), first)) == second
