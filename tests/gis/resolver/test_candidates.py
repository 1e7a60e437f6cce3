"""What stays a candidate decides who is on a list."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from geocordon.classifier.tokens import LONGEST_ADDRESS
from geocordon.data.pack import unit_key


def keys(result):
    return {candidate.unit_key for candidate in result.candidates}


def chains(result):
    return " | ".join(candidate.chain for candidate in result.candidates)


def test_a_clean_address_has_one_candidate(verifier):
    result = verifier.verify("41 Songling Road, Laoshan District, Qingdao, Shandong", "CN")
    assert keys(result) == {unit_key("CN", "370212")}


def test_both_sides_of_a_contradiction_stay(verifier):
    result = verifier.verify("19 Heshan Road, Jimo District, Qingdao City, Hebei Province", "CN")
    assert keys(result) == {unit_key("CN", "370215"), unit_key("CN", "CN-HE")}
    assert result.confidence < 0.97
    assert '"Hebei" points to Hebei, China' in result.notes


def test_a_third_side_of_a_contradiction_stays_too(verifier):
    result = verifier.verify("4 Pier Road, Jimo District, Laoshan District, Qingdao 361006", "CN")
    assert {unit_key("CN", "370215"), unit_key("CN", "370212")} < keys(result)
    assert "Xiamen" in chains(result)


def test_a_valid_postcode_elsewhere_stays_a_candidate_and_is_not_mended(verifier):
    result = verifier.verify("2-14 Sakanamachi, Ishinomaki-shi, Miyagi-ken 971-8101", "JP")
    assert (result.level2, result.postcode, result.status) == ("Ishinomaki", "971-8101", "verified")
    assert keys(result) == {unit_key("JP", "04202"), unit_key("JP", "07204")}


def test_a_postcode_that_does_not_exist_is_mended_and_adds_no_candidate(verifier):
    clean = verifier.verify("2-14 Sakanamachi, Ishinomaki-shi, Miyagi-ken 986-0022", "JP")
    assert keys(clean) == {unit_key("JP", "04202")}

    result = verifier.verify("2-14 Sakanamachi, Ishinomaki-shi, Miyagi-ken 986-0092", "JP")
    assert (result.status, keys(result)) == ("corrected", keys(clean))
    assert result.postcode.startswith("986-00") and result.postcode != "986-0092"


def test_every_successor_of_a_split_unit_is_a_candidate_that_remembers_it(verifier):
    result = verifier.verify("Jung-gu, Incheon", "KR")
    assert "Jemulpo" in chains(result) and "Yeongjong" in chains(result)
    assert {candidate.former_key for candidate in result.candidates} == {unit_key("KR", "28110")}
    assert (result.level1_code, result.level2) == ("KR-28", "")


def test_a_retired_province_rules_out_a_ward_of_the_same_name_in_the_city_that_it_joined(verifier):
    result = verifier.verify("12 Le Loi, Phu Tho Ward, Thu Dau Mot, Binh Duong Province", "VN")
    assert "Phú Thọ," not in chains(result) and "Thủ Dầu Một" in chains(result)


def test_a_prefecture_is_not_taken_for_its_capital(verifier):
    result = verifier.verify("Fukushima Prefecture", "JP")
    assert result.candidates[0].unit_key == unit_key("JP", "JP-07")


def test_an_unresolved_address_is_anywhere_in_its_country(verifier):
    result = verifier.verify("Second floor, Building C", "KH")
    assert (result.status, result.confidence, keys(result)) == ("unresolved", 0, {unit_key("KH", "KH")})


def test_an_address_without_any_country_is_anywhere(verifier):
    result = verifier.verify("Second floor, Building C", "Atlantis")
    assert (result.status, result.candidates, result.lat) == ("unresolved", (), None)
    assert any("Atlantis" in note for note in result.notes)


def test_a_doubted_country_column_stays_a_candidate(verifier):
    result = verifier.verify("41 Songling Road, Laoshan District, Qingdao, Shandong, China", "KR")
    assert keys(result) == {unit_key("CN", "370212"), unit_key("KR", "KR")}


def test_a_town_narrows_the_circle(verifier):
    city = verifier.verify("Iwaki-shi, Fukushima", "JP")
    town = verifier.verify("Onahama, Iwaki-shi, Fukushima 971-8101", "JP")
    assert town.radius_km < city.radius_km / 3
    assert (town.lat, town.lon) == pytest.approx((36.95, 140.9), abs=0.05)
    assert city.candidates[0].spot is None and town.candidates[0].spot


def test_an_overlong_address_is_marked_and_its_neighbours_are_not(verifier):
    long = "Qingdao, " * LONGEST_ADDRESS
    first, second = verifier.verify_many([(long, "CN"), ("Qingdao, Shandong", "CN")])
    assert (first.status, keys(first)) == ("unresolved", {unit_key("CN", "CN")})
    assert "limit" in first.notes[0]
    assert second.level2 == "Qingdao"


WORDS = [
    "Qingdao",
    "Fuchu",
    "Seo-gu",
    "Kandal",
    "Road",
    "City",
    "-shi",
    "Khan",
    "山东省",
    "서구",
    "266100",
    "971-8101",
]
PIECES = st.one_of(st.sampled_from(WORDS), st.sampled_from([" ", ", ", "-", "\n"]), st.text(max_size=6))


@given(pieces=st.lists(PIECES, max_size=25), country=st.sampled_from(["CN", "JP", "KR", "KH"]))
def test_any_text_gives_candidates_that_add_up_and_evidence_that_adds_up(verifier, pieces, country):
    result = verifier.verify("".join(pieces), country, explain=True)

    assert sum(candidate.probability for candidate in result.candidates) == pytest.approx(1, abs=0.02)
    assert 0 <= result.confidence <= 1 and 0 <= result.quality_score <= 1
    assert result.readings
    for reading in result.readings:
        assert sum(evidence.weight for evidence in reading.evidence) == pytest.approx(reading.score)


@given(st.sampled_from([str.upper, str.lower, str.title]), st.sampled_from([",", ", ", " ,", "\n", " , "]))
def test_case_and_separators_change_nothing(verifier, recase, separator):
    parts = ["No. 41 Songling Road", "Laoshan District", "Qingdao", "Shandong"]
    assert keys(verifier.verify(recase(separator.join(parts)), "CN")) == {unit_key("CN", "370212")}


def test_a_town_name_with_too_many_meanings_leaves_the_whole_country_open(verifier):
    result = verifier.verify("Food Park, Chengguan Town", "CN")
    assert result.status in ("ambiguous", "unresolved")
    assert unit_key("CN", "CN") in keys(result)


@pytest.mark.parametrize(
    ("country", "address"),
    [
        ("CN", "Plot 6, Huangzhou Industrial Estate"),
        ("JP", "Machida Engineering Center 3F"),
        ("AE", "Shed 4, Industrial Area 12"),
        ("TR", "Kuzey Edirne Asfalti No 88"),
    ],
)
def test_a_lone_name_inside_a_phrase_clears_no_part_of_the_country(verifier, country, address):
    assert any(", " not in candidate.chain for candidate in verifier.verify(address, country).candidates)


@pytest.mark.xfail(strict=True, reason="the seat of Raoping, a large town of that name, keeps 1%")
def test_a_lone_name_that_is_a_field_of_its_own_is_trusted(verifier):
    assert keys(verifier.verify("Plot 6, Jiangbei Road, Huanggang", "CN")) == {unit_key("CN", "421100")}


def test_the_first_word_of_an_unknown_name_is_not_taken_for_a_name_cut_short(verifier):
    assert verifier.verify("Jl. Sutami 3, Tanjung Merpati, Lampung", "ID").level2 == ""


def test_every_likely_namesake_of_a_lone_name_stays(verifier):
    found = chains(verifier.verify("3-8-1 Kita-ku", "JP"))
    assert all(f"Kita, {city}," in found for city in ("Osaka", "Nagoya", "Sapporo", "Tokyo"))


def test_a_town_named_after_another_state_is_not_taken_for_that_state(verifier):
    assert "Missouri" in verifier.verify("80 Depot Street, Maryland Heights", "US").candidates[0].chain
