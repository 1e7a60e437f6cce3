"""Fixtures for all tests: a private PostGIS server, fresh databases on it, and the command."""

import itertools
import sys
from contextlib import contextmanager
from typing import NamedTuple

import psycopg
import pytest
import small_world
from click.testing import CliRunner
from hypothesis import settings

from geocordon.cli.main import main
from geocordon.data import pack
from geocordon.data.builders.writing import write_pack
from geocordon.gis.database import Database, connect, read_only_url
from geocordon.gis.database.server import Server
from geocordon.gis.database.urls import changed_url
from geocordon.gis.gazetteer import load_countries

COUNTRIES = ("JP", "KR", "KH", "CN")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


class Databases:
    """Makes and drops databases on the tests' server."""

    def __init__(self, url):
        self.url = url
        self._numbers = itertools.count()

    def run(self, statement):
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(statement)

    @contextmanager
    def copy(self, template="template0"):
        """Yield the URL of a copy of the database of that name."""
        name = f"test_{next(self._numbers)}"
        self.run(f"CREATE DATABASE {name} TEMPLATE {template} STRATEGY file_copy")
        yield changed_url(self.url, dbname=name)
        self.run(f"DROP DATABASE {name} WITH (FORCE)")

    @contextmanager
    def open(self, template):
        """Yield a copy that commands run meanwhile also use. `template` is a name or a Database."""
        if isinstance(template, Database):
            template.close()
            template = template.url.rpartition("/")[2]
            self.run(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{template}'")
        with self.copy(template) as url, pytest.MonkeyPatch.context() as patch:
            patch.setenv("GEOCORDON_DATABASE_URL", url)
            database = connect()
            yield database
            database.close()


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """Keeps every test away from the user's own data."""
    folder = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GEOCORDON_HOME", str(folder))
        patch.delenv("GEOCORDON_DATABASE_URL", raising=False)
        yield folder
    Server(folder).stop()


@pytest.fixture(scope="session")
def databases(home):
    databases = Databases(Server(home).start())
    databases.run("ALTER SYSTEM SET fsync = off")
    databases.run("ALTER SYSTEM SET autovacuum = off")
    databases.run("SELECT pg_reload_conf()")
    return databases


@pytest.fixture(scope="session")
def bare_template(databases):
    """The name of a database that has the schema and no countries."""
    databases.run("CREATE DATABASE bare")
    connect(changed_url(databases.url, dbname="bare")).close()
    return "bare"


@pytest.fixture(scope="session")
def template(databases, bare_template):
    """The name of a database that has Japan, Korea, Cambodia and China loaded."""
    databases.run(f"CREATE DATABASE loaded TEMPLATE {bare_template}")
    database = connect(changed_url(databases.url, dbname="loaded"))
    load_countries(database, COUNTRIES)
    database.close()
    return "loaded"


@pytest.fixture
def bare_database(databases, bare_template):
    with databases.open(bare_template) as database:
        yield database


@pytest.fixture
def database(databases, template):
    with databases.open(template) as database:
        yield database


@pytest.fixture(scope="module")
def module_database(databases, template):
    """One database for all the tests of a module, for those that only read what the module set up."""
    with databases.open(template) as database:
        yield database


@pytest.fixture
def ship(tmp_path, monkeypatch):
    """Puts the made-up packs in place of the real ones, and gives a function that ships another draft."""
    folder = small_world.write(tmp_path / "packs")
    monkeypatch.setattr(pack, "PACKS", folder)
    return lambda draft: write_pack(draft, folder)


@pytest.fixture
def world(bare_database, ship):
    return bare_database


class Outcome(NamedTuple):
    exit_code: int
    stdout: str
    stderr: str


@pytest.fixture(scope="session")
def run_command():
    """Runs the command in this process, against whichever database is open."""

    def run(*arguments):
        with CliRunner().isolation() as (stdout, stderr, _), pytest.MonkeyPatch.context() as patch:
            patch.setattr(sys, "argv", ["geocordon", *map(str, arguments)])
            with pytest.raises(SystemExit) as exit_:
                main()
            sys.stdout.flush()
            sys.stderr.flush()
            return Outcome(exit_.value.code or 0, stdout.getvalue().decode(), stderr.getvalue().decode())

    return run


@pytest.fixture
def cli(database, run_command):
    return run_command


@pytest.fixture
def reader_url(database):
    return read_only_url(database)
