import hashlib
from pathlib import Path

import pytest

from geocordon.gis import incidents, review
from geocordon.gis.database.backups import restore
from geocordon.gis.gazetteer import find_unit
from geocordon.gis.registers import search_sites

FOLDER = Path(__file__).parents[2] / "backups"


@pytest.mark.parametrize("version", sorted(path.stem[-4:] for path in FOLDER.glob("schema-*.zip")))
def test_a_backup_of_each_schema_version_restores_and_reads(world, run_command, tmp_path, version):
    restore(world, FOLDER / f"schema-{version}.zip")
    [bakery] = search_sites(world, "Bakery")
    assert [decision.evidence for decision in review.history(world, bakery.key)] == ["Its certificate"]
    assert find_unit(world, "Nordmark").code == "IS-1"
    assert find_unit(world, "Quayside").level == 3

    listing = incidents.issued(world, "spill")
    assert {row.name for row in listing.rows} == {"Example Dairy", "Example Bakery"}
    assert run_command("incident", "export", "spill", "--output", tmp_path / "list.csv").exit_code == 0
    assert hashlib.sha256((tmp_path / "list.csv").read_bytes()).hexdigest() == listing.version.sha256

    screened = run_command("screen", "--region", "Quayside", "--output", tmp_path / "now.csv")
    assert screened.exit_code == 0, screened.stderr
    assert "Example Smokehouse" in (tmp_path / "now.csv").read_text()
