import pytest
from firms import IWAKI, OTARU, Firms, firm
from playwright.sync_api import expect

from geocordon.gis.registers import absent_sites, search_sites
from geocordon.gis.resolver import Verifier


@pytest.fixture(scope="module")
def url(module_database, start_dashboard):
    Verifier(module_database).verify(IWAKI, "JP")  # builds the index, which a page would wait for
    with start_dashboard() as url:
        yield url


def test_a_file_that_stops_is_mended_by_choosing_its_encoding_and_columns(
    module_database, url, visit, tmp_path
):
    rows = f'Name,Address,Gyár,Raktár,Country,Importer\nCafé Reed,"{OTARU}",Iwaki,Mito,JP,Han River\n'
    (tmp_path / "makers.csv").write_bytes(rows.encode("cp1252"))
    official = visit(url, width=1280).open("register")
    official.upload(tmp_path / "makers.csv")
    official.sees("the column 'Gyár' is not used")
    official.choose("Encoding", "Western European")
    official.settle()
    expect(official.page.get_by_role("alert")).not_to_contain_text("--")
    for label, heading in {"Address of a plant": "Gyár", "Leave out": "Raktár"}.items():
        official.choose(label, heading)
        official.page.keyboard.press("Escape")
        official.settle()
    official.sees("plant = Gyár")
    official.sees("Read as cp1252")
    official.sees("will go into a new register, makers")
    official.press("Import 2 rows")
    official.sees("Imported 2 rows")
    assert {site.address for site in search_sites(module_database, "cafe reed")} == {"Iwaki", OTARU}
    official.press("Search")
    official.field("Find a firm").fill("han river")
    official.sees("Han River")


def test_a_click_confirms_only_the_sites_that_were_on_the_screen(module_database, url, visit, tmp_path):
    firms, rows = Firms(module_database, tmp_path), [firm(id, IWAKI) for id in "ABCD"]
    firms.load(*rows)
    firms.load(*rows[1:])
    official = visit(url, width=1280).open("register")
    official.page.get_by_text("See the absent sites of firms").click()
    expect(official.page.locator("canvas td", has_text="Maker A")).to_be_attached()
    official.settle()
    firms.load(firm("D", IWAKI, products="Kelp"))  # a colleague's
    official.press("Stop screening all of these (1)")
    official.sees("no longer screened: 1")
    assert [site.id for site in absent_sites(module_database, "firms")] == ["B", "C"]

    official.sees("Stop screening all of these (2)")
    official.page.get_by_test_id("stDataFrame").nth(1).click(position={"x": 16, "y": 82})
    official.press("Stop screening the ticked sites (1)")
    official.sees("but still screened: 1")
    assert [site.id for site in absent_sites(module_database, "firms")] == ["B"]
    official.press("Past imports")
    expect(official.page.locator("canvas td", has_text="products: ∅ → Kelp")).to_be_attached()
