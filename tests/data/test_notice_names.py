from collections import defaultdict
from functools import cache

import pycountry
import pytest

from geocordon.data.builders.notices.hangul import from_hepburn, from_pinyin
from geocordon.data.countries import TWINS
from geocordon.data.pack import read_catalogue, read_groups, read_pack, read_translations


@cache
def units(country):
    table = read_pack(country).units.select(["code", "level", "name", "retired"])
    return {unit["code"]: unit for unit in table.to_pylist()}


@cache
def translations():
    names = defaultdict(list)
    for row in read_translations().to_pylist():
        names[row["country"], row["code"], row["language"]].append(row)
    return names


def group(key):
    (found,) = [row for row in read_groups().to_pylist() if key in (*row["aliases"], *row["codes"])]
    return found


@pytest.mark.parametrize(
    ("country", "code", "language", "name", "short"),
    [
        ("JP", "JP-07", "ko", "후쿠시마현", "후쿠시마"),
        ("JP", "JP-07", "zh", "福岛县", "福岛"),
        ("JP", "07204", "ko", "이와키시", "이와키"),
        ("JP", "07547", "ko", "나미에정", "나미에"),
        ("JP", "34100", "zh", "广岛市", "广岛"),
        ("CN", "CN-SD", "ko", "산둥성", "산둥"),
        ("CN", "CN-TJ", "ko", "톈진시", "톈진"),
        ("CN", "370200", "ko", "칭다오시", "칭다오"),
        ("CN", "370200", "ja", "青島市", "青島"),
        ("IT", "IT-PR", "zh", "帕尔马省", "帕尔马"),
        ("US", "US-CA", "ja", "カリフォルニア州", "カリフォルニア"),
    ],
)
def test_a_units_first_translation_is_its_usual_name(country, code, language, name, short):
    usual = translations()[country, code, language][0]
    assert (usual["name"], usual["short"]) == (name, short)


def test_the_korean_reading_of_a_chinese_province_is_known_too():
    assert "산동성" in [row["name"] for row in translations()["CN", "CN-SD", "ko"]]


@pytest.mark.parametrize("country", ["JP", "CN"])
def test_every_unit_of_japan_and_china_has_a_korean_name(country):
    todays = [code for code, unit in units(country).items() if unit["level"] and not unit["retired"]]
    assert [code for code in todays if not translations()[country, code, "ko"]] == []


def test_the_rules_for_hangul_give_the_names_that_cldr_has_for_japans_prefectures():
    for code, unit in units("JP").items():
        if unit["level"] == 1:
            assert from_hepburn(unit["name"]) == translations()["JP", code, "ko"][0]["short"]


@pytest.mark.parametrize(
    ("pinyin", "hangul"),
    [
        ("Xi'an", "시안"),
        ("Jinan", "지난"),
        ("Quanzhou", "취안저우"),
        ("Shijiazhuang", "스자좡"),
        ("Tibet", ""),
    ],
)
def test_pinyin_is_written_in_hangul(pinyin, hangul):
    assert from_pinyin(pinyin) == hangul


@pytest.mark.parametrize(
    ("key", "member", "count", "wider"),
    [
        ("ID-JW", "ID:ID-BT", 6, False),
        ("도호쿠", "JP:JP-07", 6, False),
        ("EU", "PL:PL", 27, False),
        ("CN-37", "CN:CN-SD", 1, False),
        ("IN-TG", "IN:IN-TS", 1, False),
        ("MX-DIF", "MX:MX-CMX", 1, False),
        ("FR-69M", "FR:FR-69", 1, True),
        ("NZ-N", "NZ:NZ-WGN", 9, False),
    ],
)
def test_groups_and_other_codes_lead_to_their_units(key, member, count, wider):
    found = group(key)
    assert (member in found["members"], len(found["members"]), found["wider"]) == (True, count, wider)


def test_every_member_and_every_translated_unit_is_in_its_pack():
    named = {tuple(member.split(":")) for row in read_groups().to_pylist() for member in row["members"]}
    named |= {(row["country"], row["code"]) for row in read_translations().to_pylist()}
    assert [(country, code) for country, code in named if code not in units(country)] == []


def test_no_code_means_two_things():
    codes = [code for row in read_groups().to_pylist() for code in row["codes"]]
    assert len(codes) == len(set(codes))
    assert [code for code in codes if code in units(code[:2])] == []


def test_every_current_iso_code_leads_somewhere():
    known = {code for country in read_catalogue()["country"].to_pylist() for code in units(country)}
    known |= {code for row in read_groups().to_pylist() for code in row["codes"]}
    known |= {twin.code for twin in TWINS.values()}
    assert sorted({entry.code for entry in pycountry.subdivisions} - known) == []
