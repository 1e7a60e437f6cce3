"""HS codes and product words of measures, against declared lines. The map is in tests/scene.py."""

import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as some
from scene import day, measure

from geocordon.gis import exports
from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents import Hold, for_lines, read_codes
from geocordon.gis.incidents.products import ProductMatcher, group_codes


def match(database, declared, codes=(), excepted=(), product=""):
    """Return what Python says of a line, having checked that SQL says the same."""
    days = day(0), None, day(0), None
    hold = Hold("main", "ban", (), *days, "inside", "", (), "unknown", codes, excepted, codes)
    [found] = for_lines(database, [(ProductMatcher(()), hold, product, declared)])
    with database.begin() as connection:
        held = json.dumps([{"codes": codes, "except_hs": excepted, "product_match": "unknown"}])
        kept = connection.exec_driver_sql(
            "SELECT geocordon.holds_for_code(%s, %s)", (held, declared)
        ).scalar()
    assert [each["product_match"] for each in kept] == ([found.product_match] if found else [])
    return found and found.product_match


def test_a_declared_code_decides_and_one_that_cannot_be_read_frees_nothing(bare_database):
    expected = {
        "0303.89-9000": "yes",
        "１６０４１４": "yes",
        "30389": "yes",  # a spreadsheet dropped the zero
        "303.89": "yes",
        "303899000": "yes",
        "1604 14 00": "yes",
        "0303.54.0000": None,
        "30354": None,
        "1905.90": None,
        "160413010": None,
        "0303": "unknown",
        "16": "unknown",
        "": "unknown",
        "n/a": "unknown",
        "000000": "unknown",
        "9999999999": "unknown",
        "1905.90; 0303.89": "unknown",
        "1905 0303": "unknown",
        "190590 030389": "unknown",
        "1905.90 0303.89": "unknown",
        "3.03899E+08": "unknown",
    }
    assert {code: match(bare_database, code, ("03", "160414"), ("030354",)) for code in expected} == expected
    assert [match(bare_database, code, (), ("22",)) for code in ("2206", "0303")] == [None, "unknown"]


def test_a_line_is_freed_only_if_no_full_code_that_it_may_stand_for_is_covered(bare_database):
    pairs = some.lists(some.sampled_from(["10", "20"]), min_size=1, max_size=3).map("".join)

    @given(some.lists(pairs, min_size=1, max_size=3), some.lists(pairs, max_size=2), pairs)
    def check(codes, excepted, declared):
        full = [a + b + c for a in ("10", "20", "30") for b in ("10", "20", "30") for c in ("10", "20", "30")]
        covered = [
            each.startswith(tuple(codes)) and not each.startswith(tuple(excepted))
            for each in full
            if each.startswith(declared)
        ]
        found = match(bare_database, declared, tuple(codes), tuple(excepted))
        assert (found == "yes") == all(covered)
        assert found or not any(covered)

    check()


def test_a_measures_codes_are_read_as_people_write_them_and_slips_are_refused():
    assert read_codes(["03.03, 1604.14-1000", "0307 43 00", "0303"]) == ("0303", "1604141000", "03074300")
    for slip in "303", "fish", "0303 1604", "0302-0305", "03 16":
        with pytest.raises(GeocordonError, match="is not an HS code"):
            measure("North", hs=read_codes([slip]))
    with pytest.raises(GeocordonError, match="1604 is not a part of the HS codes 03"):
        measure("North", hs=("03",), except_hs=("1604",))


def test_one_product_without_known_codes_leaves_the_measure_without_any():
    assert "03" in group_codes(["수산물", "rice"])
    assert group_codes(["seafood", "wild boar"]) == group_codes([]) == ()


@pytest.mark.parametrize(
    ("text", "product", "expected"),
    [
        ("냉동고등어", "수산물", "yes"),
        ("오징어", "fishery products", "yes"),
        ("건조 미역", "수산물", "yes"),
        ("냉동새우살", "shrimp", "yes"),
        ("배추김치", "해조류", "unknown"),
        ("과자", "수산물", "unknown"),
    ],
)
def test_korean_words_are_found_inside_compounds(text, product, expected):
    assert ProductMatcher(()).match(text, [product]) == expected


def test_a_firm_stays_listed_whatever_its_codes_and_sql_answers_for_a_code(scene):
    scene.site("Alder", id="a", products="1905.90 Biscuits")
    scene.issue(
        measure("North", hs=("03",), except_hs=("0307",)), measure("North", "test", "tea", products=("tea",))
    )
    [row] = scene.run("SELECT action, product_match, measure_products FROM api.affected")
    assert tuple(row) == ("ban", "unknown", "HS 03 except HS 0307")
    asked = "SELECT action FROM api.standing('a', hs_code => :code)"
    found = {code: scene.run(asked, code=code) for code in (None, "030354", "030743", "090210")}
    assert found == {None: [("ban",)], "030354": [("ban",)], "030743": [], "090210": [("test",)]}


def test_the_customs_file_names_the_products_of_every_ban_on_a_firm(scene, tmp_path):
    scene.site("Alder", id="a", products="Snacks")
    farm = measure("North", name="farm", products=("spinach",), starts=day(-900))
    scene.issue(farm, measure("North", name="fishery", products=("fishery products",)))
    exports.export_changes(scene.database, "spill", tmp_path / "customs.csv")
    [row] = csv.DictReader((tmp_path / "customs.csv").read_text(encoding="utf-8-sig").splitlines())
    assert row["measure_products"] == "spinach, fishery products"
