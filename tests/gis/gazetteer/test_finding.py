import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import text

from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer import child_units, find_unit, map_layer, search_units, units_at

MEANINGS = {
    "IS": "IS",
    "is-1": "IS-1",
    "IS-01": "IS-1",
    "IS–1": "IS-1",
    " IS: 12 ": "IS:12",
    "IS:IS-2": "IS-2",
    "IS-9": "IS-2",
    "IS:19": "IS:19",
    "Oldacre": "IS:19",
    "CN-HK": "HK",
    "Hong Kong": "HK",
    "아이슬란드": "IS",
    "China": "CN",
    "China County": "US:13001",
    "China (Georgia)": "US:13001",
    "Georgia, USA": "US-GA",
    "State of Georgia": "US-GA",
    "BIRKIHOLMUR": "IS:12",
    "Kingsvik": "IS:21",
    "Alderby City": "IS:22",
    "Alderby, Northmark": "IS:11",
    "Alderby, NM": "IS:11",
    "Southmark Province Alderby": "IS:22",
    "Cedarvik, Iceland": "IS:21",
    "Cedarvik, 아이슬란드": "IS:21",
    "Cedarvik, US-GA": "US:13002",
    "Harbourside, China": "HK-1",
    "Northmark Region": "IS-1",
    "the Province of Northmark": "IS-1",
    "노스마크주": "IS-1",
    "노스마크": "IS-1",
    "IS-BH": "IS:12",
    "Alderby, West Coast": "IS:11",
}


def test_codes_and_names_find_their_units(world):
    assert {region: find_unit(world, region).region for region in MEANINGS} == MEANINGS


def test_a_name_with_several_meanings_is_refused_whichever_countries_are_loaded(world):
    find_unit(world, "IS")
    with pytest.raises(GeocordonError, match=r"IS:21 Cedarvik \(district\), Southmark, Iceland; US:13002"):
        find_unit(world, "Cedarvik")
    with pytest.raises(GeocordonError, match=r"GE Georgia; US-GA Georgia \(state\)"):
        find_unit(world, "Georgia")


def test_unknown_regions_are_refused_with_the_nearest(world):
    refusals = {
        "Birchhlom": "nearest: IS:12 Birchholm",
        "Birchholm, Southmark": "nearest: IS:12 Birchholm",
        "IS:99": "Iceland has no unit with the code IS:99",
        "IS-7": "Iceland has no unit with the code IS-7",
        "FR": "no pack for France",
        " ": "1 to 200 characters",
        "x" * 201: "1 to 200 characters",
    }
    for region, message in refusals.items():
        with pytest.raises(GeocordonError, match=message):
            find_unit(world, region)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text() | st.text("IS:-12, Alderby"))
def test_any_text_gives_a_unit_that_search_offers_or_a_refusal(world, region):
    offered = search_units(world, region)
    try:
        unit = find_unit(world, region)
    except GeocordonError as error:
        assert "database" not in str(error)
    else:
        assert unit.key in [found.key for found in offered]


def test_search_takes_beginnings_misspellings_and_parents_and_loads_nothing(world):
    def regions(typed):
        return [unit.region for unit in search_units(world, typed)]

    assert regions("ald") == ["IS:11", "IS:22"]
    assert regions("ald, sou") == ["IS:22"]
    assert regions("Nortmark") == ["IS-1"]
    assert regions("") == []
    with world.begin() as connection:
        assert connection.scalar(text("SELECT count(*) FROM geocordon.unit")) == 0
    assert regions("IS-01") == ["IS-1"]


def test_a_layer_has_the_children_in_force(world):
    features = map_layer(world, "IS-1")["features"]
    assert [(f["properties"]["region"], f["properties"]["has_children"]) for f in features] == [
        ("IS:11", False),
        ("IS:12", True),
    ]
    assert features[0]["geometry"]["type"] == "MultiPolygon"
    assert map_layer(world, "IS:12")["features"][0]["properties"]["borrowed"]
    assert [unit.region for unit in child_units(world, "CN")] == ["CN-GD", "HK"]
    assert len(map_layer(world, None)["features"]) == len(child_units(world, None)) == 5


def test_a_point_gives_its_chain(world):
    assert [unit.region for unit in units_at(world, 11.5, 1.5)] == ["IS", "IS-1", "IS:12"]
    assert units_at(world, 50, 1.5) == []


def test_a_type_word_picks_among_namesakes_of_one_level(database):
    assert find_unit(database, "Iwaki City").region == "JP:07204"


def test_districts_that_share_one_polygon_are_all_named_on_it(database):
    dalian = {f["properties"]["name"]: f["properties"] for f in map_layer(database, "CN:210200")["features"]}
    assert dalian["Zhongshan"]["label"] == "Ganjingzi / Shahekou / Xigang / Zhongshan"
    assert dalian["Ganjingzi"]["label"] == dalian["Zhongshan"]["label"]
    assert dalian["Ganjingzi"]["borrowed"]
    assert (dalian["Zhuanghe"]["label"], dalian["Zhuanghe"]["borrowed"]) == ("Zhuanghe", False)
