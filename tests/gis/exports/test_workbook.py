"""The workbook for approval. The map is in tests/scene.py."""

import io
import zipfile

import openpyxl
import pytest
from PIL import Image
from scene import at, measure, region

from geocordon.gis.exports import as_bytes, export_list, export_screen
from geocordon.gis.incidents import Measure, issued, preview
from geocordon.gis.zones import Circle, Exclusion

TRICKY = '=HYPERLINK("x") <b>수산 &P'


@pytest.fixture(autouse=True)
def sites(scene):
    scene.site(at("Yew", probability=0.9), at("Xland", probability=0.1), id="unlocated", country_code="XL")
    scene.site(at("Cedar", probability=0.97), at("Alder", probability=0.03), id="possible")
    scene.site("Alder", "Birch", id="likely")
    scene.site("Alder", id="007", name=TRICKY, site_type="office", country_code="XL")
    scene.site("Cedar", id="office", site_type="office", country_code="XL")
    scene.site("Yew", id="office abroad", site_type="office", country_code="YL")


def of_list(scene, listing):
    content = as_bytes(".xlsx", lambda path: export_list(scene.database, listing, path))
    return openpyxl.load_workbook(io.BytesIO(content))


def of_screening(scene, zone, **options):
    return io.BytesIO(as_bytes(".xlsx", lambda path: export_screen(scene.database, zone, path, **options)))


def column(sheet, heading):
    return next(list(cells[1:]) for cells in sheet.iter_cols(values_only=True) if cells[0] == heading)


def lines(sheet):
    return [filled for row in sheet.values if (filled := [cell for cell in row if cell is not None])]


def test_an_issued_list_leads_with_the_order_and_ends_with_the_unlocated(scene):
    scene.issue(Measure("main", region("Alder"), if_possible="monitor"), title=TRICKY, grounds="Order 12")
    listing = issued(scene.database, "spill")
    book = of_list(scene, listing)
    sheet = book["List"]
    assert book.sheetnames == ["Cover", "List", "Likely offices"]
    assert [cell.value for cell in sheet[1][:6]] == ["Action", "Verdict", "Tier", "Firm", "Address", "Reason"]
    assert sheet.max_column == len(listing.columns) + len(listing.stamp)
    assert column(sheet, "Id") == ["007", "likely", "possible", "unlocated"]
    assert column(sheet, "Action") == ["ban", "ban", "monitor", "ban"]
    assert (sheet["D2"].value, sheet["D2"].data_type) == (TRICKY, "s")
    assert [each.id for each in sheet.row_breaks.brk] == [4]

    cover = {first: rest for first, *rest in lines(book["Cover"])}
    assert next(iter(cover)) == TRICKY
    assert (cover["Grounds"], cover["SHA-256 of the CSV list"]) == (["Order 12"], [listing.version.sha256])
    assert listing.version.approved_by in cover["Approval"][0]
    assert cover["Verdict or tier"][:3] == ["Sites", "ban", "monitor"]
    assert [cover[name][0] for name in ("Inside", "Likely", "Possible", "Unlocated", "Outside")] == [
        1
    ] * 4 + [2]
    assert "Prepared by" not in cover


def test_a_draft_says_so_on_every_page_and_has_room_for_signatures(scene):
    scene.issue(measure("Alder"))
    book = of_list(scene, preview(scene.database, "spill"))
    assert all("DRAFT" in sheet.oddFooter.left.text for sheet in book)
    assert ["Prepared by", "Checked by", "Approved by"] in lines(book["Cover"])


def test_only_the_unlisted_offices_of_the_zones_countries_have_a_sheet(scene):
    book = openpyxl.load_workbook(of_screening(scene, region("Alder"), include_outside=True))
    assert column(book["Likely offices"], "Id") == ["office"]
    assert column(book["Outside"], "Id") == ["office", "office abroad"]
    assert len(column(book["List"], "Id")) == 4


def test_the_list_filters_and_prints_its_first_columns_a_page_wide(scene):
    content = of_screening(scene, region("Alder"))
    sheet = openpyxl.load_workbook(content)["List"]
    assert (sheet.print_area, sheet.print_title_rows) == ("'List'!$A$1:$F$5", "$1:$1")
    assert (sheet.page_setup.orientation, sheet.sheet_properties.pageSetUpPr.fitToPage) == ("landscape", True)
    assert sheet.row_dimensions[5].height > sheet.row_dimensions[1].height  # its reason wraps
    last = sheet.cell(1, sheet.max_column).column_letter
    name = f"""name="_xlnm._FilterDatabase" localSheetId="1" hidden="1">'List'!$A$1:${last}$5<"""
    assert sheet.auto_filter.ref == f"A1:{last}5"
    assert name in zipfile.ZipFile(content).read("xl/workbook.xml").decode()


def test_the_map_shows_the_zone_and_its_hole(scene):
    content = of_screening(scene, Exclusion(Circle(1, 1, 60), Circle(1, 1, 30)))
    [picture] = openpyxl.load_workbook(content)["Cover"]._images
    image = Image.open(picture.ref)
    hole, ring = (image.getpixel((image.width * 0.52, image.height * down)) for down in (0.45, 0.2))
    assert hole == (255, 255, 255)
    assert ring[1] < min(ring[0], ring[2]) < 255  # purple


def test_what_is_too_long_for_the_cover_is_whole_on_a_sheet_of_its_own(scene):
    grounds = "Cyanide was found. " * 100 + "So it is ordered."
    scene.issue(*(Measure(f"farm {n}", Circle(1.5, 0.5, n)) for n in range(1, 16)), grounds=grounds)
    book = of_list(scene, issued(scene.database, "spill"))
    assert len(column(book["Measures"], "Measure")) == 15
    assert ["Grounds", grounds] in lines(book["Order"])
    assert ["This is cut short. All of it is on the sheet Order."] in lines(book["Cover"])
