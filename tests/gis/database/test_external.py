"""A separate server, named in GEOCORDON_DATABASE_URL, on which we are no superuser."""

import itertools
import socket

import psycopg
import pytest

from geocordon.gis.database.server import Server
from geocordon.gis.database.urls import changed_url

NUMBERS = itertools.count()


def run(url, *statements):
    with psycopg.connect(url, autocommit=True) as connection:
        for statement in statements:
            connection.execute(statement)


@pytest.fixture(scope="module")
def admin(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("separate"))
    url = server.start()
    run(url, "ALTER SYSTEM SET fsync = off", "SELECT pg_reload_conf()")
    run(
        url,
        "CREATE ROLE app LOGIN PASSWORD 'p@ss/word'",
        "CREATE ROLE maker LOGIN CREATEROLE PASSWORD 'p@ss/word'",
    )
    run(url, "CREATE ROLE staff LOGIN PASSWORD 'theirs'")
    yield url
    server.stop()


@pytest.fixture
def provide(admin, monkeypatch, tmp_path):
    """Gives a function that does an administrator's part, and points the command at the result."""

    def provide(*statements, role="app", options=None):
        name = f"food_{next(NUMBERS)}"
        run(admin, f"CREATE DATABASE {name} {options or f'OWNER {role}'}")
        run(changed_url(admin, dbname=name), *statements)
        url = changed_url(admin, dbname=name, user=role, password="p@ss/word")
        monkeypatch.setenv("GEOCORDON_DATABASE_URL", url)
        monkeypatch.setenv("GEOCORDON_HOME", str(tmp_path / "home"))
        return url

    return provide


def refusal(outcome):
    assert (outcome.exit_code, outcome.stdout) == (1, "")
    [line] = outcome.stderr.splitlines()
    return line


def test_the_main_job_runs_as_a_role_that_only_owns_its_database(provide, ship, run_command, tmp_path):
    provide("CREATE EXTENSION postgis")
    register, listed = tmp_path / "register.csv", tmp_path / "list.csv"
    register.write_text('id,name,address,country\n1,Maple Miso,"4 Mill Lane, Birchholm",Iceland\n')
    for command in (
        ("register", "import", register),
        ("gazetteer", "alias", "IS-1", "Nordmark"),
        ("incident", "create", "spill", "--region", "Nordmark"),
        ("incident", "issue", "spill"),
        ("db", "backup", tmp_path / "backup.zip"),
        ("db", "restore", tmp_path / "backup.zip"),
        ("incident", "export", "spill", "--output", listed),
    ):
        outcome = run_command(*command)
        assert outcome.exit_code == 0, outcome.stderr
    assert "Maple Miso" in listed.read_text()
    assert not (tmp_path / "home/server").exists()


def test_a_role_that_may_not_make_roles_is_told_what_to_ask_for(provide, run_command):
    provide("CREATE EXTENSION postgis")
    assert "--read-only --role NAME" in refusal(run_command("db", "url", "--read-only"))
    assert "no role stuff" in refusal(run_command("db", "url", "--read-only", "--role", "stuff"))
    url = run_command("db", "url", "--read-only", "--role", "staff").stdout.strip()
    assert url.startswith("postgresql://staff@")
    run(changed_url(url, password="theirs"), "SELECT * FROM api.units")


def test_a_role_that_may_make_roles_makes_the_reader(provide, run_command):
    provide("CREATE EXTENSION postgis", role="maker")
    with psycopg.connect(run_command("db", "url", "--read-only").stdout.strip()) as reader:
        assert reader.execute("SELECT count(*) FROM api.manufacturers").fetchone() == (0,)


@pytest.mark.parametrize(
    ("statements", "options", "cause"),
    [
        ((), None, "ask its administrator to run CREATE EXTENSION postgis"),
        (("CREATE SCHEMA gis", "CREATE EXTENSION postgis SCHEMA gis"), None, "it must be in public"),
        (("CREATE EXTENSION postgis", "CREATE SCHEMA api"), None, "a database of its own"),
        (("CREATE EXTENSION postgis",), "OWNER staff", "may not create schemas"),
        ((), "OWNER app ENCODING LATIN1 LOCALE_PROVIDER libc TEMPLATE template0", "encoded in LATIN1"),
    ],
)
def test_an_unfit_database_is_refused_and_left_alone(provide, run_command, statements, options, cause):
    url = provide(*statements, options=options)
    assert cause in refusal(run_command("db", "url"))
    with psycopg.connect(url) as connection:
        assert connection.execute("SELECT to_regnamespace('geocordon')").fetchone() == (None,)


def test_a_server_that_cannot_be_reached_is_named_without_the_password(admin, run_command, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{closed.getsockname()[1]}"
        for url, cause in (
            (f"postgresql://app:secret@{place}/food", f"{place}/food: Connection refused"),
            (changed_url(admin, user="app", password="secret"), "password authentication failed"),
            (f"postgresql://app:sec@secret@{place}/food", "%40"),
            (f"postgresql://app:secret/x@{place}/food", "%2F"),
            (f"mysql://app:secret@{place}/food", "must read postgresql://"),
        ):
            monkeypatch.setenv("GEOCORDON_DATABASE_URL", url)
            line = refusal(run_command("db", "url"))
            assert cause in line
            assert "secret" not in line
