import re

import pytest
from playwright.sync_api import expect

from geocordon.gis import incidents, review, zones
from geocordon.gis.gazetteer import units_at
from geocordon.gis.matching import find_duplicates
from geocordon.gis.registers import get_site, import_register, search_sites

# Any of these that a page took for markup would show as an element, a script, or an outside request.
HOSTILE = "<img src=x onerror=alert(1)> ![a](http://x.invalid/a.png) **bold** :red[x] www.x.invalid :smile:"
INJECTED = "img[src=x], img[src^='http://x.'], a[href^='http://www.x.'], strong:text-is('bold')"


@pytest.fixture(scope="module")
def url(module_database, write_register, start_dashboard):
    hostile = "013", HOSTILE, f"{HOSTILE}, Kochi-shi, Kochi", HOSTILE
    twin = "014", "Twin Town Tofu", "Fuchu-shi", "Tofu"
    alias = "015", "Golden Bean Trading", "1-4-1 Chuo, Mito-shi, Ibaraki", "Beans"
    again = "016", "CAPE LIGHT SARDINES CO LTD", "1-1 Wakamiya-cho, Choshi-shi, Chiba", "Sardines"
    import_register(module_database, write_register(hostile, twin, alias, again))
    import_register(module_database, write_register(), "sample", sample=True)
    with start_dashboard() as url:
        yield url


def test_hostile_names_stay_text_on_every_page(module_database, url, visit):
    def shows_text():
        expect(official.page.locator("h2.section:visible")).to_have_text(HOSTILE)
        official.settle()
        assert official.page.locator(INJECTED).count() == 0

    measure = incidents.Measure(HOSTILE, zones.region(module_database, "JP-39"), products=(HOSTILE,))
    incidents.create(module_database, HOSTILE, incidents.Plan((measure,), grounds=HOSTILE))
    official = visit(url).open("incidents")
    shows_text()
    official.page.get_by_role("link", name="Open on the map").click()
    official.sees_counts(1, 1, 14)
    shows_text()
    official.page.get_by_role("link", name="Review this site").click()
    official.press("Ask the firm")
    official.press("I have asked the firm")
    expect(official.page.get_by_test_id("stToast")).to_contain_text("**bold**")
    shows_text()
    official.go("Verify an address")
    official.type("Address", HOSTILE)
    official.sees("Standard address")
    assert official.page.locator(INJECTED).count() == 0


def test_an_address_is_verified_with_its_parts_and_its_area(url, visit):
    official = visit(url).open("verify")
    official.type("Address", "5-2 Onahama, Iwaki-shi, Fukusima, Japan")
    expect(official.page.locator(".address")).to_contain_text("Iwaki, Fukushima")
    expect(official.page.locator(".word.place", has_text="Iwaki")).to_contain_text(
        re.compile(r"Level 2 · \d+%")
    )
    official.sees("Quality score")
    expect(official.page.locator(".map path.area.unit")).to_have_count(1)


def test_one_click_chooses_between_candidates(module_database, url, visit):
    [site] = search_sites(module_database, "Twin Town")
    official = visit(url).open(f"review?site={site.key}")
    expect(official.page.locator(".map .rank").nth(1)).to_have_text("2")
    row = official.page.get_by_test_id("stHorizontalBlock").filter(has_text="Hiroshima").last
    row.get_by_role("button", name="It is here").click()
    official.sees("Twin Town Tofu is placed")

    decided = get_site(module_database, site.key)
    assert (decided.status, "Hiroshima" in decided.standard_address) == ("reviewed", True)


def test_a_pin_needs_evidence_and_is_then_the_only_point_on_the_map(module_database, url, visit):
    [site] = search_sites(module_database, "Black Current")
    official = visit(url).open(f"review?site={site.key}")
    official.page.locator(".map path.area.unit").click()
    official.press(re.compile("^Place it at the pin"))
    official.sees("A decision needs evidence")
    official.type("How do you know?", "Inspected")
    official.press(re.compile("^Place it at the pin"))
    expect(official.page.locator(".map .mark.pin")).to_have_count(1)

    [decision], pinned = review.history(module_database, site.key), get_site(module_database, site.key)
    assert (decision.kind, units_at(module_database, pinned.lat, pinned.lon)[-1].name) == ("pin", "Iwaki")


def test_the_register_is_searched_and_its_quality_reported(url, visit, tmp_path):
    (tmp_path / "prices.csv").write_text("item,price\ntea,3\n")
    official = visit(url).open("register")
    official.upload(tmp_path / "prices.csv")
    expect(official.page.get_by_role("alert")).to_contain_text("prices.csv")
    official.press("Search")
    official.field("Find a firm").fill("plum natto")
    expect(official.page.locator("h2.section:visible")).to_have_text("Plum Garden Natto")
    official.press("Quality by country")
    assert b"Japan" in official.download("The full report, to print")


def test_the_sample_is_kept_apart_from_the_users_registers(url, visit):
    official = visit(url).open()
    official.add_region("JP", "Japan")
    official.sees_counts(16, 0, 0)
    official.press("Use the sample")
    official.sees("Sample: fictional firms")
    official.add_region("JP", "Japan")
    official.sees_counts(12, 0, 0)


def test_a_second_name_at_a_listed_site_is_shown_and_a_duplicate_is_ruled_on(module_database, url, visit):
    official = visit(url).open()
    official.add_region("JP-08", "Ibaraki")
    official.press("Same site, other name")
    expect(official.page.locator("canvas td", has_text="Golden Bean Trading").first).to_be_attached()

    official.go("Review")
    official.press("Duplicates")
    expect(official.page.locator("h2.section:visible")).to_have_text([re.compile("Cape Light", re.I)] * 2)
    official.press("They are the same")
    official.sees("The ruling is recorded")
    ruled = [pair for pair in find_duplicates(module_database, include_ruled=True) if pair.ruling]
    assert [({pair.first.id, pair.second.id}, pair.ruling) for pair in ruled] == [({"008", "016"}, "same")]
