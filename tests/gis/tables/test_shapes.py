"""No firm is lost, whatever the shape of its file."""

import csv
import io
import json

import openpyxl
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from geocordon.gis.errors import GeocordonError
from geocordon.gis.resolver import Verifier
from geocordon.gis.tables import FIRM, UnreadError, read_table

TOKYO = "4-7 Tsukiji, Chuo-ku, Tokyo"
IWAKI = "3-1 Tatsumi, Iwaki-shi, Fukushima"
OTARU = "5-2 Ironai, Otaru-shi, Hokkaido"
PLANTS = [
    IWAKI,
    OTARU,
    "2-8 Kasahara, Mito-shi, Ibaraki",
    "1-7 Chuo, Ishinomaki-shi, Miyagi",
    "1-1 Wakamiya-cho, Choshi-shi, Chiba",
    "1-2-3 Otedori, Nagaoka-shi, Niigata",
]


@pytest.fixture(scope="module")
def read(module_database, tmp_path_factory):
    """Reads text, or a workbook given as its sheets' rows. A sheet whose name starts with a dot is hidden."""
    path, verifier = tmp_path_factory.mktemp("shapes") / "firms", Verifier(module_database)

    def read(content, columns=None, **options):
        if isinstance(content, str):
            path.write_text(content, encoding="utf-8")
        else:
            book = openpyxl.Workbook(write_only=True)
            for name, rows in content.items():
                sheet = book.create_sheet(name)
                sheet.sheet_state = "hidden" if name[0] == "." else "visible"
                for row in rows:
                    sheet.append(row)
            book.save(path)
        return read_table(path, columns, verify=verifier.verify_many, **options)

    return read


def text(*rows, separator=","):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator, lineterminator="\n").writerows(rows)
    return stream.getvalue()


def sites(table):
    kinds = [layout.kind for layout in table.layouts]
    return [
        (name, *place, kind)
        for name, place, kind in zip(table.values("name"), table.addresses(), kinds, strict=True)
    ]


@pytest.mark.parametrize(
    "header",
    [
        [["Name", "Address", "Manufacturing site address", "Country"]],
        [["Name", "Address (head office)", "Address (plant)", "Country"]],
        [["Name", "Head office", "Plant location", "Country"]],
        [["업소명", "본사 주소", "공장 소재지", "국가"]],
        [["会社名", "本社所在地", "工場住所", "国"]],
        [["公司名称", "办公地址", "生产地址", "国家"]],
        [["Firma", "Sitz", "Anschrift des Werks", "Land"]],
        [["Name", "Office", "Works", "Country"], ["", "Address", "Address", ""]],
        [["", "Office", "Works", "Country"], ["Name", "Address", "Address", ""]],
    ],
    ids=str,
)
def test_an_office_and_a_plant_are_two_sites(read, header):
    content = text(*header, ["Reed", TOKYO, IWAKI, "JP"], ["Moss", OTARU, "same as above", "JP"])
    assert sites(read(content)) == [
        ("Reed", IWAKI, "JP", "plant"),
        ("Reed", TOKYO, "JP", "office"),
        ("Moss", OTARU, "JP", "office"),
    ]
    assert [address for address, _ in read(content, offices=False).addresses()] == [IWAKI, OTARU]


@pytest.mark.parametrize(
    "header",
    [
        "Address,City,Country,Factory address,Factory city,Factory country",
        "Office address,City,Country,Plant address,City,Country",
        "Address 1,City 1,Country 1,Address 2,City 2,Country 2",
        "office.street,office.city,office.country,plant.street,plant.city,plant.country",
    ],
)
def test_each_address_has_its_own_parts(read, header):
    table = read(f"Name,{header}\nReed,4 Quay St,Tokyo,JP,8 Haier Rd,Qingdao,CN")
    assert set(table.addresses()) == {("4 Quay St, Tokyo", "JP"), ("8 Haier Rd, Qingdao", "CN")}


@pytest.mark.parametrize(
    "header",
    [
        "Shipper,Shipper address,Country of export,Producer,Producer address,Country of manufacture",
        "Exporter,Address,Country,Manufacturer,Address,Country",
        "Importer,Importer address,Importer country,Name,Address,Country",
        "수출자,수출자 주소,수출국,제조업소명,제조업소 주소,원산지",
    ],
)
def test_the_maker_wins_over_the_exporter_and_the_importer(read, header):
    table = read(
        text(header.split(","), ["Quay Trading", "8 Haier Road, Laoshan, Qingdao", "CN", "Reed", IWAKI, "JP"])
    )
    assert sites(table) == [("Reed", IWAKI, "JP", "")]


def test_a_declarations_own_columns_have_roles(read):
    table = read(
        "ID,Facility code,Name,Address,HS code,Arrival date,Origin\n1,F7,Reed,Mito,0303,2026-01-02,Chiba"
    )
    roles = ("id", "registered_id", "hs_code", "date", "origin")
    assert [table.values(role)[0] for role in roles] == ["1", "F7", "0303", "2026-01-02", "Chiba"]


def test_a_declaration_may_give_its_firm_by_an_id_alone(read):
    assert read("Facility code\nF7\n0042", required=FIRM).values("id") == ["F7", "0042"]
    header = ["Facility code", "Plant 1 address", "Plant 2 address"]
    table = read(text(["Arrivals"], header, ["F7"], header, ["F8", OTARU, IWAKI]), required=FIRM)
    assert table.values("id") == ["F7", "F8", "F8"]


def test_a_line_is_a_street_only_with_a_number(read):
    table = read("Line,Item no.,Name,Line 1,Line 2,City\n7,8,Reed,Pier 4,Tatsumi,Iwaki")
    assert table.addresses() == [("Pier 4, Tatsumi, Iwaki", "")]


def test_an_address_in_two_languages_is_one_site(read):
    rows = ["Reed", IWAKI, "福島県いわき市辰巳町3-1", "JP"], ["Moss", "", "北海道小樽市色内5-2", "JP"]
    table = read(text(["Name", "Address", "Address (local language)", "Country"], *rows))
    assert table.addresses() == [(IWAKI, "JP"), ("北海道小樽市色内5-2", "JP")]


@pytest.mark.parametrize("cell", [IWAKI, "Iwaki", "福島県いわき市"])
def test_an_unused_column_of_addresses_stops_the_work_until_it_is_mapped_or_waived(read, cell):
    content = text(["Name", "Address", "Gyár", "Country"], ["Reed", TOKYO, cell, "JP"])
    with pytest.raises(UnreadError, match=f"the column 'Gyár' is not used .*row 2: '{cell}'") as stop:
        read(content)
    assert "--" not in str(stop.value)
    assert read(content, {"plant": "Gyár"}).addresses() == [(cell, "JP"), (TOKYO, "JP")]
    assert read(content, {"ignore": stop.value.names}).account.unused == ["Gyár"]


def test_columns_that_say_nothing_new_of_the_place_do_not_stop_the_work(read):
    header = ["Name", "Address", "Country", "Area", "Parent", "Contact", "Remarks"]
    rows = [
        ["Reed", IWAKI, "JP", "Iwaki, Japan", "Osaka Marine Holdings Co., Ltd.", "Taro Yamada", "Since 1998"],
        ["Moss", OTARU, "JP", "Hokkaido, Japan", "Moss Group", "Hanako Sato", "Line 2 is closed"],
    ]
    assert read(text(header, *rows)).account.unused == header[3:]


def test_two_whole_addresses_are_not_joined_as_lines(read):
    with pytest.raises(UnreadError, match="'Address 2' is read as the rest of an address"):
        read(text(["Name", "Address 1", "Address 2", "Country"], ["Reed", OTARU, IWAKI, "JP"]))


@pytest.mark.parametrize(("heading", "usual"), [("Telephely", "{}"), ("Address 2", "2nd floor")])
def test_one_other_address_in_a_thousand_rows_stops_the_work(read, heading, usual):
    rows = [[f"Maker {n}", f"{n}-{TOKYO}", usual.format(f"{n}-{TOKYO}"), "JP"] for n in range(1500)]
    rows[701][2] = IWAKI
    with pytest.raises(UnreadError, match="row 703"):
        read(text(["Name", "Address 1", heading, "Country"], *rows))


def test_firms_in_columns_are_not_taken_for_headings(read):
    with pytest.raises(UnreadError, match="a heading is an address"):
        read(text(["Name", "Reed", "Moss"], ["Address", TOKYO, IWAKI], ["Country", "JP", "JP"]))


@pytest.mark.parametrize("column", [list, lambda cells: dict(enumerate(cells))])
def test_json_may_be_written_column_by_column(read, column):
    content = {"name": column(["Reed", "Moss"]), "address": column([TOKYO, IWAKI])}
    assert sites(read(json.dumps({"data": content}))) == [("Reed", TOKYO, "", ""), ("Moss", IWAKI, "", "")]


def test_a_second_separator_is_refused_by_its_line(read):
    first = text(["Id", "Name", "Address", "Country"], ["1", "Reed", TOKYO, "JP"])
    with pytest.raises(GeocordonError, match="line 3 is separated by ';'"):
        read(first + text(["2", "Moss", IWAKI, "JP"], separator=";"))


def test_a_sheet_that_is_left_out_stops_the_work_only_if_it_holds_addresses(read):
    first = [["Name", "Address", "Country"], ["Reed", TOKYO, "JP"]]
    assert read({"Firms": first, "Codes": [["Code", "Meaning"], ["7", "Frozen fish"]]}).account.tables
    book = {"Firms": first, "More": [["Name", "Cím", "Country"], ["Moss", IWAKI, "JP"]], ".Old": first}
    with pytest.raises(UnreadError) as stop:
        read(book)
    assert set(stop.value.names) == {"More", ".Old"}
    assert read(book, {"address": "Cím", "ignore": ".Old"}).values("name") == ["Reed", "Moss"]


def test_a_firm_in_one_cell_is_not_taken_for_a_note(read):
    content = text(["Id", "Name", "Address"], ["1", "Reed", TOKYO], [f"2; Moss; {IWAKI}"], ["Source: ours"])
    with pytest.raises(UnreadError, match="row 3: '2; Moss"):
        read(content)
    assert "row 4 'Source: ours'" in read(content, {"ignore": "row 3"}).remarks[0]


def test_a_name_alone_is_a_firm_and_a_note_is_not(read):
    content = text(["Name", "Address"], ["Reed", TOKYO], [], ["Moss Marine Foods"], ["Data as of May 2026"])
    assert read(content).values("name") == ["Reed", "Moss Marine Foods"]


def test_what_is_named_must_be_in_the_file(read):
    with pytest.raises(GeocordonError, match="no column 'Notes'"):
        read(text(["Name", "Address"], ["Reed", TOKYO]), {"ignore": "Notes"})


def test_the_commands_give_one_account(run_command, module_database, tmp_path):
    source, output = tmp_path / "in.csv", tmp_path / "out.csv"
    rows = ["Name", "Address", "Plant address", "Depó"], ["Reed", TOKYO, IWAKI, OTARU]
    source.write_text(text(["Our makers"], *rows), encoding="utf-8")
    account = read_table(source).account.lines()
    assert len(account) == 3
    files = ("--input", source, "--output", output)
    for command in [("register", "preview", source), ("register", "import", source), ("verify", *files)]:
        assert "--ignore 'Depó'" in run_command(*command).stderr
        assert set(account) < set(run_command(*command, "--ignore", "Depó").stdout.splitlines())
    written = read_table(output)
    assert written.column("address_column")[::2] == ["Plant address", "Address"]
    assert set(account) < set(run_command("parse", *files).stdout.splitlines())


HEADINGS = {
    "id": ["ID", "Registration No.", "注册编号", "Azonosító"],
    "name": ["Name", "업소명", "Raison sociale", "Cégnév"],
    "address": ["Address", "住所", "Anschrift", "Factory address", "Cím"],
    "country": ["Country", "国家", "Pays", "Ország"],
}


@st.composite
def tables(draw, firms):
    """Lay firms out under one header, which may be in any order and language, and may be missing."""
    roles = draw(st.permutations(list(HEADINGS)))
    header = [draw(st.sampled_from(HEADINGS[role])) for role in roles]
    rows = [[firm[role] for role in roles] for firm in firms]
    at = roles.index("address")
    match draw(st.sampled_from(["plain", "office", "merged", "two rows", "no header", "beside", "gaps"])):
        case "office":
            header.insert(0, draw(st.sampled_from(["Head office address", "Address", "Iroda"])))
            rows = [[TOKYO, *row] for row in rows]
        case "merged":
            header[at + 1 : at + 1] = ["", ""]
            rows = [[*row[:at], *row[at].split(", "), *row[at + 1 :]] for row in rows]
        case "two rows":
            upper = [*header[:at], "Head office", "Factory", *header[at + 1 :]]
            lower = [""] * at + ["Address"] * 2 + [""] * (len(header) - at - 1)
            return [upper, lower, *([*row[:at], TOKYO, *row[at:]] for row in rows)]
        case "no header":
            return rows
        case "beside":
            header = [*header, "", *header]
            rows = [[*rows[n], "", *(rows[n + 1] if rows[n + 1 :] else ())] for n in range(0, len(rows), 2)]
        case "gaps":
            rows = [each for row in rows for each in ([], row)] + [["Total", len(rows)], ["Source: ours"]]
    return [*draw(st.sampled_from([[], [["Approved makers"]], [["Approved makers"], []]])), header, *rows]


@st.composite
def files(draw):
    firms = [
        {"id": f"F{n}", "name": f"Maker {'ABCDEF'[n]}", "address": address, "country": "Japan"}
        for n, address in enumerate(PLANTS)
    ]
    cut = draw(st.integers(1, len(firms) - 1))
    groups = [firms[:cut], firms[cut:]]
    form = draw(st.sampled_from(["text", "text", "workbook", "workbook", "json"]))
    if form == "json":
        nested = [{"name": firm["name"], "plants": [{"address": firm["address"]}]} for firm in groups[1]]
        second = draw(
            st.sampled_from([groups[1], {"items": groups[1]}, nested, {f["id"]: f for f in groups[1]}])
        )
        return json.dumps(draw(st.sampled_from([{"north": groups[0], "south": second}, groups[0] + nested])))
    first, second = (draw(tables(group)) for group in groups)
    if form == "text":
        return text(
            *first, *draw(st.sampled_from([[], [[]]])), *second, separator=draw(st.sampled_from(",;\t"))
        )
    return draw(
        st.sampled_from([{"A": first, "B": second}, {"A": first, ".B": second}, {"A": first + second}])
    )


@settings(max_examples=150, phases=[Phase.generate])
@given(files())
def test_every_plant_is_read_or_the_work_stops_and_says_where(read, content):
    try:
        table = read(content)
    except UnreadError as stop:
        assert all(name in str(stop) for name in stop.names[:5])
        assert stop.names or "no address column among" in str(stop)
    except GeocordonError as error:
        assert "cells but the header has" in str(error)
    else:
        addresses = [address for address, _ in table.addresses()]
        assert [plant for plant in PLANTS if not any(plant in address for address in addresses)] == []
