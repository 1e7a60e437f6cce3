import pytest

from geocordon.data.builders.china.divisions import new_unit
from geocordon.data.builders.china.history import Change, add_history
from geocordon.data.builders.china.names import read_name, without_type
from geocordon.data.builders.china.postcodes import build_postcodes
from geocordon.data.builders.china.seats import Seat


@pytest.mark.parametrize(
    ("native", "latin", "kind"),
    [
        ("崂山区", "Laoshan", "district"),
        ("长治市", "Changzhi", "city"),
        ("单县", "Shanxian", "county"),
        ("洪洞县", "Hongtong", "county"),
        ("六安市", "Lu'an", "city"),
        ("吕梁市", "Lüliang", "city"),
        ("万柏林区", "Wanbailin", "district"),
        ("清新区", "Qingxin", "district"),
        ("浦东新区", "Pudong", "new area"),
        ("管城回族区", "Guancheng", "district"),
        ("延边朝鲜族自治州", "Yanbian", "autonomous prefecture"),
        ("麻涌镇", "Machong", "town"),
    ],
)
def test_a_name_is_read_as_locals_read_it_without_peoples_or_type(native, latin, kind):
    assert read_name(native)[1:3] == (latin, kind)


def test_other_readings_are_kept_but_shaanxi_is_never_shanxi():
    assert read_name("乐清市").readings == ("Leqing",)
    assert read_name("葵涌街道").readings == ("Kuiyong",)
    assert read_name("陕西省").readings == ()


@pytest.mark.parametrize(
    ("english", "bare"),
    [("Mori Kazakh Autonomous County", "Mori"), ("Xi’an Shi", "Xi'an"), ("Fengxi Subdistrict", "Fengxi")],
)
def test_an_english_name_loses_its_type(english, bare):
    assert without_type(english) == bare


def city():
    counties = {"370211": "黄岛区", "370212": "崂山区", "370213": "李沧区", "370283": "平度市"}
    units = [new_unit("CN-SD", 1, "CN", "山东省"), new_unit("370200", 2, "CN-SD", "青岛市")]
    units += [new_unit(code, 3, "370200", native) for code, native in counties.items()]
    return {unit.code: unit for unit in units}


def after(*changes):
    units = city()
    add_history(units, [Change(*change) for change in changes])
    return units


def test_a_name_from_before_a_merger_belongs_to_the_retired_unit_and_not_to_its_successor():
    units = after(
        (1990, "370223", "灵山县", "renamed", ["370284"]), (2012, "370284", "胶南市", "retired", ["370211"])
    )
    assert units["370284"].successors == ["370211"]
    assert "Lingshan" in units["370284"].former_names
    assert units["370211"].former_names == []


def test_successors_are_followed_to_todays_units():
    units = after(
        (2000, "370290", "铁山区", "retired", ["370284", "370212"]),
        (2012, "370284", "胶南市", "retired", ["370211"]),
    )
    assert units["370290"].successors == ["370211", "370212"]


def test_a_split_unit_that_lives_on_gets_a_dated_code():
    units = after((1994, "370212", "崂山区", "split", ["370212", "370213"]))
    assert units["370212-1994"].successors == ["370212", "370213"]
    assert not units["370212"].retired


def test_a_former_name_claims_neither_its_city_nor_a_living_neighbour():
    units = after(
        (2001, "370221", "青岛县", "renamed", ["370211"]), (2002, "370222", "崂山县", "renamed", ["370213"])
    )
    assert "Qingdao County" in units["370211"].former_names
    assert "Qingdao" not in units["370211"].former_names
    assert units["370213"].former_names == ["崂山县"]


def test_a_county_owns_its_postcode_while_districts_share_their_citys_and_slips_are_dropped():
    units = city()
    codes = {
        "370200": "266000",
        "370212": "266101",
        "370213": "266100",
        "370283": "266700",
        "370211": "453000",
    }
    rows = build_postcodes([Seat(units[code], None, postcode) for code, postcode in codes.items()], units)
    assert {row.postcode: row.unit_code for row in rows} == {
        "266000": "370200",
        "266100": "370200",
        "266101": "370200",
        "266700": "370283",
    }
