"""What earlier releases stored, each by running make_release_files.py."""

import hashlib
import zipfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
from snapshots import schema, snapshot

from geocordon.gis import incidents, review
from geocordon.gis.database import connect, definitions, locks, read_only_url
from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer import find_unit
from geocordon.gis.registers import search_sites
from geocordon.gis.restoring import restore

FOLDER = Path(__file__).parents[2] / "backups"
RELEASES = sorted(FOLDER.glob("released-*.zip"))


def run(url, *statements):
    with psycopg.connect(url, autocommit=True) as connection:
        return [connection.execute(statement) for statement in statements][-1].statusmessage


@contextmanager
def stored_by(release, databases, monkeypatch):
    with databases.copy() as url:
        run(
            url, "CREATE EXTENSION postgis", zipfile.Path(release, "database.sql").read_text(encoding="utf-8")
        )
        monkeypatch.setenv("GEOCORDON_DATABASE_URL", url)
        yield url


@pytest.fixture
def old_url(databases, ship, monkeypatch):
    with stored_by(RELEASES[0], databases, monkeypatch) as url:
        yield url


@pytest.fixture(
    params=[(path, form) for path in RELEASES for form in ("database", "backup")],
    ids=lambda case: f"{case[0].stem} {case[1]}",
)
def upgraded(request, databases, bare_template, ship, monkeypatch, tmp_path):
    """Gives a release's files, and its database after an upgrade or a restore."""
    release, form = request.param
    if form == "database":
        with stored_by(release, databases, monkeypatch):
            yield release, connect()
    else:
        (tmp_path / "backup.zip").write_bytes(zipfile.Path(release, "backup.zip").read_bytes())
        with databases.open(bare_template) as database:
            restore(database, tmp_path / "backup.zip")
            yield release, database


def assert_reads_whole(database, run_command, tmp_path):
    [bakery] = search_sites(database, "Bakery")
    assert [decision.evidence for decision in review.history(database, bakery.key)] == ["Its certificate"]
    assert find_unit(database, "Nordmark").code == "IS-1"
    assert find_unit(database, "Quayside").level == 3

    listing = incidents.issued(database, "spill")
    assert {row.name for row in listing.rows} == {"Example Dairy", "Example Bakery"}
    assert run_command("incident", "export", "spill", "--output", tmp_path / "list.csv").exit_code == 0
    assert hashlib.sha256((tmp_path / "list.csv").read_bytes()).hexdigest() == listing.version.sha256

    screened = run_command("screen", "--region", "Quayside", "--output", tmp_path / "now.csv")
    assert screened.exit_code == 0, screened.stderr
    assert "Example Smokehouse" in (tmp_path / "now.csv").read_text()


def test_the_first_backup_restores_and_reads(world, run_command, tmp_path):
    restore(world, FOLDER / "schema-0001.zip")
    assert_reads_whole(world, run_command, tmp_path)


def test_what_a_release_stored_has_a_new_databases_schema_and_its_old_lists(
    upgraded, databases, bare_template, run_command, tmp_path
):
    release, database = upgraded
    with databases.copy(bare_template) as new:
        assert schema(database.url) == schema(new)
    assert_reads_whole(database, run_command, tmp_path)
    lists = list(zipfile.Path(release, "lists/").iterdir())
    assert len(lists) == 4
    for issued in lists:
        name, number = issued.stem.split("-")
        outcome = run_command(
            "incident", "export", name, "--version", number, "--output", tmp_path / issued.name
        )
        assert outcome.exit_code == 0, outcome.stderr
        assert (tmp_path / issued.name).read_bytes() == issued.read_bytes()


def test_drafts_that_a_release_stored_can_be_issued(upgraded, run_command):
    _, database = upgraded
    for name in ("fallout", "rumour"):
        outcome = run_command("incident", "issue", name)
        assert outcome.exit_code == 0, outcome.stderr
    assert [version.number for version in incidents.versions(database, "fallout")] == [1, 2, 3, 4]
    assert "certify" in run_command("incident", "show", "fallout").stdout
    assert "Example Farm" in " ".join(row.name for row in incidents.issued(database, "rumour").rows)


def test_users_own_views_and_rights_outlast_an_upgrade(old_url, databases):
    databases.run("CREATE ROLE mapper")
    run(
        old_url,
        "CREATE VIEW public.towns AS SELECT name FROM api.units WHERE level = 2",
        "CREATE VIEW api.first_town AS SELECT min(name) AS name FROM public.towns",
        "CREATE VIEW public.north AS SELECT id FROM api.screen('IS-1')",
        "CREATE VIEW api.apart AS SELECT 1 AS one",
        "ALTER VIEW public.towns OWNER TO mapper",
        "GRANT SELECT ON api.units, api.first_town TO mapper",
        "GRANT USAGE ON SCHEMA api TO mapper",
    )
    connect().close()
    assert run(old_url, "SET ROLE mapper", "SELECT FROM api.first_town WHERE name = 'Alderby'") == "SELECT 1"
    assert run(old_url, "SELECT FROM api.apart, public.north WHERE id = '1'") == "SELECT 1"


@pytest.mark.parametrize(
    ("statement", "name"),
    [
        (
            "CREATE MATERIALIZED VIEW public.kept AS SELECT name FROM api.units",
            "materialized view public.kept",
        ),
        ("CREATE TABLE public.saved (site api.screened)", "table public.saved"),
    ],
)
def test_an_upgrade_stops_rather_than_drop_what_it_cannot_make_again(old_url, statement, name):
    run(old_url, statement)
    before = schema(old_url), snapshot(old_url)
    with pytest.raises(GeocordonError, match=name):
        connect()
    assert (schema(old_url), snapshot(old_url)) == before


def test_an_open_transaction_stops_an_upgrade_with_a_message(old_url, monkeypatch):
    monkeypatch.setattr(locks, "PATIENCE", "50ms")
    with psycopg.connect(old_url) as reader:
        reader.execute("SELECT * FROM api.units")
        with pytest.raises(GeocordonError, match="close psql and QGIS"):
            connect()
    connect().close()


def test_a_changed_function_reaches_a_database_that_exists(bare_database, monkeypatch):
    reader = read_only_url(bare_database)
    shipped = definitions.scripts("schema")
    monkeypatch.setattr(definitions, "scripts", lambda _: [*shipped, "CREATE VIEW api.later AS SELECT 1"])
    monkeypatch.setattr(definitions, "_stamp", definitions._stamp.__wrapped__)
    connect().close()
    assert run(reader, "SELECT FROM api.units", "SELECT FROM api.later") == "SELECT 1"


def test_the_reader_still_reads_after_an_earlier_backup_is_restored(world):
    reader = read_only_url(world)
    restore(world, FOLDER / "schema-0001.zip")
    assert read_only_url(world) == reader
    assert run(reader, "SELECT FROM api.versions") == "SELECT 1"
