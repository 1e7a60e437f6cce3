"""Lists of firms that went through an import."""

import json

import openpyxl
from firms import IWAKI, NOWHERE, OTARU, Firms, firm

from geocordon.gis.language import speaking
from geocordon.gis.matching import Declaration, match_declarations, past_checks
from geocordon.gis.registers import past_imports
from geocordon.gis.said import worded


def test_other_names_at_a_named_firms_site_are_offered_and_a_country_is_no_point(database, cli, tmp_path):
    Firms(database, tmp_path).load(
        firm("red", IWAKI, "Black Current Canning"),
        firm("twin", IWAKI, "Morning Star Trading"),
        firm("far", OTARU),
        firm("lost", NOWHERE),
    )
    (tmp_path / "red.toml").write_text(
        '[[measure]]\nfirms = ["red", "lost"]\nhs = "03.03"\nfrom = 2020-01-01'
    )
    said = cli("incident", "create", "--file", tmp_path / "red.toml").stdout
    assert ("amend red --firm twin" in said, "--firm far" in said) == (True, False)
    assert "--firm twin" not in cli("incident", "amend", "red", "--firm", "twin").stdout

    cli("incident", "export", "red", "--draft", "--output", tmp_path / "red.geojson")
    features = json.loads((tmp_path / "red.geojson").read_text())["features"]
    has_point = {each["properties"]["id"]: each["geometry"] is not None for each in features}
    assert has_point == {"red": True, "twin": True, "lost": False}
    for suffix in "xlsx", "html", "gpkg":
        assert (
            cli("incident", "export", "red", "--draft", "--output", tmp_path / f"red.{suffix}").exit_code == 0
        )


def test_a_korean_workbook_and_report_have_korean_headings_reasons_and_regions(database, cli, tmp_path):
    Firms(database, tmp_path).load(firm("near", IWAKI, "inside"), firm("far", OTARU))
    cli("incident", "create", "spill", "--region", "JP-07")
    cli("incident", "issue", "spill")
    for suffix in "xlsx", "html":
        cli("incident", "export", "spill", "--output", tmp_path / f"list.{suffix}", "--language", "ko")

    book = openpyxl.load_workbook(tmp_path / "list.xlsx")
    assert book.sheetnames == ["표지", "목록"]
    row = dict(zip(*book["목록"].values, strict=True))
    assert len(row) == book["목록"].max_column, "two columns have one heading"
    assert (row["조치 내용"], row["판정"], row["대상 품목"]) == ("수입금지", "구역 내", "모든 품목")
    assert (row["업체"], row["1단계"]) == ("inside", "후쿠시마현")
    assert "일본 후쿠시마현" in row["사유"] and "zone" not in row["사유"]
    cover = " ".join(str(cell) for cells in book["표지"].values for cell in cells)
    report = (tmp_path / "list.html").read_text(encoding="utf-8")
    for words in "일본 후쿠시마현 [JP-07]", "제2 확인자 없음", "수입금지":
        assert words in cover and words in report
    assert '<html lang="ko">' in report and "<td>일본 후쿠시마현 이와키시</td>" in report


def test_the_border_answers_in_english_and_words_its_answer_for_the_reader(database, cli, tmp_path):
    with speaking("ko"):
        Firms(database, tmp_path).load(firm("near", IWAKI, "Black Current Canning"))
    assert past_imports(database)[0].lines[0].startswith("Imported 1 rows")
    assert (
        "새 등록부" in cli("register", "report", past_imports(database)[0].number, "--language", "ko").stdout
    )
    cli("incident", "create", "spill", "--region", "JP-07", "--language", "ko")
    assert "발행했습니다" in cli("incident", "issue", "spill", "--language", "ko").stdout

    lines = [Declaration(id="near"), Declaration("Morning Star Trading", IWAKI, id="other")]
    english = match_declarations(database, lines)
    with speaking("ko"):
        known, unknown = match_declarations(database, lines)
        assert [known.cells(), unknown.cells()] == [each.cells() for each in english]
        assert worded(known.ruling.reason).startswith("등록된 업체 기준입니다.")
        assert "일본 후쿠시마현" in worded(known.ruling.reason)
        assert worded(unknown.note).startswith("어느 등록부에도 없는 등록번호입니다: other")
        assert worded(known.firm.name) == "Black Current Canning"
    assert len({each.reason for each in past_checks(database) if each.id == "near"}) == 1
