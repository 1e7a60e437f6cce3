import csv
import json
import os

import pytest

from geocordon.gis.resolver import COLUMNS, Verifier, verifier

ADDRESS = "No. 41 Songling Rd, Laoshan Dist., Qingdoa 266100"


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_one_address_is_shown_with_its_corrections_and_evidence(cli):
    shown = cli("verify", ADDRESS, "--country", "China", "--explain").stdout
    assert "NO 41 SONGLING ROAD, Laoshan, Qingdao, Shandong, 266100, China" in shown
    assert 'Read "Qingdoa" as Qingdao' in shown
    assert 'type word fits a unit: "Laoshan" as Laoshan' in shown


def test_json_has_the_columns_and_the_candidates(cli):
    result = json.loads(cli("verify", ADDRESS, "--country", "CN", "--json").stdout)
    assert tuple(result)[: len(COLUMNS)] == COLUMNS
    assert (result["level3_native"], result["status"]) == ("崂山区", "corrected")
    assert result["candidates"][0]["chain"] == "Laoshan, Qingdao, Shandong, China"


def test_the_standard_address_keeps_a_street_that_runs_on_from_the_units(database):
    result = Verifier(database).verify("山东省青岛市崂山区松岭路41号", "CN")
    assert result.standard_address.startswith("松岭路")
    assert result.standard_address.endswith("41号, Laoshan, Qingdao, Shandong, China")


def test_a_mistyped_type_word_is_still_one(database):
    result = Verifier(database).verify("19 Heshan Road, Jimo Distrct, Qingdao", "CN")
    assert result.standard_address == "19 HESHAN ROAD, Jimo, Qingdao, Shandong, China"


def test_a_missing_level_counts_as_zero_in_the_quality_score(database):
    verify = Verifier(database).verify
    whole, part = verify("Laoshan District, Qingdao, Shandong", "CN"), verify("Qingdao, Shandong", "CN")
    assert [component.level for component in part.components] == [0, 1, 2]
    assert part.quality_score == pytest.approx(sum(c.probability for c in part.components) / 4, abs=0.001)
    assert whole.quality_score > 0.9
    assert verify("Laoshan District, Qingdao, Shandong, China").quality_score == whole.quality_score


def test_a_table_keeps_its_rows_and_columns(cli, tmp_path):
    source, output = tmp_path / "in.csv", tmp_path / "out.csv"
    source.write_text(f'id,address,country,status\n007,"{ADDRESS}",,new\n008,,JP,old\n', encoding="utf-8")

    assert cli("verify", "--input", source, "--output", output, "--country", "CN").exit_code == 0

    first, second = read(output)
    assert list(first) == ["id", "address", "country", "input_status", *COLUMNS]
    assert (first["id"], first["input_status"], first["level2_code"]) == ("007", "new", "370200")
    assert (second["country_code"], second["status"]) == ("JP", "unresolved")


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    monkeypatch.setattr(verifier, "_BATCH", 7)
    monkeypatch.setattr(verifier, "_WINDOW", 40)


def test_addresses_are_verified_together_and_by_two_processes_as_each_is_alone(database, small_batches):
    towns = [("Laoshan, Qingdoa", "CN"), ("Yeosu-si", "KR"), ("Taizhou City", "China"), ("Yaizu-shi", "JP")]
    pairs = [(f"{number} Quay Road, {town}", country) for number, (town, country) in enumerate(towns * 25)]
    kept = Verifier(database)
    alone = [kept.verify(*pair) for pair in pairs]
    assert list(kept.verify_many(pairs)) == list(kept.verify_many(pairs, jobs=2)) == alone
    columns = [result[: len(COLUMNS)] for result in kept.verify_many(pairs, only_columns=True)]
    assert columns == [result[: len(COLUMNS)] for result in alone]


def test_two_processes_write_what_one_does(cli, tmp_path, small_batches):
    towns = ["Laoshan District Qingdao", "Jinjiang Fujian", "Taizhou City"]
    rows = [f"{number} Harbour Road {towns[number % 3]},CN" for number in range(100)]
    (source := tmp_path / "in.csv").write_text("\n".join(["address,country", *rows]))
    for jobs in "12":
        assert (
            cli("verify", "--input", source, "--output", tmp_path / f"{jobs}.csv", "--jobs", jobs).exit_code
            == 0
        )
    assert read(tmp_path / "2.csv") == read(tmp_path / "1.csv")


def test_a_kept_verifier_takes_up_a_new_alias(cli, database):
    kept = Verifier(database)
    assert kept.verify("Oystermouth District, Kampot", "KH").level2 == ""
    assert cli("gazetteer", "alias", "KH:0702", "Oystermouth").exit_code == 0
    assert kept.verify("Oystermouth District, Kampot", "KH").level2_code == "0702"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "give an ADDRESS"),
        ([ADDRESS, "--country", "Atlantis"], "Atlantis"),
        (["--input", "missing.csv", "--output", "out.csv"], "missing.csv"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, cause):
    outcome = cli("verify", *arguments)
    assert outcome.exit_code != 0
    assert cause in outcome.stderr and outcome.stderr.count("\n") == 1
