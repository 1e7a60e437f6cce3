import pytest
from firms import IWAKI, Firms, firm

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
    banned, near = (
        read_table(tmp_path / name) for name in ("sample-eight-prefectures.xlsx", "sample-30-km.csv")
    )
    for table, prefectures in ((banned, BANNED), (near, {"JP-07"})):
        verdicts = zip(table.column("verdict"), table.column("level1_code"), strict=True)
        assert {code for verdict, code in verdicts if verdict == "inside" and code} == prefectures
        assert all(id.startswith("SAMPLE-") for id in table.values("id"))
    assert firms.verdicts(region="JP-07") == {"own": "inside"}


def test_the_sample_can_be_made_again_from_the_packs():
    rows, shipped = sample_rows(), read_table(REGISTER_FILE)
    assert shipped.columns == COLUMNS
    assert {row[0] for row in rows} == set(shipped.values("id"))
    assert len(rows) == pytest.approx(len(shipped.rows), rel=0.02)
