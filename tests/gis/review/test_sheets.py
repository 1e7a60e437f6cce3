from datetime import date

import pytest
from firms import FUCHU, MITO, NOWHERE, firm

from geocordon.gis.errors import GeocordonError
from geocordon.gis.review import decide, export_sheet, history, import_sheet, review_queue, withdraw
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
    firms.confirm()
    with pytest.raises(GeocordonError, match=r"nothing was recorded.*row \d") as refusal:
        import_sheet(database, path)
    assert all(
        cause in str(refusal.value) for cause in ("needs evidence", "another address", "former address")
    )
    assert history(database, firms.site("01").key) == []


def test_a_sheet_neither_restores_a_withdrawn_decision_nor_replaces_a_newer_one(firms, database, tmp_path):
    firms.load(*FIRMS)
    export_sheet(database, path := tmp_path / "queue.xlsx", limit=9)
    fill_in(path, {"03": {"choice": "JP-27", "evidence": "Call"}})
    import_sheet(database, path)
    withdraw(database, firms.site("03").key)
    assert (import_sheet(database, path).repeated, firms.site("03").status) == (1, "unresolved")

    newer = decide(database, firms.site("04").key, region="JP-07", evidence="Inspection")
    fill_in(path, {id: {"choice": "JP-27", "evidence": "Call"} for id in ("02", "04")})
    with pytest.raises(GeocordonError, match=rf"row \d.*placed it at Fukushima.*put {newer.key} in"):
        import_sheet(database, path)
    assert history(database, firms.site("02").key) == []
    fill_in(path, {"04": {"last_decision": newer.key}})
    report = import_sheet(database, path)
    assert (report.recorded, report.replaced, firms.site("03").status) == (2, 1, "unresolved")


def test_a_sheet_has_contacts_a_letter_and_a_due_date_that_a_request_keeps(firms, database, cli, tmp_path):
    more = {"E-mail": "sales@example.org", "담당자": "Export desk", "TEL": "+81 246 00 0000", "Capital": "9"}
    firms.load(firm("01", NOWHERE, "Reed {0} Seafoods", **more), firm("02", FUCHU))
    path, due = tmp_path / "queue.csv", date(date.today().year + 1, 3, 25)
    cli("review", "export", "--region", "JP-34", "--due", due, "--output", path)
    row = fill_in(path, {"01": {"asked": "yes"}, "02": {"asked": "yes", "due": "3/4/2090"}})["01"]
    assert (row["E-mail"], row["담당자"], "246" in row["TEL"]) == ("sales@example.org", "Export desk", True)
    assert "Capital" not in row
    assert all(words in row["letter"] for words in ("Reed {0} Seafoods", NOWHERE, f"25 March {due.year}"))
    assert "not one clear day" in cli("review", "import", path).stderr
    fill_in(path, {"02": {"due": f"3/25/{due.year}"}})
    import_sheet(database, path)
    assert [item.due for item in review_queue(database).items] == [due, due]
