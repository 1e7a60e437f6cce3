"""The dashboard in Korean, alone and beside a colleague who reads English."""

import io
import re
import urllib.error
import urllib.request
import zipfile

import pytest
from playwright.sync_api import expect

from geocordon.gis import gazetteer, incidents
from geocordon.gis.registers import import_register

NOTICE = "일본 후쿠시마현, 미야기현, 이와테현"


@pytest.fixture(scope="module")
def url(module_database, write_register, start_dashboard):
    import_register(module_database, write_register())
    gazetteer.read_notice(module_database, NOTICE)  # builds the index of names
    with start_dashboard() as url:
        yield url


def test_a_korean_notice_becomes_an_issued_workbook(url, visit):
    official = visit(url, width=1280, locale="ko-KR").open()
    official.context.grant_permissions(["clipboard-read", "clipboard-write"])
    official.page.evaluate("text => navigator.clipboard.writeText(text)", NOTICE)
    official.field("구역").press("Control+V")
    official.sees("일본 미야기현")
    expect(official.page.locator(".map.large .legend")).to_contain_text("공고문의 지역")
    # It asks whether all of Japan is meant.
    official.pick(official.page.get_by_placeholder("뜻하는 곳 선택"), "이 이름 제외")
    official.press("3곳 모두 추가")
    official.sees_counts(3, 1, 8)
    expect(official.shape("후쿠시마현")).to_have_attribute("data-mark", "include")
    expect(official.page.locator(".notice.note").first).to_contain_text("구역")  # the first site's reason
    official.type("사고 이름", "오염수 방류")
    official.press("목록 발행")
    official.sees("목록 확인")
    official.press("버전 1 발행")
    official.sees("버전 1 발행을 마쳤습니다")  # worded in the dialog's own run
    official.sees("시행 중, 버전 1")

    colleague = visit(url).open("?incident=오염수 방류")
    colleague.sees("In force, version 1")
    colleague.press("Download")
    official.press("내려받기")
    assert official.download("CSV") == colleague.download("CSV")
    korean, english = (
        cells(official.download(re.compile("Excel|엑셀"))),
        cells(colleague.download("Excel workbook")),
    )
    assert all(text in korean for text in ("수입금지", "구역 내", "사유", "Pine Isle Oysters"))
    assert "수입금지" not in english


def cells(workbook):
    with zipfile.ZipFile(io.BytesIO(workbook)) as parts:
        return "".join(parts.read(name).decode() for name in parts.namelist() if name.endswith(".xml"))


def test_the_switch_keeps_unsaved_work_and_is_remembered(module_database, url, visit):
    official = visit(url).open()
    official.type("Name of the incident", "Spill")
    official.add_region("JP-07", "Fukushima")
    official.choose("Action", "Test")
    official.settle()
    official.page.get_by_text("A milder action for doubtful sites").click()
    official.choose("If unlocated", "Monitor")
    official.settle()
    official.press("Exemptions")
    official.field("Firm's id").fill("004")

    official.press("한국어")
    official.sees("업체 또는 품목 면제")
    expect(official.field("업체 번호")).to_have_value("004")
    expect(official.page.get_by_role("toolbar").get_by_text("지역 선택")).to_be_visible()
    official.type("품목", "Fish")  # the browser now sends every choice again
    official.settle()
    official.press("저장")
    official.sees(re.compile("^저장됨$"))
    [measure] = incidents.get_incident(module_database, "Spill").plan.measures
    assert (measure.action, measure.if_unlocated, measure.zone.name) == (
        "test",
        "monitor",
        "Fukushima, Japan",
    )
    official.open().sees("목록 발행")


def test_a_callback_speaks_the_sessions_language(url, visit):
    reviewer = visit(url, locale="ko").open("review")
    reviewer.press("업체에 문의")
    reviewer.press("문의 완료")
    reviewer.sees("회신을 요청했습니다")


def test_the_command_sets_the_language_even_of_the_locked_door(module_database, start_dashboard, visit):
    with start_dashboard("--language", "ko") as url:
        visit(url, locale="en-US").open().sees("목록 발행")
        with pytest.raises(urllib.error.HTTPError) as refusal:
            urllib.request.urlopen(url)
        with refusal.value as page:
            assert "링크를 여십시오" in page.read().decode()
