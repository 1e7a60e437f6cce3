"""Lines with ids, dates and origins, against everything in force."""

import csv

import psycopg
import pytest
from firms import IWAKI, MITO, OTARU, firm
from scene import day

from geocordon.gis import review
from geocordon.gis.errors import GeocordonError
from geocordon.gis.matching import (
    Border,
    Declaration,
    day_overview,
    list_history,
    match_declarations,
    past_checks,
)

MARUKAI, KITANO, HERON = "Marukai Suisan Co., Ltd.", "Kitano Konbu Inc.", "Blue Heron Cannery"
HERON_AT = "8-8 Ena, Iwaki-shi, Fukushima"
FIRMS = (
    firm("007", IWAKI, MARUKAI),
    firm("008", OTARU, KITANO, expiry=str(day(-10))),
    firm("009", HERON_AT, HERON),
)


@pytest.fixture
def do(firms, cli):
    """Loads the firms, bans Fukushima's fish but for one firm's, and gives a way to run commands."""

    def run(*arguments):
        outcome = cli(*arguments)
        assert outcome.exit_code == 0, outcome.stderr
        return outcome.stdout

    firms.load(*FIRMS, name="own")
    run(
        "incident",
        "create",
        "spill",
        "--region",
        "JP-07",
        "--hs",
        "03",
        "--from",
        day(-90),
        "--grounds",
        "Order 7",
    )
    run("incident", "exempt", "spill", "--firm", "009", "--reason", "Tested", "--until", day(9))
    run("incident", "issue", "spill")
    return run


def in_sql(url, *arguments):
    with psycopg.connect(url) as connection:
        return connection.execute("SELECT action FROM api.match(%s, %s)", arguments).fetchone()[0]


def test_what_each_kind_of_line_gets(firms, do):
    cases = [
        ({"id": "007"}, "007", "ban", ""),
        ({"id": " 007\x00", "hs_code": "30354"}, "007", "ban", ""),
        ({"id": "007", "hs_code": "2203.00"}, "007", "", ""),
        ({"id": "007", "date": day(-91)}, "007", "", ""),
        ({"id": "007", "date": "03/04/2026"}, "007", "hold", ""),
        ({"id": "008", "date": "soon"}, "008", "hold", ""),
        ({"id": "008", "date": day(-10)}, "008", "", ""),
        ({"id": "008", "name": "KITANO KONBU"}, "008", "", "expired"),
        (
            {"id": "009", "name": "BLUE HERON CANNERY KK", "address": "8-8 Ena, Iwaki City"},
            "009",
            "exempt",
            "",
        ),
        ({"id": "009", "date": day(10)}, "009", "ban", ""),
        # A borrowed id frees nobody, and a listed id is not shed by another name.
        ({"id": "008", "name": MARUKAI, "address": IWAKI}, "008", "ban", "other_name other_address expired"),
        ({"id": "008", "name": MARUKAI}, "008", "ban", "other_name expired"),
        ({"id": "008", "name": KITANO, "address": IWAKI}, "008", "ban", "other_address expired"),
        ({"id": "009", "name": "Morning Star", "address": HERON_AT}, "009", "ban", "other_name"),
        ({"id": "007", "name": KITANO, "address": OTARU}, "007", "ban", "other_name other_address"),
        ({"id": "008", "name": "Morning Star"}, "008", "hold", "other_name expired"),
        ({"id": "7", "name": MARUKAI, "address": IWAKI}, "007", "ban", "unknown_id"),
        ({"id": "555", "name": "Morning Star", "address": MITO}, None, "", "unknown_id"),
        ({"id": "555", "country": "NO"}, None, "hold", "unknown_id"),
        ({"name": "Morning Star", "address": "qqq zzz", "country": ""}, None, "hold", "unmatched"),
        ({}, None, "hold", "unmatched"),
        ({"id": "008", "origin": "Fukushima"}, "008", "ban", "expired"),
        ({"id": "008", "origin": "Norway / 福島県"}, "008", "ban", "expired"),
        ({"id": "008", "origin": "후쿠시마현"}, "008", "ban", "expired"),
        ({"id": "008", "origin": "Pacific Ocean"}, "008", "hold", "expired"),
        ({"id": "008", "origin": "Japan"}, "008", "", "expired"),
        ({"id": "008", "origin": "Norway"}, "008", "", "expired"),
        ({"id": "008", "origin": "FAO 61"}, "008", "hold", "expired"),
        ({"id": "008", "origin": "FAO 61", "hs_code": "2203"}, "008", "", "expired"),
        ({"id": "009", "origin": "Fukushima"}, "009", "exempt", ""),
        (
            {"name": "Delta Fish", "address": "Siem Reap", "country": "KH", "origin": "JP"},
            None,
            "ban",
            "unmatched",
        ),
    ]
    lines = [Declaration(**{"country": "Japan"} | line) for line, *_ in cases]
    matches = match_declarations(firms.database, lines)
    assert [
        (case[0], each.firm and each.firm.id, each.ruling.action, " ".join(each.flags))
        for case, each in zip(cases, matches, strict=True)
    ] == cases
    border = Border(firms.database)
    assert [border.check([line])[0].ruling for line in lines] == [each.ruling for each in matches]
    assert matches[0].ruling.grounds == "spill version 1, main: ban (Order 7)"
    assert f"The name and address are those of {MARUKAI} (007)" in matches[10].note


def test_a_kept_border_follows_issues_imports_and_reviews_and_ignores_drafts(firms, do, reader_url):
    border = Border(firms.database)
    lines = [Declaration(id="008"), Declaration(id="010"), Declaration("Brand New", MITO, "JP")]

    def actions():
        found = [each.ruling.action for each in border.check(lines)]
        assert [in_sql(reader_url, line.id, day(0)) for line in lines[:2]] == found[:2]
        return found

    do("incident", "create", "north", "--region", "JP-01", "--region", "JP-08", "--action", "test")
    assert actions() == ["", "hold", ""]
    do("incident", "issue", "north")
    assert in_sql(reader_url, "008", day(0)) == "test"
    assert actions() == ["test", "hold", "test"]
    firms.load(*FIRMS, firm("010", "9-9 Senba, Mito-shi, Ibaraki"), name="own")
    assert in_sql(reader_url, "010", day(0)) in ("hold", "test")
    assert actions() == ["test", "test", "test"]
    review.decide(firms.database, firms.site("010").key, region="JP-07", evidence="Its plant is there")
    assert actions() == ["test", "ban", "test"]
    do("incident", "lift", "north")
    assert actions() == ["", "ban", ""]


def test_a_line_of_an_earlier_day_is_judged_by_where_the_list_then_had_its_firm(firms, do):
    with firms.database.begin() as connection:  # as if the first version had been issued last month
        connection.exec_driver_sql("ALTER TABLE geocordon.version DISABLE TRIGGER append_only")
        connection.exec_driver_sql("UPDATE geocordon.version SET issued_at = issued_at - interval '30 days'")
    review.decide(firms.database, firms.site("007").key, region="JP-08", evidence="It has moved")
    do("incident", "issue", "spill")
    lines = [Declaration(id="007", date=day(offset)) for offset in (-30, -1, 0)]
    assert [each.ruling.action for each in match_declarations(firms.database, lines)] == ["ban", "ban", ""]
    [spell] = list_history(firms.database, "own", "007")
    assert (spell.first_version, spell.last_version, spell.until.date(), spell.grounds) == (
        1,
        1,
        day(0),
        "Order 7",
    )
    [spell] = list_history(firms.database, "own", "009")
    assert (spell.first_version, spell.last_version, spell.until, spell.action) == (1, 2, None, "exempt")


def test_a_named_firm_is_not_shed_by_declaring_another_address(firms, do):
    do("incident", "create", "red", "--firm", "008")
    do("incident", "issue", "red")
    lines = [Declaration(name, MITO, "JP") for name in (KITANO, MARUKAI)]
    named, zoned = (each.ruling for each in match_declarations(firms.database, lines))
    assert (named.verdict, named.action, zoned.action) == ("undetermined", "ban", "")


def test_an_id_in_two_registers_is_settled_by_the_name_or_else_both_count(firms, do):
    firms.load(firm("007", MITO, "Plum Garden Natto"), file="other.csv", name="other")
    lines = [Declaration("Plum Garden Natto", id="007"), Declaration(id="007")]
    named, bare = match_declarations(firms.database, lines)
    assert (named.firm.register, named.ruling.action, bare.ruling.action) == ("other", "", "ban")


def test_the_record_tells_what_passed_from_firms_that_are_now_listed(firms, do, tmp_path):
    rows = [
        {"B/L": "A1", "id": "008", "date": day(-20), "hs code": "0303"},
        {"B/L": "A2", "id": "008", "date": day(-20), "hs code": "2203"},
        {"B/L": "A3", "id": "008", "date": day(-60), "hs code": "0303"},
        {"B/L": "A4", "id": "007", "date": day(-20), "hs code": "0303"},
    ]
    match = "match", "--input", firms.write(*rows, file="in.csv"), "--output", tmp_path / "out.csv"
    assert "1 ban, 3 pass" in do(*match)
    do(*match, "--no-record")
    do(*match, "--incident", "spill")
    assert len(past_checks(firms.database)) == 4
    assert "No such line" in do("checks", "--now-listed")
    do("incident", "create", "north", "--region", "JP-01", "--hs", "03")
    do("incident", "issue", "north")
    assert "ban (north)" in do("checks", "--now-listed")
    do("checks", "--now-listed", "--from", day(-30), "--output", tmp_path / "recall.csv")
    [row] = csv.DictReader((tmp_path / "recall.csv").open(encoding="utf-8-sig"))
    assert (row["reference"], row["action"], row["action_now"]) == ("in.csv, row 2; B/L: A1", "", "ban")
    with pytest.raises(GeocordonError, match="permanent"), firms.database.begin() as connection:
        connection.exec_driver_sql("DELETE FROM geocordon.border_check")


def test_the_sample_and_the_users_own_incidents_never_judge_each_others_lines(firms, do):
    firms.load(firm("1", OTARU, "Made Up"), file="sample.csv", name="sample", sample=True)
    do("incident", "create", "drill", "--region", "JP-01", "--register", "sample")
    do("incident", "issue", "drill")
    lines = [Declaration("Brand New", address, "JP") for address in (OTARU, IWAKI)]
    for registers, actions in ((), ["", "ban"]), (["sample"], ["ban", ""]):
        assert [
            each.ruling.action for each in match_declarations(firms.database, lines, registers)
        ] == actions
    assert len(past_checks(firms.database)) == 2


def test_the_overview_has_what_is_in_force_pending_and_about_to_lapse(firms, do):
    do("incident", "create", "short", "--region", "JP-01", "--until", day(5))
    do("incident", "add-measure", "short", "later", "--region", "JP-08", "--from", day(3), "--action", "test")
    do("incident", "issue", "short")
    do("incident", "amend", "spill", "--add", "--region", "JP-04", "--from", day(7))
    do("incident", "issue", "spill")
    do("incident", "create", "draft", "--region", "JP-13")
    found = day_overview(firms.database, day(0))
    assert [(each.incident, each.ends) for each in found.in_force] == [("short", day(5)), ("spill", None)]
    assert [(each.measure, each.starts) for each in found.to_come] == [("later", day(3)), ("main", day(7))]
    assert [(each.last_day, each.is_exemption) for each in found.lapsing] == [(day(5), False), (day(9), True)]
    assert ([each.name for each in found.unissued], found.behind) == (["draft"], [])
    firms.load(*FIRMS, firm("010", MITO), name="own")
    assert day_overview(firms.database, day(0)).behind == ["short", "spill"]
