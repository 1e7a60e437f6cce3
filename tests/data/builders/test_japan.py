import pytest
import shapely

from geocordon.data.builders.japan.boundaries import draw_wards
from geocordon.data.builders.japan.divisions import read_units
from geocordon.data.builders.japan.points import TownPoint, by_town, in_todays_units, town_key
from geocordon.data.builders.japan.post import Delivery
from geocordon.data.builders.japan.romaji import romanise
from geocordon.data.builders.japan.towns import build_postcodes, build_towns, points_of, town_words
from geocordon.data.geometry import metres_between
from geocordon.data.records import Unit


def delivery(
    town="", kana="", postcode="1000001", code="13101", unit=("千代田区", "チヨダク"), building=False
):
    return Delivery(postcode, postcode[:3], code, "東京都", *unit, town, kana, building)


def point(town, lon=139.7, code="13101"):
    return TownPoint(code, town, lon, 35.7, 0.4)


@pytest.mark.parametrize(
    ("kana", "kanji", "latin"),
    [
        ("トウキョウ", "東京", "Tokyo"),
        ("ハッチョウボリ", "八丁堀", "Hatchobori"),
        ("サッポロ", "札幌", "Sapporo"),
        ("ジョウエツ", "上越", "Joetsu"),
        ("チュウオウ", "中央", "Chuo"),
        ("セトウチ", "瀬戸内", "Setouchi"),
        ("トヨオカ", "豊岡", "Toyooka"),
        ("イノウエ", "井上", "Inoue"),
        ("フェニックス", "", "Fenikkusu"),
    ],
)
def test_kana_are_romanised_without_long_vowels_but_words_keep_their_first(kana, kanji, latin):
    assert romanise(kana, kanji) == latin


@pytest.mark.parametrize(
    ("one", "other"),
    [("東光９条", "東光九条"), ("北21条西", "北二十一条西"), ("旭ヶ丘", "旭ケ丘"), ("大字本郷", "本郷")],
)
def test_two_ways_of_writing_a_town_share_a_key(one, other):
    assert town_key(one) == town_key(other)


def test_a_ward_brings_its_city_and_a_village_its_gun():
    units, guns = read_units(
        [
            delivery(code="14131", unit=("川崎市川崎区", "カワサキシカワサキク")),
            delivery(code="10344", unit=("北群馬郡榛東村", "キタグンマグンシントウムラ")),
            delivery(code="24202", unit=("四日市市", "ヨッカイチシ")),
        ]
    )
    found = {code: (unit.parent_code, unit.name, unit.kind) for code, unit in units.items() if unit.level > 1}
    assert found == {
        "14130": ("JP-14", "Kawasaki", "shi"),
        "14131": ("14130", "Kawasaki", "ku"),
        "10344": ("JP-10", "Shinto", "mura"),
        "24202": ("JP-24", "Yokkaichi", "shi"),
    }
    assert [(gun.name, gun.unit_code) for gun in guns] == [("Kitagunma", "10344")]


def test_a_town_without_a_point_takes_those_of_its_parts_or_of_its_whole():
    towns = by_town([point("本町東"), point("本町西"), point("丸の内")])["13101"]
    assert [found.town for found in points_of("本町", towns)] == ["本町東", "本町西"]
    assert [found.town for found in points_of("丸の内東京ビル", towns)] == ["丸の内"]
    assert not points_of("大手町", towns)


def test_towns_that_share_a_first_word_make_a_district_and_answer_to_their_second():
    rows = [delivery("細江町広岡", "ホソエチョウヒロオカ"), delivery("細江町北", "ホソエチョウキタ")]
    rows.append(delivery("細江タワー", "ホソエタワー", building=True))
    places = {place.name: place for place in build_towns("13101", rows, {})}
    assert {name: place.kind for name, place in places.items()} == {
        "Hosoecho Hirooka": "town",
        "Hosoecho Kita": "town",
        "Hosoecho": "district",
    }
    assert "Hirooka" in places["Hosoecho Hirooka"].aliases
    assert "Kita" not in places["Hosoecho Kita"].aliases


def test_a_name_is_split_after_a_word_that_three_towns_start_with():
    readings = {
        "神田錦町": "カンダニシキチョウ",
        "神田多町": "カンダタチョウ",
        "神田駿河台": "カンダスルガダイ",
    }
    readings |= {"神田町": "カンダチョウ", "九段北": "クダンキタ", "九段南": "クダンミナミ"}
    names = [" ".join(words) for _, words in town_words(readings)]
    assert names == [
        "Kanda Nishikicho",
        "Kanda Tacho",
        "Kanda Surugadai",
        "Kandacho",
        "Kudankita",
        "Kudanminami",
    ]


def test_a_name_is_split_after_the_type_of_a_former_town_and_not_inside_it():
    readings = {"長島町平方": "ナガシマチョウヒラカタ", "原町区本町": "ハラマチクモトマチ"}
    readings |= {"原町区栄町": "ハラマチクサカエチョウ", "原町区旭町": "ハラマチクアサヒチョウ"}
    names = [" ".join(words) for _, words in town_words(readings)]
    assert names[:2] == ["Nagashimacho Hirakata", "Haramachiku Motomachi"]


def test_a_postcode_has_a_circle_only_if_all_its_towns_have_points():
    towns = by_town([point("甲", 139.70), point("乙", 139.74)])["13101"]
    rows = [
        delivery("甲"),
        delivery("乙"),
        delivery("甲", postcode="1000002"),
        delivery("丙", postcode="1000002"),
    ]
    spots = {row.postcode: row.spot for row in build_postcodes("13101", rows, towns)}
    whole = spots.pop("1000001")
    assert (metres_between(whole.lon, whole.lat, [139.70, 139.74], 35.7) < whole.radius_km * 1000).all()
    assert spots == {"1000002": None, "100": None}


def test_a_point_of_a_split_ward_follows_its_town_or_is_dropped():
    units = {"old": Unit("old", 3, "city", "Kita", successors=["a", "b"])}
    moved = in_todays_units(
        [point("甲", code="old"), point("乙", code="old")], [delivery("甲", code="b")], units
    )
    assert [(found.town, found.unit_code) for found in moved] == [("甲", "b")]


def test_drawn_wards_fill_the_city_and_are_as_doubtful_as_their_towns_are_far_apart():
    city = shapely.box(135, 35, 135.2, 35.02)
    west, east = Unit("w", 3, "city", "Nishi"), Unit("e", 3, "city", "Higashi")
    draw_wards(city, [west, east], {"w": [(135.01, 35.01), (135.05, 35.01)], "e": [(135.15, 35.01)]})
    assert west.geometry.bounds == pytest.approx((135, 35, 135.1, 35.02))
    assert east.geometry.bounds == pytest.approx((135.1, 35, 135.2, 35.02))
    assert 4500 < west.tolerance_m < 5000
