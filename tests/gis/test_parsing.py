import csv
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from geocordon.classifier.labels import AREA_LABELS, INDEX, LABELS
from geocordon.classifier.parsing.numbers import house_fields, lot_fields
from geocordon.classifier.parsing.street_line import street_lines
from geocordon.classifier.tagger.inference import load_tagger
from geocordon.classifier.tokens import tokenize
from geocordon.gis.parsing import label_address, parse_address

# Address, country, and the standard form of some of its fields.
PARSED = [
    (
        "3A/45 Jindabyne Rd, Oakleigh, VIC 3166",
        "",
        "flat_number=3; flat_number_suffix=A; number_first=45; street_name=JINDABYNE; street_type=ROAD; "
        "locality_name=OAKLEIGH; state=VICTORIA; postcode=3166",
    ),
    (
        "Unit 7, Level 2, 24-26B High Street Rd, Mount Waverley VIC 3149",
        "AU",
        "flat_type=UNIT; flat_number=7; floor_type=LEVEL; floor_number=2; number_first=24; number_last=26; "
        "number_last_suffix=B; street=HIGH STREET ROAD",
    ),
    ("Lot 12 Cannery Hwy, Leeton NSW 2705", "AU", "lot_number=12; street=CANNERY HIGHWAY"),
    (
        "1820 W Thistle Ave Ste 4 Yakima WA 98902-1144",
        "US",
        "house_number=1820; street=WEST THISTLE AVENUE; flat_type=SUITE; postcode=98902-1144",
    ),
    ("95 orchard st ne, third floor, salem or", "US", "street_suffix=NORTHEAST; floor_number=3"),
    ("P.O. Box 418, Kodiak, AK 99615, USA", "", "post_box=P O BOX 418; country_name=UNITED STATES"),
    ("6 St John's Cl, Ely CB7 4AB", "GB", "street=ST JOHN'S CLOSE; postcode=CB7 4AB"),
    ("770 boul. des Érables, Granby QC J2G 8C7", "CA", "street=BOULEVARD DES ÉRABLES; postcode=J2G 8C7"),
    (
        "Mme Odile Ferrand, 14 bis av. des Tanneurs, BP 212, 35304 Fougères CEDEX 4",
        "FR",
        "recipient=MME ODILE FERRAND; number_first=14; number_first_suffix=BIS; street=AVENUE DES TANNEURS; "
        "post_box=BP 212; postcode=35304; cedex=CEDEX 4",
    ),
    ("Mühlenstr. 9a, 24937 Flensburg", "DE", "house_number=9A; postcode=24937"),
    (
        "5F Kaede Bldg, 2-14-3 Kaigan, Minato-ku, Tokyo 105-0022",
        "JP",
        "floor_number=5; building_name=KAEDE BUILDING; block=2-14-3; locality_name=KAIGAN; postcode=105-0022",
    ),
    (
        "NO.18 HAIFENG RD XINGANG INDUSTRIAL PARK JIAOZHOU QINGDAO SHANDONG",
        "CN",
        "house_number=18; street=HAIFENG ROAD; park=XINGANG INDUSTRIAL PARK; level2=QINGDAO; state=SHANDONG",
    ),
    ("41-7 Sandan-ro 12beon-gil, Danwon-gu, Ansan-si", "KR", "number_first=41-7; level3=DANWON-GU"),
]

# Address, country, the words that name areas, and those that only look as if they did.
NAMESAKES = [
    ("88 SHANDONG ROAD GULOU NANJING JIANGSU", "CN", "GULOU NANJING JIANGSU", "SHANDONG"),
    ("Room 9 Fujian Building 3 Nanjing West Rd Wuhan", "CN", "Wuhan", "Fujian Nanjing"),
    ("QINGDAO HAIMU FOODS CO LTD 6 KEJI ST YANTAI CITY", "CN", "YANTAI", "QINGDAO"),
    ("OSAKA SEIMEI BLDG 4F 1-2-3 SAKAE NAKA-KU NAGOYA", "JP", "SAKAE NAKA NAGOYA", "OSAKA"),
    ("12 BUSAN-RO NAM-GU ULSAN", "KR", "NAM ULSAN", "BUSAN"),
    ("KAMPOT STREET SANGKAT CHAOM CHAU PHNOM PENH", "KH", "CHAOM PHNOM PENH", "KAMPOT"),
    ("410 OHIO AVE WICHITA KANSAS", "US", "WICHITA KANSAS", "OHIO"),
    ("PLOT 7 OLD PUNE ROAD KHOPOLI MAHARASHTRA", "IN", "KHOPOLI MAHARASHTRA", "PUNE"),
]


@pytest.mark.parametrize(("address", "country", "fields"), PARSED)
def test_an_address_is_parsed_into_standard_fields(address, country, fields):
    expected = dict(field.split("=") for field in fields.split("; "))
    standard = parse_address(address, country).standard
    assert {name: standard.get(name) for name in expected} == expected


@pytest.mark.parametrize(("address", "country", "areas", "namesakes"), NAMESAKES)
def test_the_tagger_tells_areas_from_what_is_named_after_them(address, country, areas, namesakes):
    tokens = tokenize(address)
    as_area = load_tagger().probabilities([tokens], [country]) @ np.isin(LABELS, list(AREA_LABELS))
    chances = dict(zip(tokens.words, as_area, strict=True))
    assert min(chances[word] for word in areas.split()) > 0.8
    assert max(chances[word] for word in namesakes.split()) < 0.2


@pytest.mark.parametrize(
    ("text", "parts"),
    [("12", "12"), ("B12-B14C", "B 12 B 14 C"), ("7 1/2", "7 1/2"), ("513-11", "513-11"), ("S/N", "S/N")],
)
def test_a_house_number_is_taken_apart_only_where_it_has_parts(text, parts):
    assert " ".join(filter(None, house_fields(text).values())) == parts


def test_a_lot_loses_its_type_word():
    assert list(lot_fields("Plot No. A-17").values()) == ["A", "17", ""]


def test_the_street_line_keeps_what_lies_below_the_units():
    tokens = tokenize("Acme, rm 4, No.8 n. Main st., Ely, Nevada")
    labels = "firm flat_type flat_number number_sign house_number street_direction street_name street_type"
    numbers = np.array([INDEX[label] for label in [*labels.split(), "locality", "level1"]])
    each = np.arange(len(numbers))
    (line,) = street_lines(tokens.words, each, tokens.gaps, each, numbers, np.array([0, len(each)]), "US")
    assert line == "ROOM 4, NO 8 NORTH MAIN STREET, ELY"


def test_an_address_is_labelled_alike_alone_and_among_others():
    addresses = [tokenize(address) for address, *_ in [*PARSED, ("",)]]
    together = load_tagger().probabilities(addresses, [""] * len(addresses))
    alone = np.concatenate([load_tagger().probabilities([tokens], [""]) for tokens in addresses])
    np.testing.assert_allclose(together, alone, atol=1e-4)


@given(st.text(max_size=60) | st.text("12Aa/- ,()St號", max_size=30))
def test_any_text_is_parsed_into_parts_of_itself(text):
    assert all(part in text for value in parse_address(text).typed.values() for part in value.split(", "))
    assert sum(len(tokenize(part).words) for _, part, _ in label_address(text)) == len(tokenize(text).words)


def test_parse_prints_each_part_as_typed_and_in_standard_form(run_command):
    assert "Jindabyne Rd  JINDABYNE ROAD" in run_command("parse", PARSED[0][0]).stdout
    parsed = json.loads(run_command("parse", PARSED[0][0], "--country", "Australia", "--json").stdout)
    assert (parsed["typed"]["state"], parsed["standard"]["state"]) == ("VIC", "VICTORIA")


def test_a_table_keeps_every_row_and_its_own_columns(run_command, tmp_path):
    source, output = tmp_path / "in.csv", tmp_path / "out.csv"
    source.write_text(f'id,address,country,street\n1,"8 Elm St, Reno NV",USA,\n2,,,\n3,{"x " * 600},,\n')
    assert run_command("parse", "--input", source, "--output", output).exit_code == 0
    first, empty, long = csv.DictReader(output.read_text("utf-8-sig").splitlines())
    assert (first["input_street"], first["street"], first["standard_street"]) == ("", "Elm St", "ELM STREET")
    assert empty["street"] == empty["parse_note"] == ""
    assert "longer than 1,000" in long["parse_note"]


@pytest.mark.parametrize("arguments", [(), ("x" * 1001,), ("8 Elm St", "--country", "Atlantis")])
def test_bad_input_gets_one_line(run_command, arguments):
    outcome = run_command("parse", *arguments)
    assert outcome.exit_code and outcome.stderr.count("\n") == 1
