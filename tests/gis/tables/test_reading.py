import csv
import datetime
import io
import json
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from geocordon.gis.errors import GeocordonError
from geocordon.gis.tables import limits, read_table

HEADER = ["id", "name", "address", "country"]
ROWS = [
    ["00042", "Crème Brûlée Société", "12 Rue de l'Église, Orléans", "FR"],
    ["00043", 'Dune "Salt" Works', "Erf 7; Walvis Bay", "NA"],
    ["00044", "Müller Käse", "Große Straße 3, Köln", "DE"],
]
KOREAN = [
    ["업소코드", "업소명", "국가", "주소", "비고"],
    ["007", "Pebble Foods", "중국", "8 Haier Road, Qingdao", "수산물 가공 공장"],
    ["008", "Reed Foods", "일본", "1-2 Onahama, Iwaki", "냉동 창고"],
]


def as_text(rows, **dialect):
    text = io.StringIO(newline="")
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def as_workbook(sheets, change=lambda book: None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(file)
    return file.getvalue()


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "register"

    def read(content, *columns, **options):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, *columns, **options)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_any_usual_encoding_and_separator_gives_the_same_rows(read, encoding, separator):
    assert read(as_text([HEADER, *ROWS], delimiter=separator).encode(encoding)).rows == ROWS


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_titles_empty_rows_repeated_headers_and_totals_are_quoted_but_not_read(read, end):
    rows = [["Approved establishments"], [], HEADER, ROWS[0], [""] * 4, HEADER, *ROWS[1:], ["Total", "3"]]
    table = read(as_text(rows, lineterminator=end))
    assert table.rows == ROWS
    assert table.where(1) == "row 7"
    assert table.remarks == [
        "Passed over, as rows above the header: row 1 'Approved establishments'",
        "Passed over, as rows that are another header: row 6 'id | name | address | country'",
        "Passed over, as rows of totals: row 9 'Total | 3'",
    ]


def test_the_korean_layout_reads_alike_from_cp949_and_from_a_workbook(read):
    text, book = (
        read(as_text(KOREAN).encode("cp949")),
        read(as_workbook({"목록": [["해외제조업소"], *KOREAN]})),
    )
    assert text.rows == book.rows == KOREAN[1:]
    assert text.addresses()[0] == ("8 Haier Road, Qingdao", "중국")
    assert book.values("id") == ["007", "008"]


def test_a_few_foreign_words_among_english_addresses_decide_the_encoding(read):
    rows = [[str(n), "Reed Foods", f"{n} Harbour Road, Qingdao", "CN"] for n in range(900)]
    rows.append(["X", "Pebble", "浙江省宁波市北仑区", "CN"])
    table = read(as_text([HEADER, *rows]).encode("gbk"))
    assert table.rows == rows
    assert table.remarks == ["Read as GB18030, which gives '浙江省宁波市北仑区'"]


def test_an_encoding_that_is_not_clear_is_asked_for(read):
    rows = [[str(n), "Reed Foods", f"{n} Harbour Road, Qingdao", "CN"] for n in range(300)]
    rows.append(["X", "Pebble（Xi’an）Foods", "8 Chang’an Road", "CN"])
    content = as_text([HEADER, *rows]).encode("cp949")
    with pytest.raises(GeocordonError, match="encoding is not clear from row 302"):
        read(content)
    assert read(content, encoding="cp949").rows == rows


def test_one_row_in_another_encoding_is_named(read):
    with pytest.raises(GeocordonError, match="it is UTF-8, but row 4 is not: '00044,M"):
        read(as_text([HEADER, ROWS[0], ROWS[0]]).encode() + as_text(ROWS[2:]).encode("cp1252"))


@pytest.mark.parametrize(
    "header",
    [
        "ID,NAME,ADDRESS,COUNTRY",
        "FEI_NUMBER,FIRM_NAME,FULL_ADDRESS,ISO_CNTRY_CODE",
        "OCTR_MNFT_BSSH_CD,OCTR_MNFT_BSSH_NM,OCTR_MNFT_BSSH_ADDR,NATN_NM",
        "Registration No., Facility Name (English) ,Factory Address,Country / Region",
        "在华注册编号,生产企业名称,生产企业地址,国家/地区",
        "登録番号,施設名,所在地,国名",
        "Zulassungsnummer,Name des Betriebs,Anschrift,Land",
        "N° d'agrément,Nom de l'établissement,Adresse,Pays",
        "Número de registro,Razón social,Dirección de la planta,País",
        "ID,Ragione sociale,Indirizzo dello stabilimento,Paese",
        "ID,Наименование,Адрес предприятия,Страна",
        "注册编号 Reg. No.,企业名称/Name,地址 Address,国家 (Country)",
    ],
)
def test_publishers_headings_are_recognised(read, header):
    table = read(f"{header}\n1,Reed,Iwaki,JP")
    assert [table.roles[role] for role in HEADER] == [(0,), (1,), (2,), (3,)]


@pytest.mark.parametrize(
    ("text", "address"),
    [
        (
            "zip,state,city,street\n266000,Shandong,Qingdao,8 Haier Rd",
            "8 Haier Rd, Qingdao, Shandong, 266000",
        ),
        ('address,city\n"8 Haier Rd, Qingdao",Qingdao', "8 Haier Rd, Qingdao"),
        ("address,state\n1 Shandong Road,Shandong", "1 Shandong Road, Shandong"),
        ("address,region,city\n8 Haier Rd,Asia,N/A", "8 Haier Rd"),
        ('name,address\nReed,"8 Haier Rd,\r\nQingdao"', "8 Haier Rd, Qingdao"),
        ("address\n8 Haier Rd, Qingdao", "8 Haier Rd, Qingdao"),
    ],
)
def test_an_address_is_put_together_from_its_columns(read, text, address):
    assert read(text).addresses() == [(address, "")]


def test_columns_can_be_named_and_the_other_parts_are_still_joined(read):
    table = read("Nr,Wer,Lage,City\n1,Reed,Ring 3,Köln", {"address": "lage", "name": "Wer"})
    assert table.recognised() == {"name": ("Wer",), "address": ("Lage",), "city": ("City",)}
    assert table.addresses() == [("Ring 3, Köln", "")]


def test_a_firm_without_an_address_is_still_a_row(read):
    assert read("name,address\nReed Foods,\nPebble,Iwaki").values("name") == ["Reed Foods", "Pebble"]


def test_sheets_are_joined_by_heading_and_those_left_out_are_named(read):
    sheets = {
        "Read me": [["Compiled in May"]],
        "Europe": [HEADER, ROWS[0]],
        "Africa": [HEADER[::-1], ROWS[1][::-1]],
    }
    table = read(as_workbook(sheets))
    assert table.rows == ROWS[:2]
    assert table.where(1) == "row 2 of sheet Africa"
    assert table.remarks == [
        "Left out, since it has no address column: 'Read me', row 1, which starts 'Compiled in May'"
    ]


def test_cells_read_as_the_spreadsheet_shows_them(read):
    rows = [
        ["country", "address", "zip", "since"],
        ["JP", "A", 9718101, datetime.date(2020, 2, 1)],
        [None, "B"],
    ]
    table = read(as_workbook({"Firms": rows}, lambda book: book["Firms"].merge_cells("A2:A3")))
    assert table.rows == [["JP", "A", "9718101", "2020-02-01"], ["JP", "B", "", ""]]


def test_json_and_parquet_give_the_same_rows(read):
    records = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
    parquet = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(records), parquet)
    wrapped = {"header": {"code": 0}, "body": {"items": records}}
    for content in (
        json.dumps(records),
        json.dumps(wrapped),
        "\n".join(map(json.dumps, records)),
        parquet.getvalue(),
    ):
        assert read(content).rows == ROWS


def test_an_ods_file_is_read(read):
    def row(cells):
        each = (
            f'<table:table-cell office:value-type="string"><text:p>{c}</text:p></table:table-cell>'
            for c in cells
        )
        return f"<table:table-row>{''.join(each)}</table:table-row>"

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        sheet = f'<table:table table:name="Firms">{row(HEADER)}{row(ROWS[0])}</table:table>'
        archive.writestr("content.xml", f"<office:document-content>{sheet}</office:document-content>")
    assert read(file.getvalue()).rows == ROWS[:1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "it is empty"),
        ("id,name\n1,Reed", "no address column among 'id', 'name'; say which"),
        ("name,address\nReed,8 Haier Rd, Qingdao", "row 2 has 3 cells but the header has 2"),
        ('name,address\n"Reed,Iwaki\nPebble,Mito\n', "line 2 opens a quote"),
        ('id,address,size\n1,Mito,"\n2,Iwaki,12"\n', "line 2 opens a quote .* up to line 3"),
        ("<html><table>", "web page"),
        ('[{"address": "Iwaki"', "not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"PAR1 cut short", "damaged"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_file_that_cannot_be_read_safely_is_refused_with_the_cause(read, content, cause):
    with pytest.raises(GeocordonError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("limit", "content", "what"),
    [
        ("MAX_FILE_BYTES", as_text([HEADER, *ROWS]), "bytes"),
        ("MAX_ROWS", as_text([HEADER, *ROWS]), "rows"),
        ("MAX_COLUMNS", as_text([["address", "a", "b"], [1, 2, 3]]), "columns"),
        ("MAX_CELLS", as_text([HEADER, *ROWS]), "cells"),
        ("MAX_UNPACKED_BYTES", as_workbook({"Firms": [HEADER]}), "bytes unpacked"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_file_past_a_limit_is_refused(read, monkeypatch, limit, content, what):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(GeocordonError, match=f"limit of 2 {what}"):
        read(content)


def test_a_stray_cell_in_the_far_corner_is_refused_before_the_grid_is_made(read):
    content = as_workbook({"Firms": [HEADER]}, lambda book: book["Firms"].cell(1_000_000, 16_000, "x"))
    with pytest.raises(GeocordonError, match="cells, up to WQJ1000000"):
        read(content)


def test_a_far_cell_that_is_only_formatted_does_no_harm(read):
    def format_corner(book):
        book["Firms"].cell(1_000_000, 16_000).number_format = "@"

    assert read(as_workbook({"Firms": [HEADER, *ROWS]}, format_corner)).rows == ROWS


CELLS = st.text(st.characters(categories=["L", "N", "P", "S"], include_characters=' ,;"\n\t|'), max_size=20)


@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=8), st.sampled_from(",;\t|"))
def test_whatever_the_cells_hold_no_row_is_lost_or_changed(read, cells, separator):
    rows = [[f"F{n}", f"<{name}>", f"<{address}>"] for n, (name, address) in enumerate(cells)]
    assert read(as_text([HEADER[:3], *rows], delimiter=separator)).rows == rows


@given(
    st.sampled_from([b"", b"name,address\n", b'[{"address":', b"\xff\xfe", b"PAR1", b"\xd0\xcf\x11\xe0"]),
    st.binary(max_size=200) | st.text(max_size=200).map(str.encode),
)
def test_arbitrary_bytes_are_read_or_refused(read, opening, rest):
    try:
        table = read(opening + rest)
    except GeocordonError as error:
        assert str(error).startswith("cannot read")
    else:
        assert all(len(row) == len(table.columns) for row in table.rows)
