from functools import cache

import pytest
import shapely

from geocordon.data.folding import fold
from geocordon.data.geometry import metres_between, metres_outside
from geocordon.data.pack import read_pack


@cache
def units(country):
    return {unit["code"]: unit for unit in read_pack(country).units.to_pylist()}


@cache
def places(country):
    return read_pack(country).places.to_pylist()


def today(country, level):
    return [unit for unit in units(country).values() if unit["level"] == level and not unit["retired"]]


def polygon(unit):
    return shapely.from_wkb(unit["geometry"])


def names(row):
    return {fold(name) for name in (row["name"], *row["aliases"], *row.get("former_names", ()))}


@pytest.mark.parametrize(("country", "least"), [("CN", 0.99), ("KH", 0.95)])
def test_nearly_all_level_3_units_have_their_own_or_a_predecessors_polygon(country, least):
    lowest = today(country, 3)
    assert sum(unit["boundary_origin"] in ("own", "predecessors") for unit in lowest) >= least * len(lowest)


@pytest.mark.parametrize(
    ("country", "code", "name"),
    [
        ("CN", "150100", "Hohhot"),
        ("CN", "150100", "Huhehaote"),
        ("CN", "350200", "Amoy"),
        ("CN", "141100", "Lvliang"),
        ("CN", "420600", "Xiangfan"),
        ("CN", "330603", "Shaoxing County"),
        ("CN", "510117", "Pixian"),
        ("CN", "CN-XZ", "Xizang"),
        ("KH", "KH-18", "Kompong Som"),
        ("KH", "0110", "Poipet"),
        ("KH", "1203", "7 Makara"),
        ("KH", "121301", "Boeng Keng Kang 1"),
    ],
)
def test_a_unit_answers_to_its_other_names(country, code, name):
    assert fold(name) in names(units(country)[code])


def test_no_county_claims_the_name_of_a_prefecture_as_its_former_name():
    cities = {fold(unit["name"]): unit["code"] for unit in today("CN", 2)}
    for county in today("CN", 3):
        assert county["parent_code"] not in map(cities.get, map(fold, county["former_names"]))
    assert "haikou" not in names(units("CN")["440113"])


@pytest.mark.parametrize(
    ("country", "code", "successors"),
    [
        ("CN", "370284", ["370211"]),
        ("CN", "310119", ["310115"]),
        ("CN", "330104", ["330102", "330114"]),
        ("KH", "0505", ["0509", "0510"]),
        ("KH", "120905", ["120914", "120915"]),
    ],
)
def test_a_retired_unit_leads_to_its_successors(country, code, successors):
    assert units(country)[code]["successors"] == successors


@pytest.mark.parametrize(
    ("country", "name", "code"),
    [
        ("CN", "Suzhou Industrial Park", "320500"),
        ("CN", "TEDA", "120116"),
        ("CN", "Dayawan", "441303"),
        ("CN", "Houjie", "441900"),
        ("CN", "Xiaolan", "442000"),
        ("CN", "Shajing", "440306"),
        ("KH", "PPSEZ", "1214"),
        ("KH", "Prey Tea 2", "120918"),
    ],
)
def test_a_place_is_in_its_unit(country, name, code):
    assert any(fold(name) in names(place) for place in places(country) if place["unit_code"] == code)


@pytest.mark.parametrize(
    ("country", "code", "lat", "lon"),
    [
        ("CN", "511102", 29.56, 103.76),  # Leshan and Neijiang each have a Shizhong
        ("CN", "511002", 29.59, 105.05),
        ("CN", "130703", 40.82, 114.87),  # Zhangjiakou's Qiaoxi
        ("CN", "330114", 30.31, 120.49),  # Qiantang, made in 2021 of two districts' land
        ("CN", "460203", 18.28, 109.57),
        ("CN", "632800", 37.85, 95.36),  # Da Qaidam, in no county
        ("CN", "441900", 22.81, 113.80),
        ("KH", "120211", 11.576, 104.923),
        ("KH", "2008", 11.08, 106.15),
        ("KH", "1801", 10.62, 103.52),
    ],
)
def test_a_known_spot_is_in_its_units_polygon_and_circle(country, code, lat, lon):
    unit = units(country)[code]
    assert metres_outside(polygon(unit), lon, lat)[0] < 1000
    assert metres_between(unit["lon"], unit["lat"], lon, lat) < unit["radius_km"] * 1000


def test_every_located_township_is_within_its_units_tolerance():
    shapes = {code: polygon(unit) for code, unit in units("CN").items() if unit["geometry"]}
    located = [place for place in places("CN") if place["lat"]]
    outside = [p for p in located if not shapely.intersects_xy(shapes[p["unit_code"]], p["lon"], p["lat"])]
    assert len(located) > 10_000
    for place in outside:
        metres = metres_outside(shapes[place["unit_code"]], place["lon"], place["lat"])[0]
        # Each part of an estate that crosses a border has the centre of the whole.
        reach = 1000 * place["radius_km"] if (place["share"] or 1) < 1 else 0
        assert metres <= max(reach, units("CN")[place["unit_code"]]["tolerance_m"] + 20), place


def test_communes_named_north_or_east_lie_north_or_east_of_their_twins():
    communes = {(unit["parent_code"], unit["name"]): unit for unit in today("KH", 3)}
    pairs = [
        (unit, twin, axis)
        for (district, name), unit in communes.items()
        for side, other, axis in (
            ("Khang Cheung", "Khang Tboung", "lat"),
            ("Khang Kaeut", "Khang Lech", "lon"),
        )
        if name.endswith(side) and (twin := communes.get((district, name.replace(side, other))))
    ]
    assert len(pairs) > 10
    assert [unit["name"] for unit, twin, axis in pairs if unit[axis] <= twin[axis]] == []


def test_hong_kong_macao_and_kinmen_are_left_to_their_own_packs():
    china = polygon(units("CN")["CN"])
    assert not any(shapely.intersects_xy(china, [114.17, 113.56, 118.35], [22.32, 22.14, 24.44]))


def test_a_citys_generic_postcode_is_on_the_prefecture_and_a_countys_on_the_county():
    holders = {row["postcode"]: row["unit_code"] for row in read_pack("CN").postcodes.to_pylist()}
    assert [holders[code] for code in ("215000", "215300", "511400")] == ["320500", "320583", "440100"]
