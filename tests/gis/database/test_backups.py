import json
import shutil
import zipfile

import psycopg
import pytest
from snapshots import snapshot
from sqlalchemy import text

from geocordon.gis import audit
from geocordon.gis.access import Actor, Role
from geocordon.gis.database import connect, migration, read_only_url
from geocordon.gis.database.backups import backup
from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer import load_countries
from geocordon.gis.restoring import restore

ADA = Actor("ada\t\\ 崂山\n", Role.APPROVER, signed_in=True)
LATEST = migration.known_versions()[-1]
NEXT_MIGRATION = f"""
from alembic import op
revision, down_revision = "0999", "{LATEST}"
def upgrade():
    op.execute("ALTER TABLE geocordon.audit ADD COLUMN later integer NOT NULL DEFAULT 2")
"""


def log(database, action):
    with database.begin() as connection:
        audit.record(connection, ADA, action, "test", {})


def actions(database):
    return [entry.action for entry in reversed(audit.entries(database))]


def rewritten(path, name, change):
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(path.with_stem("changed"), "w") as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return path.with_stem("changed")


@pytest.fixture
def saved(bare_database, tmp_path):
    log(bare_database, "before")
    backup(bare_database, tmp_path / "backup.zip")
    log(bare_database, "after")
    return tmp_path / "backup.zip"


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Gives a function that makes this a release with one more migration."""

    def release(source=NEXT_MIGRATION):
        folder = shutil.copytree(migration.MIGRATIONS, tmp_path / "migrations")
        (folder / "versions/0999_later.py").write_text(source)
        monkeypatch.setattr(migration, "MIGRATIONS", folder)

    return release


def test_a_backup_restores_into_another_database_row_for_row(bare_database, databases, saved):
    load_countries(bare_database, ["KH"])
    backup(bare_database, saved)
    with databases.copy() as url:
        other = connect(url)
        restore(other, saved)
        assert snapshot(url, but=["audit"]) == snapshot(bare_database.url, but=["audit"])
        assert audit.entries(other)[1:] == audit.entries(bare_database)
    assert saved.stat().st_mode & 0o777 == 0o600


def test_a_restore_can_be_undone_from_the_copy_that_it_makes(bare_database, saved):
    replaced = restore(bare_database, saved)
    assert actions(bare_database) == ["before", "restore"]
    restore(bare_database, replaced)
    assert actions(bare_database) == ["before", "after", "restore"]


def test_records_stay_permanent_and_keys_checked_after_a_restore(bare_database, saved):
    restore(bare_database, saved)
    for statement in ("DELETE FROM geocordon.audit", "INSERT INTO geocordon.alias VALUES (1, 'none')"):
        with (
            pytest.raises(GeocordonError, match=r"permanent|foreign key"),
            bare_database.begin() as connection,
        ):
            connection.execute(text(statement))


def test_the_readers_login_is_not_in_a_backup_and_outlasts_a_restore(bare_database, saved):
    url = read_only_url(bare_database)
    backup(bare_database, saved)
    restore(bare_database, saved)
    assert read_only_url(bare_database) == url
    with zipfile.ZipFile(saved) as archive, psycopg.connect(url) as reader:
        assert not any(reader.info.password.encode() in archive.read(name) for name in archive.namelist())


def test_a_damaged_backup_changes_nothing(bare_database, saved, run_command):
    before = snapshot(bare_database.url)
    cut = saved.with_stem("cut")
    cut.write_bytes(saved.read_bytes()[:-200])
    for path, cause in (
        (cut, "is damaged"),
        (rewritten(saved, "audit.tsv", lambda rows: rows + b"x\n"), "invalid"),
    ):
        outcome = run_command("db", "restore", path)
        assert (outcome.exit_code, len(outcome.stderr.splitlines())) == (1, 1)
        assert cause in outcome.stderr
    log(bare_database, "still counting")
    assert snapshot(bare_database.url)["audit"][0] == before["audit"][0] + 1
    assert actions(bare_database) == ["before", "after", "still counting"]


def test_only_an_approver_restores(bare_database, saved):
    with pytest.raises(GeocordonError, match="needs approver"):
        restore(bare_database, saved, Actor("bo", Role.ANALYST, signed_in=True))


def test_a_backup_or_a_database_from_a_newer_release_is_refused_by_name(bare_database, saved):
    newer = {"schema_version": "0007", "release": "3.1"}
    path = rewritten(saved, "manifest.json", lambda manifest: json.dumps(json.loads(manifest) | newer))
    with pytest.raises(
        GeocordonError, match=r"geocordon 3\.1, has schema version 0007, from a newer release"
    ):
        restore(bare_database, path)
    with bare_database.begin() as connection:
        connection.execute(text("UPDATE geocordon.alembic_version SET version_num = '0007'"))
    with pytest.raises(GeocordonError, match="the database has schema version 0007, from a newer release"):
        connect()


def test_a_migration_is_preceded_by_a_backup_that_the_new_release_restores(saved, next_release, home):
    next_release()
    database = connect()
    log(database, "migrated")
    restore(database, max(home.glob(f"backups/*-schema-{LATEST}.zip")))
    assert actions(database) == ["before", "after", "restore"]
    with database.begin() as connection:
        assert connection.scalar(text("SELECT min(later) FROM geocordon.audit")) == 2


def test_a_migration_that_fails_leaves_the_old_schema(bare_database, saved, next_release):
    before = snapshot(bare_database.url)
    next_release(NEXT_MIGRATION + '    op.execute("SELECT 1 / 0")')
    with pytest.raises(GeocordonError, match="division by zero"):
        connect()
    assert snapshot(bare_database.url) == before


def test_a_backup_with_a_row_missing_is_refused(bare_database, saved):
    with pytest.raises(GeocordonError, match="its table audit has changed"):
        restore(bare_database, rewritten(saved, "audit.tsv", lambda rows: b""))
    assert actions(bare_database) == ["before", "after"]
