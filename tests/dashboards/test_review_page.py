"""The Review page, mostly with two reviewers at it."""

import re
from datetime import date, timedelta

import pytest
import time_machine
from playwright.sync_api import expect

from geocordon.gis import incidents, review, zones
from geocordon.gis.matching import duplicate_rulings
from geocordon.gis.registers import get_site, import_register, search_sites
from geocordon.gis.tables import read_table, write_table

LOST = [(f"L{n:03}", f"Lost {n:03}", f"Factory No. {n}", "Sauces") for n in range(1, 121)]
TWINS = [
    ("T1", "CAPE LIGHT SARDINES CO LTD", "1-1 Wakamiya-cho, Choshi-shi, Chiba", "Sardines"),
    ("T2", "PLUM GARDEN NATTO CO LTD", "1-4-1 Chuo, Mito-shi, Ibaraki", "Natto"),
]


@pytest.fixture(scope="module")
def url(module_database, write_register, start_dashboard):
    import_register(module_database, write_register(*LOST, *TWINS))
    create(module_database, "Leak", "JP-07")
    with start_dashboard() as url:
        yield url


@pytest.fixture
def site(module_database):
    return lambda name: search_sites(module_database, name)[0]


def create(database, name, region):
    incidents.create(
        database, name, incidents.Plan((incidents.Measure("main", zones.region(database, region)),))
    )


def title(reviewer):
    return reviewer.page.locator(".st-key-decision h2.section")


def propose(reviewer, code, name, evidence):
    reviewer.field("Somewhere else").fill(code)
    reviewer.press(re.compile(f"^{name}"))
    reviewer.button(f"Place it in {name}, Japan").wait_for()
    reviewer.field("How do you know?").fill(evidence)  # without Enter


def test_a_colleagues_work_elsewhere_moves_nothing_under_a_reviewer(module_database, url, visit, site):
    first, second = visit(url).open("review"), visit(url).open("review")
    top = title(first).inner_text()
    first.click_row(2)
    expect(title(first)).not_to_have_text(top)
    mine = title(first.settle()).inner_text()
    propose(first, "JP-27", "Osaka", "Their letter")

    propose(second, "JP-07", "Fukushima", "A call")
    second.press("Place it in Fukushima, Japan")
    second.sees(f"{top} is placed at Fukushima, Japan. Its verdict is inside")
    create(module_database, "Another leak", "JP-07")

    first.press("Place it in Osaka, Japan")
    first.sees(f"{mine} is placed at Osaka, Japan. Its verdict is outside")
    expect(first.field("Review for")).to_have_value("Incident: Leak")
    assert [each.evidence for each in review.history(module_database, site(mine).key)] == ["Their letter"]


def test_a_stale_decision_is_refused_until_the_newer_one_is_read(module_database, url, visit, site):
    key = site("Lost 050").key
    first, second = (visit(url).open(f"review?site={key}") for _ in range(2))
    propose(first, "JP-27", "Osaka", "An old letter")
    propose(second, "JP-07", "Fukushima", "Inspection")
    second.press("Place it in Fukushima, Japan")
    second.sees("Lost 050 is placed")

    first.field("How do you know?").press("Enter")  # a redraw is not the same as reading
    first.sees("This site was decided after you opened it")
    first.press("Place it in Osaka, Japan")
    expect(first.page.get_by_role("alert")).to_contain_text("placed it at Fukushima")
    expect(first.field("How do you know?")).to_have_value("An old letter")
    assert "Fukushima" in get_site(module_database, key).standard_address
    first.press("I have read it")
    expect(first.button("I have read it")).to_have_count(0)
    first.press("Place it in Osaka, Japan")
    first.sees("Lost 050 is placed at Osaka")

    second.press("Recent decisions")
    second.sees("placed it at Osaka")
    second.press("Undo")
    second.sees("Undone for Lost 050. Its verdict is inside")


def test_evidence_that_is_typed_while_the_server_lags_is_kept(module_database, url, visit, site):
    def relay(page_side):
        server = page_side.connect_to_server()
        server.on_message(lambda message: late.append(message) if is_lagging else page_side.send(message))
        sockets.append(page_side)

    key, late, sockets, is_lagging = site("Lost 055").key, [], [], False
    reviewer = visit(url)
    reviewer.page.route_web_socket("**/_stcore/stream", relay)
    reviewer.open(f"review?site={key}").field("Somewhere else").fill("JP-27")
    reviewer.sees(re.compile("^Osaka"))
    is_lagging = True
    reviewer.press(re.compile("^Osaka"))
    reviewer.field("How do you know?").fill("Their letter")
    while late:
        sockets[-1].send(late.pop(0))
    is_lagging = False
    reviewer.button("Place it in Osaka, Japan").wait_for()
    assert reviewer.settle().field("How do you know?").input_value() == "Their letter"
    reviewer.press("Place it in Osaka, Japan")
    reviewer.sees("is placed at Osaka")
    assert [each.evidence for each in review.history(module_database, key)] == ["Their letter"]


def test_a_typed_pin_is_used_without_enter_and_a_clicked_one_is_as_wide_as_the_zoom(
    module_database, url, visit, site
):
    key = site("Lost 060").key
    reviewer = visit(url).open(f"review?site={key}")
    box = reviewer.shape("Fukushima", "medium").bounding_box()
    reviewer.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(reviewer.field("Pin")).to_have_value(re.compile("WGS84"))
    assert (
        review.read_pin(module_database, reviewer.field("Pin").input_value()).radius_km > 10
    )  # all Japan shows
    reviewer.field("How do you know?").fill("Their reply")
    reviewer.field("Pin").fill("37.0502, 140.8877")
    reviewer.press(re.compile("^Place it"))
    reviewer.sees("Lost 060 is placed at 37.05020, 140.88770 (±0.2 km) in Iwaki")


def test_the_queue_has_pages_and_shows_overdue_requests(module_database, url, visit, site):
    with time_machine.travel(date.today() - timedelta(10)):
        review.mark_asked(module_database, site("Lost 070").key)
    reviewer = visit(url).open("review")
    top = title(reviewer).inner_text()
    reviewer.page.get_by_test_id("stPagination").get_by_role("button").last.click()
    reviewer.sees(re.compile(r"^101 to"))
    expect(title(reviewer)).not_to_have_text(top)
    reviewer.page.get_by_text("Only overdue requests (1)").click()
    expect(title(reviewer)).to_have_text("Lost 070")
    reviewer.sees(f"its answer was due on {date.today() - timedelta(3)}")
    reviewer.press("Ask the firm")
    reviewer.sees("Dear Lost 070")
    reviewer.press("I have asked the firm")
    reviewer.sees("Only overdue requests (0)")


def test_a_sheet_that_a_colleague_uploads_again_does_not_restore_what_was_undone(url, visit, site, tmp_path):
    def upload(reviewer):
        reviewer.press("Review in a spreadsheet")
        reviewer.upload(path)
        reviewer.press("Record its decisions")

    first, second, path = visit(url).open("review"), visit(url).open("review"), tmp_path / "review.xlsx"
    first.press("Review in a spreadsheet")
    path.write_bytes(first.download("The queue"))
    table = read_table(path)
    rows = [
        dict(zip(table.columns, row, strict=True)) | {"choice": "JP-27", "evidence": "Call"}
        for row in table.rows
    ]
    write_table(path, table.columns, [list(row.values()) for row in rows if row["id"] in ("L080", "L081")])
    upload(first.open("review"))
    first.sees("Recorded 2 decisions")
    first.open("review").press("Recent decisions")
    first.press("Undo its whole sheet")
    first.sees("Undid 2 decisions")
    upload(second)
    second.sees("Recorded 0 decisions")
    assert site("Lost 080").status == "unresolved"


def test_two_reviewers_rule_sites_out_of_one_incident_and_a_stale_ruling_is_refused(
    module_database, url, visit, site
):
    def opened(name):
        reviewer = visit(url).open(f"review?site={site(name).key}")
        reviewer.choose("Review for", "Incident: Two rings, measure outer")
        reviewer.settle().field("How do you know?").fill(f"Certificate for {name}")
        reviewer.press("This incident only")
        return reviewer

    rings = (
        incidents.Measure(name, zones.Circle(37.4, 141, km)) for name, km in (("inner", 3), ("outer", 10))
    )
    incidents.create(module_database, "Two rings", incidents.Plan(tuple(rings)))
    first, second, late = opened("Lost 090"), opened("Lost 091"), opened("Lost 090")
    for reviewer in first, second:
        reviewer.press("It is not in the zone")
        reviewer.sees("is in the incident's draft. Its verdict is outside")
    late.press("It is in the zone")
    expect(late.page.get_by_role("alert")).to_contain_text("has ruled on this site since you opened it")

    second.page.keyboard.press("Escape")
    second.press("Recent decisions")
    second.page.get_by_text("Rulings in this incident (2)").click()
    second.press("Withdraw")
    second.sees("The ruling is withdrawn. Its verdict is undetermined")
    [ruling] = incidents.get_incident(module_database, "Two rings").plan.site_rulings
    assert (ruling.measure, ruling.inside, ruling.evidence) == ("outer", False, "Certificate for Lost 090")


def test_a_stale_ruling_on_duplicates_is_refused_and_a_ruling_can_be_undone(module_database, url, visit):
    first, second = visit(url).open("review"), visit(url).open("review")
    for reviewer in first, second:
        reviewer.press("Duplicates")
        reviewer.button("They are the same").wait_for()
    first.field("How do you know?").fill("Same licence")
    first.press("They are the same")
    first.sees("The ruling is recorded")
    second.press("They are different")
    expect(second.page.get_by_role("alert")).to_contain_text("has meanwhile ruled them same")
    assert [(each.ruling, each.evidence) for each in duplicate_rulings(module_database)] == [
        ("same", "Same licence")
    ]

    second.press("Rulings on duplicates")
    second.sees("Same licence")
    second.press("Undo the ruling")
    second.sees("There are no rulings")
    assert duplicate_rulings(module_database) == []
