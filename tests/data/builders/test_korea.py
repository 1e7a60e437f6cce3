import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from geocordon.data.builders.korea.areas import Area, Piece, change, move, tidy_name
from geocordon.data.builders.korea.places import old_post_offices, postcodes, roads
from geocordon.data.builders.korea.post import Stretch
from geocordon.data.builders.korea.romanisation import name_of, road_name, romanise
from geocordon.data.builders.records import BuildError
from geocordon.data.records import Unit


def area(code, name, west=127.0):
    return Area(code, name, shapely.box(west, 37, west + 0.1, 37.1), [code[:5]])


def piece_of(whole):
    return Piece(whole.code, whole.native_name, whole.geometry)


@pytest.mark.parametrize(
    ("native", "name", "kind"),
    [
        ("종로구", "Jongno", "gu"),
        ("울릉군", "Ulleung", "gun"),
        ("신림동", "Sillim", "dong"),
        ("하왕십리동", "Hawangsimni", "dong"),
        ("백령면", "Baengnyeong", "myeon"),
        ("설악면", "Seorak", "myeon"),
        ("별내면", "Byeollae", "myeon"),
        ("묵호동", "Mukho", "dong"),
        ("삼죽면", "Samjuk", "myeon"),
        ("서초2동", "Seocho 2", "dong"),
        ("성수동1가", "Seongsu-dong 1-ga", ""),
        ("종로3가", "Jongno 3-ga", ""),
    ],
)
def test_sounds_change_within_a_name_but_not_before_its_type(native, name, kind):
    assert name_of(native)[:2] == (name, kind)


def test_a_name_also_answers_to_its_spelling_letter_by_letter():
    assert name_of("하왕십리동").aliases == ["Hawangsipri"]


@settings(derandomize=True, max_examples=200)
@given(st.text(st.characters(min_codepoint=0xAC00, max_codepoint=0xD7A3), min_size=1, max_size=5))
def test_any_hangul_becomes_one_word_of_latin_letters(word):
    latin = romanise(word)
    assert latin.isascii() and latin.isalpha() and len(latin) >= len(word)


@pytest.mark.parametrize(
    ("native", "name"),
    [("종로", "Jong-ro"), ("성남대로", "Seongnam-daero"), ("가산디지털2로", "Gasan digital 2-ro")],
)
def test_roads_are_named_as_on_their_signs(native, name):
    assert road_name(native) == name


def test_hanja_and_stray_types_are_dropped_from_names():
    assert [tidy_name(name) for name in ("기암(基岩)리", "북문로1가동", "율가동")] == [
        "기암리",
        "북문로1가",
        "율가동",
    ]


def test_a_renamed_area_replaces_its_old_self_and_a_carved_one_only_borrows():
    old = area("41220350", "청북면")
    areas = {old.code: old}
    change(areas, "41220259", "청북읍", "same", [piece_of(old)])
    change(areas, "41220128", "고덕동", "part", [piece_of(old)])
    assert {code: found.is_borrowed for code, found in areas.items()} == {"41220259": False, "41220128": True}
    assert areas["41220259"].former.native_name == "청북면"


def test_a_ri_that_becomes_a_dong_leaves_its_myeon():
    myeon, ri = area("36110310", "연기면"), piece_of(area("3611031028", "산울리"))
    myeon.parts.append(ri)
    areas = {myeon.code: myeon}
    change(areas, "36110115", "산울동", "whole", [ri])
    assert (myeon.parts, areas["36110115"].parts) == ([], [ri])


def test_a_move_takes_the_named_areas_or_all_that_are_left_and_refuses_an_unknown_name():
    areas = [area("28110147", "운서동"), area("28110124", "신포동")]
    with pytest.raises(BuildError, match="28110"):
        move(areas, "28155", "28110", ["운서동", "없는동"])
    move(areas, "28155", "28110", ["운서동"])
    move(areas, "28125", "28110", [])
    assert [found.districts[-1] for found in areas] == ["28155", "28125"]


@pytest.fixture
def street():
    one, other = area("11680101", "역삼동"), area("11680105", "삼성동", 127.1)
    holders = {found: Unit(found.code, 3, "11680", found.native_name) for found in (one, other)}
    rows = [
        ("06236", "테헤란로", one),
        ("135090", "테헤란로87길", other),
        ("06236", "역삼로", one),
        ("06236", "샛길", one),
    ]
    return holders, [Stretch(*row, "") for row in rows]


def test_a_main_road_is_in_the_deepest_unit_that_holds_it_and_its_side_streets(street):
    assert {road.name: road.unit_code for road in roads(*street)} == {
        "Teheran-ro": "11680",
        "Yeoksam-ro": "11680101",
    }


def test_a_postcode_names_its_area_and_the_first_half_of_an_old_one_its_district(street):
    found = {row[:2] for row in (*postcodes(*street), *old_post_offices(*street))}
    assert found == {("06236", "11680101"), ("135090", "11680105"), ("135", "11680")}
