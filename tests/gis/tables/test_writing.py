import json

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from geocordon.gis.errors import GeocordonError
from geocordon.gis.tables import read_table, write_table


def test_a_workbook_keeps_zeros_and_runs_no_formula(tmp_path):
    write_table(
        tmp_path / "list.xlsx", ["id", "name", "lat"], [["007", "=1+1", -1.5]], about={"zone": "Iwaki"}
    )
    book = openpyxl.load_workbook(tmp_path / "list.xlsx")
    assert [(cell.value, cell.data_type) for cell in book["Data"][2]] == [
        ("007", "s"),
        ("=1+1", "s"),
        (-1.5, "n"),
    ]
    assert book["About"]["B2"].value == "Iwaki"


def test_csv_has_a_byte_order_mark_and_defuses_formulas_but_not_numbers(tmp_path):
    write_table(tmp_path / "list.csv", ["a", "b", "c"], [["=1+1", "-1.5", "중국"]])
    assert (tmp_path / "list.csv").read_bytes() == "\ufeffa,b,c\r\n'=1+1,-1.5,중국\r\n".encode()


def test_json_is_a_list_of_records(tmp_path):
    assert write_table(tmp_path / "list.json", ["id"], [["007"], [None]]) == 2
    assert json.loads((tmp_path / "list.json").read_text()) == [{"id": "007"}, {"id": None}]


def test_a_failure_midway_leaves_the_old_file_and_nothing_else(tmp_path):
    def rows():
        yield ["new"]
        raise GeocordonError("stopped")

    (tmp_path / "list.csv").write_text("old")
    with pytest.raises(GeocordonError, match="stopped"):
        write_table(tmp_path / "list.csv", ["id"], rows())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(("name", "cause"), [("list.doc", "must end in"), ("none/list.csv", "no folder")])
def test_a_path_that_cannot_be_written_is_refused(tmp_path, name, cause):
    with pytest.raises(GeocordonError, match=cause):
        write_table(tmp_path / name, ["id"], [])


def test_an_input_column_that_clashes_with_an_output_is_kept_under_another_name(tmp_path):
    (tmp_path / "in.csv").write_text("address,status\nIwaki,open")
    columns, rows = read_table(tmp_path / "in.csv").extended(["status"], [["verified"]])
    assert (columns, list(rows)) == (["address", "input_status", "status"], [["Iwaki", "open", "verified"]])


@given(text=st.text(st.characters(codec="utf-8", exclude_characters="\x00\r"), max_size=30))
def test_any_text_comes_back_from_a_workbook(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "round.xlsx"
    write_table(path, ["address"], [[f"<{text}_x0041_>"]])
    assert read_table(path).rows == [[f"<{text}_x0041_>"]]
