"""Import declarations, and other names at a listed firm's site."""

import csv

from firms import IWAKI, MITO, OTARU, firm
from scene import day

from geocordon.gis import incidents, review
from geocordon.gis.matching import Declaration, Firm, match_declarations, same_site_firms
from geocordon.gis.matching.verdicts import Line, Place, rule_on_lines
from geocordon.gis.resolver import Verifier

MARUKAI, KITANO = "Marukai Suisan Co., Ltd.", "Kitano Konbu Inc."
FIRMS = (firm("007", IWAKI, MARUKAI), firm("008", OTARU, KITANO))


def match(firms, *lines, **options):
    return match_declarations(
        firms.database, [Declaration(*line[:2], "JP", *line[2:]) for line in lines], **options
    )


def test_the_command_gives_each_line_its_firm_and_its_verdict(firms, cli, tmp_path):
    firms.load(*FIRMS)
    cli("incident", "create", "spill", "--region", "JP-07")
    lines = [
        ("MARUKIA SUISAN KK", "3-1 Tatsumi Iwaki", "007", "inside"),
        ("Kitano Konbu", "5-2 Ironai, Otaru", "008", "outside"),
        ("Pacific Pearl Trading", IWAKI, "", "inside"),
        ("Tomoe Shuzo", MITO, "", "outside"),
        ("Tomoe Shuzo", "", "", "undetermined"),
        ("MARUKIA SUISAN KK", "3-1 Tatsumi Iwaki", "007", "inside"),
    ]
    source = firms.write(
        *({"Declared manufacturer": line[0], "address": line[1]} for line in lines), file="in.csv"
    )
    output = tmp_path / "out.csv"
    outcome = cli("match", "--input", source, "--output", output, "--country", "JP", "--incident", "spill")
    assert "Matched 3 of 6 lines\n3 inside, 1 undetermined, 2 outside" in outcome.stdout
    rows = list(csv.DictReader(output.open(encoding="utf-8-sig")))
    assert [(row["match_id"], row["verdict"]) for row in rows] == [line[2:] for line in lines]
    assert float(rows[0]["match_score"]) > 0.8
    assert (rows[0]["action"], rows[2]["match_note"]) == (
        "ban",
        f"Another name at the site of {MARUKAI} (007)",
    )


def test_the_command_names_what_it_lacks(firms, cli, tmp_path):
    def refusal(row, *options):
        return cli(
            "match", "--input", firms.write(row, file="in.csv"), "--output", tmp_path / "o.csv", *options
        ).stderr

    assert "no registered firms" in refusal(FIRMS[0])
    assert "--column name=HEADING" in refusal({"address": IWAKI})
    assert "no incident" in refusal(FIRMS[0], "--incident", "nothing")
    assert "no register 'other'" in refusal(FIRMS[0], "--register", "other")
    assert not (tmp_path / "o.csv").exists()


def test_a_firm_with_two_plants_is_matched_only_when_the_address_says_which(firms):
    firms.load(
        firm("1", IWAKI, MARUKAI), firm("2", OTARU, MARUKAI), firm("3", MITO, KITANO), firm("4", MITO, KITANO)
    )
    next_door = IWAKI.replace("3-1", "3-3")
    clear, vague, neighbour, twice = match(
        firms, (MARUKAI, "Ironai, Otaru"), (MARUKAI, "Japan"), (MARUKAI, next_door), (KITANO, MITO)
    )
    assert (clear.firm.id, vague.firm, neighbour.firm, twice.firm.id) == ("2", None, None, "3")
    assert {each.id for each in vague.near} == {"1", "2"}
    assert "but not its address" in neighbour.note


def test_a_reviewed_firm_takes_its_declarations_and_its_lodgers_with_it(firms, cli):
    firms.load(
        *FIRMS,
        firm("009", "5-2 IRONAI OTARU CITY HOKKAIDO", "Polar Star Trading"),
        firm("010", "5-4 Ironai, Otaru-shi, Hokkaido", "Next Door"),
    )
    review.decide(firms.database, firms.site("008").key, region="JP-07", evidence="Its plant is in Fukushima")
    cli("incident", "create", "spill", "--region", "JP-07")
    own, lodger = match(firms, (KITANO, OTARU), ("Brand New Name", OTARU), incident="spill")
    assert (own.ruling.verdict, lodger.ruling.verdict) == ("inside", "undetermined")
    assert KITANO in lodger.ruling.reason

    [found] = same_site_firms(firms.database, incidents.preview(firms.database, "spill"))
    assert (found.firm.id, found.listed.id, found.on_list) == ("009", "008", False)
    assert "NOT LISTED" in cli("incident", "same-site", "spill").stdout


def test_a_name_alone_clears_no_line_and_an_issued_list_holds_until_the_next(firms, cli):
    firms.load(*FIRMS)
    cli("incident", "create", "spill", "--region", "JP-07")
    cli("incident", "issue", "spill")
    review.decide(firms.database, firms.site("007").key, region="JP-08", evidence="It has moved")
    by_name, moved = match(firms, (KITANO, ""), (MARUKAI, IWAKI), incident="spill")
    assert (by_name.firm.id, by_name.ruling.verdict) == ("008", "undetermined")
    assert (moved.ruling.verdict, moved.ruling.action) == ("inside", "ban")
    assert "version 1" in moved.ruling.reason


def test_an_exemption_covers_its_firm_and_not_another_name_at_the_site(firms, cli):
    firms.load(*FIRMS)
    cli("incident", "create", "spill", "--region", "JP-07")
    exempted = cli(
        "incident", "exempt", "spill", "--firm", "007", "--reason", "Tested", "--until", "2099-01-01"
    )
    assert exempted.exit_code == 0, exempted.stderr
    found = match(firms, (MARUKAI, IWAKI), ("Brand New Name", IWAKI), incident="spill")
    assert [each.ruling.action for each in found] == ["exempt", "ban"]


def test_a_listed_name_at_an_address_outside_is_left_in_doubt(firms, cli):
    firms.load(*FIRMS)
    cli("incident", "create", "spill", "--region", "JP-07")
    enforcement = incidents.Enforcement(firms.database, incidents.list_incidents(firms.database))
    listed = Firm(firms.site("007").key, firms.site("007").register, "007", MARUKAI, IWAKI)
    otaru = Verifier(firms.database).verify(OTARU, "JP").candidates
    lines = [Line(day(0), listed, is_at_its_address, [Place(otaru)]) for is_at_its_address in (False, True)]
    assert [each.verdict for each in rule_on_lines(enforcement, lines)] == ["undetermined", "inside"]


def test_a_ban_that_is_still_to_come_gives_no_action_yet_but_its_first_day(firms, cli):
    firms.load(*FIRMS)
    cli("incident", "create", "spill", "--region", "JP-07", "--from", day(150))
    cli("incident", "issue", "spill")
    for found in match(firms, (MARUKAI, IWAKI), ("Brand New Name", IWAKI), incident="spill"):
        assert (found.ruling.verdict, found.ruling.action, found.ruling.effective_from) == (
            "inside",
            "",
            day(150),
        )
        assert found.ruling.reason.startswith(f"No action yet: ban from {day(150)}")


def test_a_firm_that_declares_from_its_other_site_gets_what_customs_was_told(firms, cli, tmp_path):
    firms.load(firm("007", IWAKI, MARUKAI), firm("007", OTARU, MARUKAI))
    cli("incident", "create", "spill", "--region", "JP-07")
    cli("incident", "issue", "spill")
    cli("incident", "export", "spill", "--changes", "--output", tmp_path / "customs.csv")
    [told] = csv.DictReader((tmp_path / "customs.csv").open(encoding="utf-8-sig"))
    [found] = match(firms, (MARUKAI, OTARU), incident="spill")
    assert found.firm.address == OTARU
    assert (
        (found.ruling.verdict, found.ruling.action) == (told["verdict"], told["action"]) == ("inside", "ban")
    )
    assert f"listed site at {IWAKI}" in found.ruling.reason


def test_each_incident_that_is_named_counts(firms, cli, tmp_path):
    source = firms.write(*FIRMS, file="in.csv")
    firms.load(*FIRMS)
    cli("incident", "create", "a", "--region", "JP-07")
    cli("incident", "create", "b", "--region", "JP-01", "--action", "test")
    cli("match", "--input", source, "--output", tmp_path / "o.csv", "--incident", "a", "--incident", "b")
    rows = csv.DictReader((tmp_path / "o.csv").open(encoding="utf-8-sig"))
    assert [(row["incident"], row["action"]) for row in rows] == [("a", "ban"), ("b", "test")]
