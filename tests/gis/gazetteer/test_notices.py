"""Names as officials and notices write them, against the shipped gazetteer."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer import find_region, find_unit, read_notice
from geocordon.gis.gazetteer.notices import MAX_CHARACTERS
from geocordon.gis.zones import Circle, build_zone, describe, region

KYUSHU = "JP-43 JP-45 JP-46"
NOTICES = {
    "Kumamoto, Miyazaki and Kagoshima": KYUSHU,
    "Kumamoto\tMiyazaki\tKagoshima\r\n": KYUSHU,
    "the prefectures of Kumamoto, Miyazaki & Kagoshima, Japan.": KYUSHU,
    "Japan:\n1. Kumamoto-ken\n2. Miyazaki (宮崎県)\n3. JP-46": KYUSHU,
    "熊本県 宮崎県及び鹿児島県": KYUSHU,
    "구마모토, 미야자키, 가고시마 등 3개 현": KYUSHU,
    "熊本县、宫崎县和鹿儿岛县": KYUSHU,
    "Kumamoto and Miyazaki cities": "JP:43100 JP:45201",
    "Miyazaki, Nobeoka and Miyakonojo": "JP:45201 JP:45203 JP:45202",
    "Nobeoka, Miyazaki": "JP:45203",
    "Fuchu and Onomichi in Hiroshima Prefecture; Fuchu, Tokyo": "? JP:34205 JP:13206",
    "Tokyo: Fuchu, Chofu\nHiroshima: Onomichi": "JP:13206 JP:13208 JP:34205",
    "Fuchu, Chofu and Mitaka": "JP:13206 JP:13208 JP:13204",
    "Miyagi, Gunma": "JP-04 JP-10",
    "山东省青岛市、烟台市": "CN:370200 CN:370600",
    "Georgia, Alabama and Florida": "US-GA US-AL US-FL",
    "Georgia, Bosnia and Herzegovina, and Trinidad and Tobago": "GE BA TT",
    "Java, Bali and Lampung": "ID-JW ID-BA ID-LA",
    "Provincia di Parma e provincia di Piacenza": "IT-PR IT-PC",
    "w województwie lubelskim:\npowiat puławski\npowiaty rycki i łukowski": "PL:0614 PL:0616 PL:0611",
    "Kumamoto, Miyazaky, Kagoshima": "JP-43 ? JP-46",
    "the prefectures of Miyagi, Iwate and Onahama": "JP-04 JP-03 ?",
    "Tokyo, Nagano and Saitama.": "JP-13 JP-20 JP-11",
    "福島県、宮城県": "JP-07 JP-04",
    "Laoshan, Qingdao": "CN:370212",
    "Iwaki, Fukushima": "JP:07204",
    "Tokyo, Nagano, Qqqqzz": "JP-13 JP-20 ?",
    "Aomori, Iwate, Hukusima and Gumma": "JP-02 JP-03 JP-07 JP-10",
    "Kumamoto except Yatsushiro": "?",
    "Japan\nKumamoto\nMiyazaki": "? JP-43 JP-45",
    "Nobeoka, Miyakonojo, Miyazaki": "JP:45203 JP:45202 ?",
    "Nobeoka and Sapporo in Miyazaki Prefecture": "JP:45203 ?",
}
NAMES = {
    "산둥성": "CN-SD",
    "톈진": "CN-TJ",
    "福島縣": "JP-07",
    "Java": "ID-JW",
    "Tohoku": "Tohoku, Japan",
    "the EU": "European Union",
    "CN-37": "CN-37",
    "Gangseogu, Busan": "KR:26440",
}


def taken(readings):
    return " ".join(each.region.text if each.region else "?" for each in readings if not each.is_parent)


@pytest.mark.parametrize("notice", NOTICES)
def test_every_name_of_a_notice_is_taken_for_one_region_or_named_as_failed(module_database, notice):
    assert taken(read_notice(module_database, notice)) == NOTICES[notice]


@pytest.mark.parametrize("name", NAMES)
def test_the_names_that_officials_use_are_known(module_database, name):
    assert find_region(module_database, name).text == NAMES[name]


def test_a_type_word_tells_a_district_from_its_city(module_database):
    readings = read_notice(module_database, "Landkreise Vechta und Osnabrück\nStadt Osnabrück")
    assert [each.region.label.split(",")[0] for each in readings] == [
        "Vechta (district)",
        "Osnabrück (district)",
        "Osnabrück (city)",
    ]


def test_an_inflected_parent_settles_a_common_name(module_database):
    *towns, county = read_notice(module_database, "gminy Wąwolnica i Baranów w powiecie puławskim")
    assert county.is_parent
    assert [each.region.label.split(", ")[1] for each in towns] == ["puławski"] * 2


def test_a_name_is_not_taken_alone_when_something_better_known_bears_it(module_database):
    with pytest.raises(GeocordonError, match=r"Jamaica.*Oregon"):
        find_region(module_database, "Portland")
    assert find_region(module_database, "Portland", countries=["JM"]).text == "JM-04"
    with pytest.raises(GeocordonError, match="no region in Japan"):
        find_region(module_database, "Portland", countries=["JP"])


@pytest.mark.parametrize("name", ["Onahama, Iwaki", "postcode 971-8101, Japan"])
def test_a_town_or_postcode_is_the_circle_that_holds_it_and_its_own_text_finds_it(module_database, name):
    found, zone = find_region(module_database, name), region(module_database, name)
    assert isinstance(zone, Circle)
    assert (zone.lat, zone.lon) == pytest.approx((36.95, 140.9), abs=0.05)
    assert find_region(module_database, found.text) == found
    with pytest.raises(GeocordonError, match="not an administrative unit"):
        find_unit(module_database, name)


def test_a_group_is_its_members_under_its_name(module_database):
    zone = build_zone(
        module_database, {"region": "Shikoku", "except": {"region": "Kochi-ken"}, "country": "Japan"}
    )
    assert {part.code for part in zone.zone.parts} == {"JP-36", "JP-37", "JP-38", "JP-39"}
    assert describe(zone).startswith("(Shikoku: ")


def test_a_choice_settles_a_name(module_database):
    _, failed = read_notice(module_database, "Kumamoto Prefecture, Miyazaky")
    readings = read_notice(module_database, "Kumamoto Prefecture, Miyazaky", chosen={1: failed.choices[0]})
    assert taken(readings) == "JP-43 JP-45"


def test_any_text_is_read_or_refused(module_database):
    pieces = ["Iwaki", "Fukushima", "Japan", "prefectures", "県", "和", " in ", " and ", *",:;\n\t ()"]

    @given(st.text(max_size=30) | st.lists(st.sampled_from(pieces), max_size=12).map("".join))
    def check(text):
        readings = read_notice(module_database, text)
        assert "".join(each.text for each in readings).count("Iwaki") == text.count("Iwaki")
        assert all(map(str, readings))

    check()
    with pytest.raises(GeocordonError, match="at most"):
        read_notice(module_database, "x" * (MAX_CHARACTERS + 1))


def test_the_command_shows_each_name_and_stops_at_one_that_fails(cli, tmp_path):
    (tmp_path / "firms.csv").write_text('name,address,country\nA,"1 Saiwai, Nobeoka, Miyazaki",Japan')
    cli("register", "import", tmp_path / "firms.csv")
    notice, output = tmp_path / "notice.txt", tmp_path / "list.csv"
    notice.write_text("Kumamoto, Miyazaky")
    failed = cli("screen", "--regions", notice, "--country", "JP", "--output", output)
    assert '"Miyazaky" is no region that the gazetteer knows (choices: JP-45' in failed.stderr
    assert not output.exists()
    notice.write_text("Kumamoto, Miyazaki")
    shown = cli("screen", "--regions", notice, "--output", output).stdout
    assert "Miyazaki = Miyazaki (ken), Japan [JP-45]" in shown
    assert "Firms listed: 1" in shown


def test_a_table_of_aliases_is_taught_whole_or_not_at_all(world, run_command, tmp_path):
    table = tmp_path / "names.csv"
    table.write_text("region,korean,other\nIS:12,버치홀름,Birkholm\nUS-GA,조지아주,\nIS:11,Birchholm,")
    assert "row 4 of names.csv" in run_command("gazetteer", "alias", table).stderr
    with pytest.raises(GeocordonError):
        find_unit(world, "버치홀름")
    table.write_text(table.read_text().rpartition("\n")[0])
    assert "Names taught: 3 of 3" in run_command("gazetteer", "alias", table).stdout
    assert "Names taught: 0 of 3" in run_command("gazetteer", "alias", table).stdout
    assert [find_unit(world, name).region for name in ("버치홀름", "조지아주")] == ["IS:12", "US-GA"]
    assert "Names forgotten: 3 of 3" in run_command("gazetteer", "alias", table, "--remove").stdout
