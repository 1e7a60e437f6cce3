"""What a restore does to issued versions. The map is in tests/scene.py."""

import pytest
from scene import measure

from geocordon.gis import exports, incidents
from geocordon.gis.database.backups import backup
from geocordon.gis.errors import GeocordonError
from geocordon.gis.restoring import WouldDiscard, restore


def numbers(scene, name="spill"):
    return [each.number for each in incidents.versions(scene.database, name)]


@pytest.fixture
def saved(scene, tmp_path):
    """A backup that has version 1 of spill, and lacks its version 2 and the incident leak."""
    scene.site("Alder", id="a")
    scene.site("Birch", id="b")
    scene.issue(measure("Alder"))
    backup(scene.database, tmp_path / "backup.zip")
    scene.issue(measure("North"))
    scene.issue(measure("Birch"), name="leak")
    return tmp_path / "backup.zip"


def test_a_restore_names_the_versions_that_it_would_discard_and_asks(scene, saved, run_command):
    refused = run_command("db", "restore", saved)
    assert (refused.exit_code, numbers(scene)) == (1, [1, 2])
    assert "version 1 of leak" in refused.stderr and "version 2 of spill" in refused.stderr
    assert "version 1 of spill" not in refused.stderr

    with pytest.raises(WouldDiscard) as asked:
        restore(scene.database, saved)
    scene.issue(measure("Birch"))  # a colleague's, while the question is open
    with pytest.raises(WouldDiscard, match="version 3 of spill"):
        restore(scene.database, saved, discarding=asked.value.versions)

    assert "version 3 of spill" in run_command("db", "restore", saved, "--yes").stdout
    assert numbers(scene) == [1]


def test_a_number_is_never_given_twice_however_often_a_backup_is_restored(
    scene, saved, run_command, tmp_path
):
    held = exports.feed(scene.database).id
    for expected in 3, 4:
        assert run_command("db", "restore", saved, "--yes").exit_code == 0
        assert scene.issue(measure("Birch")).number == expected
    assert scene.issue(measure("Alder"), name="LEAK").number == 2

    # Customs holds a discarded version, so no file of changes may pass for a step from it.
    with pytest.raises(GeocordonError, match="take a whole feed"):
        exports.feed_changes(scene.database, held)
    with pytest.raises(GeocordonError, match="has no version 2"):
        exports.export_changes(scene.database, "spill", tmp_path / "changes.csv", since=2)


def test_a_backup_whose_list_has_lost_a_row_is_refused_and_changes_nothing(scene, saved):
    whole = scene.run("SELECT count(*) FROM geocordon.issued_row")
    backup(scene.database, saved.with_stem("whole"))
    scene.run("ALTER TABLE geocordon.issued_row DISABLE TRIGGER append_only")
    scene.run("DELETE FROM geocordon.issued_row WHERE key = 2")
    scene.run("ALTER TABLE geocordon.issued_row ENABLE TRIGGER append_only")
    backup(scene.database, saved)
    restore(scene.database, saved.with_stem("whole"))
    with pytest.raises(GeocordonError, match="version 2 of spill is damaged"):
        restore(scene.database, saved)
    assert scene.run("SELECT count(*) FROM geocordon.issued_row") == whole
