import pytest
from firms import FUCHU, IWAKI, NOWHERE, firm
from hypothesis import given
from hypothesis import strategies as st

from geocordon.gis.registers import site_candidates
from geocordon.gis.registers.coordinates import read_point


@pytest.mark.parametrize(
    ("typed", "lat", "lon"),
    [
        ("37.05, 140.88", 37.05, 140.88),
        ("37,05; 140,88", 37.05, 140.88),
        ("(−22.95 14.5)", -22.95, 14.5),
        ("POINT(140.88 37.05)", 37.05, 140.88),
        ("""22°57'00"S 70°30'00"W""", -22.95, -70.5),
    ],
)
def test_coordinates_are_read_as_people_type_them(typed, lat, lon):
    assert read_point(typed)[:2] == pytest.approx((lat, lon))


def test_few_decimals_give_a_wide_circle():
    assert read_point("37, 141").radius_km > 100 > 3 > read_point("37.051, 140.882").radius_km


@given(st.text("0123456789 .,;-°'NSEW", max_size=30) | st.text(max_size=30))
def test_any_text_gives_a_circle_or_nothing(typed):
    point = read_point(typed)
    assert point is None or point.radius_km > 0


def test_only_coordinates_that_agree_with_the_address_narrow_it(firms):
    typed = {
        "agreeing": "37.051, 140.882",
        "zero": "0, 0",
        "swapped": "140.882, 37.051",
        "unreadable": "near the port",
        "contradicting": "43.181, 140.982",
    }
    report = firms.load(*(firm(id, IWAKI, coordinates=text) for id, text in typed.items()))
    assert {id: firms.site(id).coordinate_check for id in typed} == {id: id for id in typed}
    assert report.bad_coordinates == 4
    near = firms.verdicts(circle="37.05,140.88,5")
    assert near == dict.fromkeys(typed, "undetermined") | {"agreeing": "inside"}
    assert firms.verdicts(region="JP-07") == dict.fromkeys(typed, "inside") | {
        "contradicting": "undetermined"
    }
    assert firms.verdicts(region="JP-01") == dict.fromkeys(typed, "outside") | {
        "contradicting": "undetermined"
    }


def test_coordinates_rank_the_readings_of_an_ambiguous_address(firms, database):
    points = {"Hiroshima": "34.571, 133.241", "Tokyo": "35.671, 139.481"}
    firms.load(*(firm(id, FUCHU, coordinates=point) for id, point in points.items()))
    for id in points:
        assert firms.site(id).status == "ambiguous"
        assert id in site_candidates(database, firms.site(id).key)[0].chain


def test_coordinates_do_not_clear_a_site_that_is_near_or_whose_address_says_nothing(firms):
    firms.load(
        firm("A", IWAKI, coordinates="37.051, 140.882"), firm("B", NOWHERE, coordinates="43.181, 140.982")
    )
    assert firms.verdicts(circle="37.2,140.7,3") == {"A": "undetermined", "B": "undetermined"}


def test_coordinates_that_agree_clear_a_site_far_from_a_zone_in_its_own_unit(firms):
    takayama = "12 Okuhida, Takayama-shi, Gifu"
    firms.load(firm("with", takayama, coordinates="36.231, 137.562"), firm("without", takayama))
    assert firms.verdicts(circle="36.03,136.93,3") == {"with": "outside", "without": "undetermined"}


def test_the_point_of_a_provinces_largest_town_may_stand_for_the_whole_province(firms):
    points = {"sapporo": "43.064, 141.347", "monbetsu": "44.351, 143.352"}
    firms.load(*(firm(id, "Hokkaido", coordinates=point) for id, point in points.items()))
    assert firms.verdicts(circle="42.98,144.38,3") == {"sapporo": "undetermined", "monbetsu": "outside"}
