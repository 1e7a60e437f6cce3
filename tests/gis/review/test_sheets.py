import pytest
from firms import FUCHU, MITO, NOWHERE, firm

from geocordon.gis.errors import GeocordonError
from geocordon.gis.review import export_sheet, history, import_sheet
from geocordon.gis.tables import read_table, write_table

FIRMS = (
    firm("01", FUCHU),
    firm("02", f"={NOWHERE}"),
    firm("03", NOWHERE),
    firm("04", NOWHERE),
    firm("05", ""),
)


def fill_in(path, answers):
    table = read_table(path)
    rows = [dict(zip(table.columns, row, strict=True)) for row in reversed(table.rows)]
    write_table(path, table.columns, [list((row | answers.get(row["id"], {})).values()) for row in rows])
    return {row["id"]: row for row in rows}


@pytest.mark.parametrize("suffix", ["xlsx", "csv"])
def test_a_filled_in_sheet_records_its_decisions_once(firms, database, cli, tmp_path, suffix):
    firms.load(*FIRMS)
    path = tmp_path / f"queue.{suffix}"
    assert cli("review", "export", "--limit", 9, "--output", path).exit_code == 0
    answers = {
        "01": {"choice": "2", "evidence": "Licence"},
        "02": {"choice": "Iwaki, Fukushima", "asked": "Yes", "evidence": "Reply"},
        "03": {"pin": "43.181, 140.982", "evidence": "Visit"},
        "05": {"asked": "2024-05-01"},
    }
    second = fill_in(path, answers)["01"]["candidate_2"].split()[0]
    assert "Recorded 5 decisions; 4 of 5 rows" in cli("review", "import", path).stdout
    assert firms.verdicts(region=second)["01"] == firms.verdicts(region="JP-07")["02"] == "inside"
    assert firms.verdicts(circle="43.18,140.98,2")["03"] == "inside"
    assert firms.site("05").asked_at
    assert import_sheet(database, path).recorded == 0


def test_one_faulty_row_stops_the_whole_sheet_and_each_is_named(firms, database, tmp_path):
    firms.load(*FIRMS)
    export_sheet(database, path := tmp_path / "queue.xlsx", limit=9)
    good = {"choice": "JP-07", "evidence": "Call"}
    fill_in(path, {"01": good, "02": {"choice": "JP-07"}, "03": good | {"address": "Other"}, "04": good})
    firms.load(*FIRMS[:3], firm("04", MITO))
    with pytest.raises(GeocordonError, match=r"nothing was recorded.*row \d") as refusal:
        import_sheet(database, path)
    assert all(
        cause in str(refusal.value) for cause in ("needs evidence", "another address", "former address")
    )
    assert history(database, firms.site("01").key) == []
