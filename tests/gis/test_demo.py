import pytest
from firms import IWAKI, Firms, firm
from python_calamine import CalamineWorkbook

from geocordon.data.folding import fold
from geocordon.data.sample import REGISTER_FILE
from geocordon.gis.demo.sample import COLUMNS, sample_rows
from geocordon.gis.tables import read_table

BANNED = {"JP-02", "JP-03", "JP-04", "JP-07", "JP-08", "JP-09", "JP-10", "JP-12"}


def test_the_demo_writes_both_lists_and_leaves_the_users_own_firms_apart(database, cli, tmp_path):
    firms = Firms(database, tmp_path)
    firms.load(firm("own", IWAKI))
    outcome = cli("demo", "--no-dashboard", "--output", tmp_path)
    assert outcome.exit_code == 0
    assert f"{len(read_table(REGISTER_FILE).rows):,} sites" in outcome.stdout
    banned = CalamineWorkbook.from_path(tmp_path / "sample-eight-prefectures.xlsx").get_sheet_by_name("List")
    near = read_table(tmp_path / "sample-30-km.csv")
    for (headings, *rows), prefectures in (
        (banned.to_python(), BANNED),
        ([near.columns, *near.rows], {"JP-07"}),
    ):
        sites = [dict(zip(map(fold, headings), row, strict=True)) for row in rows]
        assert {site["level1code"] for site in sites if site["verdict"] == "inside"} - {""} == prefectures
        assert all(site["id"].startswith("SAMPLE-") for site in sites)
    assert firms.verdicts(region="JP-07") == {"own": "inside"}


def test_the_sample_can_be_made_again_from_the_packs():
    rows, shipped = sample_rows(), read_table(REGISTER_FILE)
    assert shipped.columns == COLUMNS
    assert {row[0] for row in rows} == set(shipped.values("id"))
    assert len(rows) == pytest.approx(len(shipped.rows), rel=0.02)
