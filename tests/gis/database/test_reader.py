import psycopg
import pytest

from geocordon.gis.database import read_only_url
from geocordon.gis.errors import GeocordonError


def test_the_reader_reads_every_view_of_schema_api(reader_url):
    with psycopg.connect(reader_url) as reader:
        views = [name for (name,) in reader.execute("SELECT viewname FROM pg_views WHERE schemaname = 'api'")]
        counts = {name: len(reader.execute(f"SELECT * FROM api.{name} LIMIT 3").fetchall()) for name in views}
    assert {"manufacturers", "zones", "affected"} < counts.keys()
    assert counts["units"] == 3


def test_the_reader_can_change_nothing_even_in_a_writing_transaction(reader_url):
    with psycopg.connect(reader_url, autocommit=True) as reader:
        reader.execute("SET default_transaction_read_only = off")
        for statement in (
            "SELECT * FROM geocordon.reader_login",
            "DELETE FROM geocordon.unit",
            "DROP VIEW api.units",
            "CREATE TABLE api.mine ()",
            "CREATE TABLE public.mine ()",
        ):
            with pytest.raises(psycopg.errors.InsufficientPrivilege):
                reader.execute(statement)


def test_the_reader_can_hold_no_lock_that_an_import_waits_for(world, run_command, tmp_path):
    (tmp_path / "firms.csv").write_text("name,address,country\nMaple Miso,Birchholm,Iceland\n")
    with psycopg.connect(read_only_url(world), autocommit=True) as reader:
        reader.execute("SET idle_in_transaction_session_timeout = '100s'")  # so that a hang ends as a failure
        for name in ("geocordon schema", "geocordon gazetteer", "geocordon.site", "geocordon.register"):
            reader.execute("SELECT pg_advisory_lock(hashtext(%s))", [name])
        with pytest.raises(psycopg.errors.InsufficientPrivilege), reader.transaction():
            reader.execute("LOCK geocordon.sites_lock")
        with reader.transaction():
            reader.execute("SELECT * FROM api.manufacturers, api.units")
            assert run_command("register", "import", tmp_path / "firms.csv").exit_code == 0


def test_the_url_stays_the_same(cli, reader_url):
    assert cli("db", "url", "--read-only").stdout.strip() == reader_url


def test_someone_elses_role_of_that_name_is_left_alone(bare_database, databases):
    databases.run(f"CREATE ROLE {bare_database.url.rpartition('/')[2]}_reader")
    with pytest.raises(GeocordonError, match="did not make"):
        read_only_url(bare_database)
