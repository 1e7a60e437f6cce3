from functools import cache
from statistics import median

import pycountry
import pytest
import shapely

from geocordon.data.geometry import metres_between
from geocordon.data.pack import read_pack


@cache
def units(country):
    return {unit["code"]: unit for unit in read_pack(country).units.to_pylist()}


@cache
def columns(country, table):
    return getattr(read_pack(country), table).to_pandas()


def todays(country, level):
    return [unit for unit in units(country).values() if unit["level"] == level and not unit["retired"]]


def chain(country, code):
    unit = units(country)[code]
    return f"{chain(country, unit['parent_code'])}/{unit['name']}" if unit["level"] > 1 else unit["name"]


@pytest.mark.parametrize("country", ["JP", "KR"])
def test_level_1_is_iso_3166_2(country):
    expected = {division.code for division in pycountry.subdivisions.get(country_code=country)}
    assert {unit["code"] for unit in todays(country, 1)} == expected


@pytest.mark.parametrize(("country", "count"), [("JP", 1741), ("KR", 229)])
def test_every_municipality_is_there_with_a_polygon(country, count):
    assert len(todays(country, 2)) == count
    assert all(unit["geometry"] for unit in todays(country, 2) + todays(country, 3))


@pytest.mark.parametrize(
    ("country", "code", "expected"),
    [
        ("JP", "14109", "Kanagawa/Yokohama/Kohoku"),
        ("JP", "13103", "Tokyo/Minato"),
        ("JP", "13401", "Tokyo/Hachijo"),
        ("JP", "22139", "Shizuoka/Hamamatsu/Hamana"),
        ("JP", "34106", "Hiroshima/Hiroshima/Asakita"),
        ("JP", "40101", "Fukuoka/Kitakyushu/Moji"),
        ("KR", "41135", "Gyeonggi/Seongnam/Bundang"),
        ("KR", "43112", "Chungcheongbuk/Cheongju/Seowon"),
        ("KR", "41192", "Gyeonggi/Bucheon/Wonmi"),
        ("KR", "41597", "Gyeonggi/Hwaseong/Dongtan"),
        ("KR", "27720", "Daegu/Gunwi"),
        ("KR", "28177", "Incheon/Michuhol"),
        ("KR", "11680101", "Seoul/Gangnam/Yeoksam"),
        ("KR", "36110250", "Sejong/Jochiwon"),
        ("KR", "51150", "Gangwon/Gangneung"),
    ],
)
def test_units_have_todays_codes_names_and_parents(country, code, expected):
    assert chain(country, code) == expected


@pytest.mark.parametrize(
    ("country", "code", "name", "successors"),
    [
        ("JP", "07563", "Odaka", ["07212"]),
        ("JP", "13217", "Hoya", ["13229"]),
        ("JP", "19341", "Kamikuishiki", ["19201", "19430"]),
        ("JP", "20431", "Yamaguchi", ["21206"]),
        ("JP", "22135", "Kita", ["22138", "22139"]),
        ("KR", "48160", "Masan", ["48125", "48127"]),
        ("KR", "44730", "Yeongi", ["KR-50"]),
        ("KR", "28260", "Seo", ["28275", "28290"]),
    ],
)
def test_retired_units_lead_to_their_successors(country, code, name, successors):
    unit = units(country)[code]
    assert unit["retired"] and (unit["name"], unit["successors"]) == (name, successors)


@pytest.mark.parametrize(
    ("country", "lat", "lon", "code"),
    [
        ("JP", 37.4214, 141.0260, "07545"),  # Fukushima Daiichi
        ("JP", 35.5075, 139.6176, "14109"),  # Shin-Yokohama station
        ("JP", 34.7025, 135.4959, "27127"),  # Osaka station
        ("KR", 37.5663, 126.9779, "11140"),  # Seoul city hall
        ("KR", 37.4602, 126.4407, "28155"),  # Incheon airport
        ("KR", 36.6200, 127.3270, "43113"),  # Osong station
    ],
)
def test_landmarks_lie_in_their_units(country, lat, lon, code):
    assert shapely.contains_xy(shapely.from_wkb(units(country)[code]["geometry"]), lon, lat)


@pytest.mark.parametrize(
    ("country", "postcode", "code", "lat", "lon"),
    [
        ("JP", "1000005", "13101", 35.6812, 139.7671),  # Tokyo station
        ("JP", "1638001", "13104", 35.6896, 139.6921),  # the business code of Tokyo's government
        ("KR", "08826", "11620102", 37.4599, 126.9519),  # Seoul National University
        ("KR", "151895", "11620102", 37.4790, 126.9380),  # a six-digit code of Sillim-dong
    ],
)
def test_a_postcode_has_its_unit_and_a_small_circle_around_the_site(country, postcode, code, lat, lon):
    rows = columns(country, "postcodes")
    (row,) = rows[(rows.postcode == postcode) & (rows.unit_code == code)].itertuples()
    assert metres_between(row.lon, row.lat, lon, lat) / 1000 < row.radius_km < 5


@pytest.mark.parametrize(
    ("country", "name", "kind", "code"),
    [
        ("JP", "Marunouchi", "town", "13101"),
        ("JP", "Kita 7-jo Nishi", "town", "01102"),
        ("JP", "Kanda Jinbocho", "town", "13101"),
        ("JP", "Futaba", "gun", "07545"),
        ("JP", "Kitasaitama", "gun", "11210"),
        ("KR", "Sangdaewon", "dong", "41133"),
        ("KR", "Hyangnam", "eup", "41591"),
        ("KR", "Teheran-ro", "road", "11680"),
    ],
)
def test_places_lead_to_their_units(country, name, kind, code):
    places = columns(country, "places")
    assert code in set(places[(places.name == name) & (places.kind == kind)].unit_code)


def test_nearly_all_of_japans_postcodes_have_a_small_circle():
    rows = columns("JP", "postcodes")
    radii = rows[rows.postcode.str.len() == 7].radius_km
    assert radii.notna().mean() > 0.93
    assert median(radii.dropna()) < 1.5


def test_korean_districts_with_reclaimed_land_have_a_wider_tolerance():
    assert units("KR")["28185"]["tolerance_m"] > units("KR")["11680"]["tolerance_m"]
