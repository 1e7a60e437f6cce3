"""Firms that are registered twice."""

import csv
from itertools import pairwise

import pytest
from firms import IWAKI, MITO, firm

from geocordon.classifier.matcher.records import Record
from geocordon.gis import audit
from geocordon.gis.access import Actor, Role
from geocordon.gis.blocking import candidates, firm_keys
from geocordon.gis.errors import GeocordonError
from geocordon.gis.matching import find_duplicates, rule_on_duplicate
from geocordon.gis.progress import silent

FIRMS = (
    firm("A", IWAKI, "Marukai Suisan Co., Ltd."),
    firm("B", "3-1 TATSUMI IWAKI CITY FUKUSHIMA PREF", "MARUKAI SUISAN K.K."),
    firm("C", "3-2 Tatsumi, Iwaki-shi, Fukushima", "Marukai Suisan Co., Ltd."),
    firm("D", IWAKI, "Tomoe Shuzo Co., Ltd."),
    firm("E", MITO, "Marukai Suisan Co., Ltd."),
)


def pairs(database, **options):
    return [(each.first.id, each.second.id, each.ruling) for each in find_duplicates(database, **options)]


def test_only_one_name_at_one_site_is_a_duplicate_and_a_ruling_merges_nothing(firms, cli, tmp_path):
    firms.load(*FIRMS)
    assert pairs(firms.database) == [("A", "B", "")]
    assert "MARUKAI SUISAN K.K." in cli("review", "duplicates").stdout

    first, second = firms.site("A").key, firms.site("B").key
    assert cli("review", "pair", second, first, "same", "--evidence", "By telephone").exit_code == 0
    firms.load(*FIRMS)
    assert pairs(firms.database) == []
    assert pairs(firms.database, include_ruled=True) == [("A", "B", "same")]
    assert firms.verdicts(region=["JP-07"]).keys() == set("ABCDE")
    assert "By telephone" in [entry.detail.get("evidence") for entry in audit.entries(firms.database)]

    rule_on_duplicate(firms.database, first, second, False)
    cli("review", "duplicates", "--all", "--output", tmp_path / "pairs.csv")
    [row] = csv.DictReader((tmp_path / "pairs.csv").open(encoding="utf-8-sig"))
    assert (row["id"], row["other_id"], row["ruling"]) == ("A", "B", "different")


def test_rulings_need_two_real_sites_and_an_analyst(firms):
    assert find_duplicates(firms.database) == []
    firms.load(*FIRMS[:2])
    first, second = firms.site("A").key, firms.site("B").key
    for keys, actor, message in [
        ((first, first), None, "two different sites"),
        ((first, 999_999), None, "no site 999999"),
        ((first, second), Actor("guest", Role.VIEWER, True), "needs analyst"),
    ]:
        with pytest.raises(GeocordonError, match=message):
            rule_on_duplicate(firms.database, *keys, True, actor=actor)


def test_a_thousand_copies_of_a_row_are_all_paired_but_not_each_with_each():
    records = [Record("Marukai", IWAKI, "JP", ("JP-07", "07204", "")) for _ in range(1000)]
    found = list(candidates(records, records, firm_keys, 5, silent))
    assert {one for one, _ in found} == set(range(1000))
    assert len(found) <= 5000


def test_a_word_too_common_in_the_country_still_finds_a_pair_in_its_unit():
    records = [
        Record("", f"Harbour {'ab'[at % 2] * (at + 1)}", "JP", ("JP-07", str(at // 2), ""))
        for at in range(200)
    ]
    found = set(candidates(records, records, firm_keys, 1, silent))
    assert found >= set(list(pairwise(range(200)))[::2])


def test_a_ruling_can_be_seen_and_undone_but_not_replaced_unseen(firms, cli):
    firms.load(*FIRMS[:2])
    keys = firms.site("A").key, firms.site("B").key
    rule_on_duplicate(firms.database, *keys, True, "One licence", seen="")
    for same, seen in (False, ""), (None, "different"):
        with pytest.raises(GeocordonError, match="has meanwhile ruled them same"):
            rule_on_duplicate(firms.database, *keys, same, seen=seen)
    assert "One licence" in cli("review", "rulings").stdout
    assert cli("review", "pair", *keys, "undo").exit_code == 0
    assert pairs(firms.database) == [("A", "B", "")]
    assert "no ruling to undo" in cli("review", "pair", *keys, "undo").stderr
