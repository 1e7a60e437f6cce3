from functools import cache

import pyarrow.compute as pc
import pycountry
import pytest
import shapely

from geocordon.data.countries import NAMES, TWINS
from geocordon.data.folding import fold
from geocordon.data.geometry import metres_between, metres_outside
from geocordon.data.pack import read_catalogue, read_pack

pack = cache(read_pack)


@cache
def units(country):
    return {unit["code"]: unit for unit in pack(country).units.to_pylist()}


def chain(country, code):
    parent = units(country)[code]["parent_code"]
    return [*chain(country, parent), code] if parent else []


def names(row):
    return {
        fold(name)
        for name in (row["name"], row["native_name"] or "", *row["aliases"], *row.get("abbreviations", ()))
    }


def reaches(unit, lat, lon):
    return metres_outside(shapely.from_wkb(unit["geometry"]), lon, lat)[0] <= unit["tolerance_m"]


def test_every_country_has_a_pack_and_most_have_boundaries_below_level_1():
    bounded = {row["country"]: row["bounded_counts"] for row in read_catalogue().to_pylist()}
    assert set(bounded) == set(NAMES)
    assert sum(counts[0] > 0 for counts in bounded.values()) >= 190
    assert sum(any(counts[1:]) for counts in bounded.values()) >= 150


@pytest.mark.parametrize("country", ["US", "IN", "IT", "GB", "TR", "KE", "NP", "PH", "AE"])
def test_level_1_is_the_top_of_iso_3166_2_and_has_polygons(country):
    iso = {entry.code for entry in pycountry.subdivisions.get(country_code=country) if not entry.parent_code}
    top = [unit for unit in units(country).values() if unit["level"] == 1 and not unit["retired"]]
    assert {unit["code"] for unit in top} == iso - {twin.code for twin in TWINS.values()}
    assert all(unit["geometry"] for unit in top)


@pytest.mark.parametrize(
    ("codes", "name"),
    [
        ("US-CA 06037", "Los Angeles"),
        ("US-CA", "CA"),
        ("AU-NSW", "NSW"),
        ("IT-25 IT-MI", "MI"),
        ("DE-BY", "Bavaria"),
        ("ES-PV ES-BI", "Vizcaya"),
        ("FR-NAQ FR-33 332", "Bordeaux"),
        ("GB-ENG GB-KEN", "Kent"),
        ("BD-C BD-18", "Gazipur"),
        ("PH-40 PH-LAG", "Laguna"),
        ("ID-JI", "Jawa Timur"),
        ("IN-OD", "Orissa"),
        ("MX-CMX", "Distrito Federal"),
        ("TH-11 1103 110303", "Bang Pla"),
        ("TW-TPE TPE.NEIHU", "Neihu"),
    ],
)
def test_units_have_their_codes_parents_and_names(codes, name):
    country, expected = codes[:2], codes.split()
    assert chain(country, expected[-1]) == expected
    assert fold(name) in names(units(country)[expected[-1]])


@pytest.mark.parametrize(
    ("code", "lat", "lon"),
    [
        ("IN-TS", 17.385, 78.487),  # Hyderabad, in a state of 2014
        ("KE-30", -1.286, 36.817),  # Nairobi, in a county of 2013
        ("NP-P3", 27.717, 85.324),  # Kathmandu, in a province of 2015
        ("RU-MOW", 55.751, 37.618),  # which the boundary set lacks
        ("VN-SG", 10.98, 106.65),  # Thu Dau Mot, part of Ho Chi Minh City since 2025
        ("ES-CN", 28.1, -15.42),
        ("US-HI", 21.307, -157.858),
        ("US", 24.555, -81.78),  # Key West
        ("CL", -27.15, -109.43),  # Easter Island
        ("DE", 54.182, 7.885),  # Heligoland
        ("MV", 4.175, 73.509),
        ("SG", 1.266, 103.696),  # Jurong Island, which is reclaimed land
    ],
)
def test_polygons_reach_known_places(code, lat, lon):
    assert reaches(units(code[:2])[code], lat, lon)


def test_a_territory_with_its_own_pack_is_not_drawn_in_its_parents():
    assert not reaches(units("US")["US"], 18.2, -66.5)
    assert reaches(units("PR")["PR"], 18.2, -66.5)


@pytest.mark.parametrize(
    ("region", "name", "lat", "lon"),
    [
        ("IN-MH", "Bombay", 19.12, 72.87),
        ("DE-NW", "Cologne", 50.97, 7.0),
        ("IT-52", "Florence", 43.79, 11.22),
        ("ID-BT", "Pasarkemis", -6.17, 106.54),
        ("AE-DU", "JAFZA", 24.97, 55.09),
        ("AU-VIC", "Laverton North", -37.83, 144.79),
    ],
)
def test_towns_are_in_their_region_with_a_circle_around_their_sites(region, name, lat, lon):
    country = region[:2]
    towns = [place for place in pack(country).places.to_pylist() if fold(name) in names(place)]
    near = [
        t for t in towns if t["lat"] and metres_between(t["lon"], t["lat"], lon, lat) < t["radius_km"] * 1000
    ]
    assert {chain(country, town["unit_code"])[0] for town in near} == {region}


@pytest.mark.parametrize(("country", "name"), [("MX", "Mexico City"), ("ID", "Jakarta"), ("TR", "Istanbul")])
def test_a_city_of_many_districts_is_not_put_in_the_one_at_its_centre(country, name):
    rows = [place for place in pack(country).places.to_pylist() if place["name"] == name]
    assert {units(country)[place["unit_code"]]["level"] for place in rows} == {1}


@pytest.mark.parametrize(
    ("country", "postcode", "code"),
    [
        ("US", "93721", "06019"),
        ("GB", "CT1", "GB-KEN"),
        ("CA", "M5V", "CA-ON"),
        ("IN", "411018", "IN-MH"),
        ("TH", "74000", "7401"),
        ("TW", "114", "TPE.NEIHU"),
        ("AR", "1425", "AR-C"),
        ("ID", "15560", "ID-BT"),
    ],
)
def test_postcodes_lead_to_their_unit(country, postcode, code):
    rows = [row for row in pack(country).postcodes.to_pylist() if row["postcode"] == postcode]
    assert rows
    assert all(code in chain(country, row["unit_code"]) for row in rows)


def test_vietnams_old_provinces_and_districts_lead_to_todays():
    vietnam = units("VN")
    assert sum(unit["level"] == 1 and not unit["retired"] for unit in vietnam.values()) == 34
    assert vietnam["VN-57"]["successors"] == ["VN-SG"]
    di_an = vietnam["724"]
    assert (di_an["name"], di_an["parent_code"]) == ("Dĩ An", "VN-57")
    wards = [vietnam[code] for code in di_an["successors"]]
    assert "Tân Đông Hiệp" in {ward["name"] for ward in wards}
    assert {(ward["parent_code"], ward["boundary_origin"]) for ward in wards} == {("VN-SG", "predecessors")}


def test_chiefdoms_follow_the_province_that_was_made_after_their_polygons():
    parents = {unit["name"]: unit["parent_code"] for unit in units("SL").values()}
    assert (parents["Marampa"], parents["Makeni Town"]) == ("SL-NW", "SL-N")
    towns = {place["name"]: place["unit_code"] for place in read_pack("SL").places.to_pylist()}
    assert "SL-NW" in chain("SL", towns["Lunsar"])


def shares(country, table, column, value):
    rows = getattr(pack(country), table).filter(pc.field(column) == value).to_pylist()
    return {row["unit_code"]: row["share"] for row in rows}


def test_the_big_food_exporters_are_marked_complete_and_others_are_not():
    complete = {row["country"] for row in read_catalogue().to_pylist() if row["complete"]}
    assert complete >= {"BR", "CN", "DE", "ES", "FR", "ID", "IT", "MX", "NL", "PL", "TH", "US", "VN"}
    assert complete.isdisjoint({"GB", "IN", "NG"})


@pytest.mark.parametrize(
    ("country", "postcode", "codes"),
    [
        ("US", "11735", {"36059", "36103"}),  # Farmingdale, on the line between two counties
        ("BR", "04551", {"3550308"}),
        ("MX", "55340", {"15.033"}),
        ("ID", "42186", {"3604"}),
    ],
)
def test_a_postcode_is_shared_among_exactly_the_districts_that_it_serves(country, postcode, codes):
    found = shares(country, "postcodes", "postcode", postcode)
    assert set(found) == codes
    assert sum(found.values()) == pytest.approx(1, abs=0.01)


def test_a_city_and_the_district_of_its_name_have_their_own_postcodes_and_municipalities():
    (karlsruhe,) = shares("DE", "postcodes", "postcode", "76135")
    assert (units("DE")[karlsruhe]["name"], units("DE")[karlsruhe]["kind"]) == ("Karlsruhe", "city")
    assert sum(unit["parent_code"] == "1419" for unit in units("PL").values()) == 15  # the county round Płock


@pytest.mark.parametrize(
    ("country", "name", "code"),
    [
        ("ID", "Modern Cikande Industrial Estate", "3604"),
        ("CN", "TEDA", "120116"),
        ("TH", "Map Ta Phut Industrial Estate", "TH-21"),
    ],
)
def test_an_estate_is_in_its_unit_and_has_a_circle(country, name, code):
    rows = pack(country).places.filter(pc.field("name") == name).to_pylist()
    assert rows
    assert all(code in chain(country, row["unit_code"]) and row["radius_km"] for row in rows)


def test_only_moutier_left_bern_for_jura():
    swiss = {unit["name"]: code for code, unit in units("CH").items() if unit["level"] > 1}
    assert [chain("CH", swiss[name])[0] for name in ("Moutier", "Tavannes")] == ["CH-JU", "CH-BE"]


def test_the_places_round_a_capital_that_no_source_draws_may_be_in_it():
    assert "BY-HM" in shares("BY", "places", "name", "Syenitsa")


def test_communes_whose_polygons_may_not_be_passed_on_keep_their_province():
    communes = [unit for unit in units("AO").values() if unit["level"] == 2]
    assert len(communes) > 500
    assert all(unit["parent_code"].startswith("AO-") and not unit["geometry"] for unit in communes)
