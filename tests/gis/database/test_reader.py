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


def test_the_url_stays_the_same(cli, reader_url):
    assert cli("db", "url", "--read-only").stdout.strip() == reader_url


def test_someone_elses_role_of_that_name_is_left_alone(bare_database, databases):
    databases.run(f"CREATE ROLE {bare_database.url.rpartition('/')[2]}_reader")
    with pytest.raises(GeocordonError, match="did not make"):
        read_only_url(bare_database)
