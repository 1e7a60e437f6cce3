import os
import pwd
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psycopg
import pytest
from sqlalchemy import text

from geocordon.gis.database import Database
from geocordon.gis.database.server import Server
from geocordon.gis.database.urls import changed_url
from geocordon.gis.errors import GeocordonError


def start_command(home, *arguments, **variables):
    command = [sys.executable, "-c", "from geocordon.cli.main import main; main()", *arguments]
    environment = os.environ | {"GEOCORDON_HOME": str(home), **variables}
    environment.pop("GEOCORDON_DATABASE_URL", None)
    return subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def ask(url, statement):
    with psycopg.connect(url) as connection:
        result = connection.execute(statement)
        return result.fetchone()[0] if result.description else None


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("a home with spaces"))
    ask(server.start(), "CREATE TABLE kept AS SELECT 7 AS number")
    yield server
    server.stop()


@pytest.fixture
def new_home(tmp_path):
    yield tmp_path / "home"
    Server(tmp_path / "home").stop()


def test_the_server_is_on_loopback_behind_a_private_password(server):
    url = server.start()
    assert ask(url, "SHOW listen_addresses") == "127.0.0.1"
    assert (server.folder / "password").stat().st_mode & 0o777 == 0o600
    with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
        ask(changed_url(url, password="wrong"), "SELECT 1")


def test_the_url_outlasts_a_stop(server):
    url = server.start()
    assert server.stop()
    assert not server.stop()
    assert server.start() == url


def test_a_killed_server_comes_back_with_its_data(server):
    database = Database(server, server.folder)
    server.start()
    os.kill(int((server.data / "postmaster.pid").read_text().split()[0]), signal.SIGKILL)
    with database.begin() as connection:
        assert connection.scalar(text("SELECT number FROM kept")) == 7


def test_a_restart_fails_the_transaction_in_one_line_and_the_next_works(server):
    database = Database(server, server.folder)
    with pytest.raises(GeocordonError, match="lost the connection"), database.begin() as connection:
        connection.execute(text("UPDATE kept SET number = 8"))
        server.stop()
    with database.begin() as connection:
        assert connection.scalar(text("SELECT number FROM kept")) == 7


def test_a_copied_home_runs_beside_the_original(server, new_home):
    server.stop()
    shutil.copytree(server.folder.parent, new_home)
    original, copy = server.start(), Server(new_home).start()
    ask(copy, "UPDATE kept SET number = 9")
    assert ask(original, "SELECT number FROM kept") == 7


def test_two_first_starts_at_once_share_one_server(new_home):
    commands = [start_command(new_home, "db", "url") for _ in range(2)]
    first, second = (command.communicate() for command in commands)
    assert first == second
    assert ask(first[0].strip(), "SELECT count(*) FROM geocordon.alembic_version") == 1


@pytest.mark.parametrize("sign", ["draft-*/base", "data/postmaster.pid"])
def test_the_command_after_a_killed_first_start_works(new_home, sign):
    killed = start_command(new_home, "db", "url")
    while killed.poll() is None and not any((new_home / "server").glob(sign)):
        time.sleep(0.005)
    killed.kill()
    assert killed.wait() == -signal.SIGKILL
    url, errors = start_command(new_home, "db", "url").communicate()
    assert not errors
    assert ask(url.strip(), "SELECT count(*) FROM geocordon.unit") == 0


def test_programs_that_are_not_there_get_one_line(new_home, tmp_path):
    command = start_command(new_home, "db", "url", GEOCORDON_POSTGRES=str(tmp_path))
    [line] = command.communicate()[1].splitlines()
    assert command.returncode == 1
    assert "is not a conda environment with PostgreSQL" in line


@pytest.mark.skipif(os.geteuid() != 0, reason="every other test already runs as an ordinary user")
def test_an_ordinary_user_runs_the_server_as_themselves(server):
    account = pwd.getpwnam("nobody")
    # All that it needs is loaded first, since the checkout may be closed to that account.
    script = f"""
import os, pathlib, shutil, sys, platformdirs, psycopg, encodings.idna
from geocordon.gis.database import server
home = pathlib.Path(sys.argv[1])
server._SETTINGS = pathlib.Path(shutil.copy(server._SETTINGS, home))
os.setgroups([]), os.setgid({account.pw_gid}), os.setuid({account.pw_uid})
try:
    psycopg.connect(server.Server(home).start()).close()
    print((home / "server/data/postmaster.pid").stat().st_uid)
finally:
    server.Server(home).stop()
"""
    with tempfile.TemporaryDirectory() as home:
        os.chown(home, account.pw_uid, account.pw_gid)
        environment = os.environ | {"HOME": home, "XDG_CACHE_HOME": str(Path(home, "cache"))}
        output = subprocess.check_output([sys.executable, "-c", script, home], env=environment, cwd=home)
    assert int(output) == account.pw_uid


def test_a_data_folder_of_another_major_version_is_left_alone_with_the_way_to_move_it(tmp_path):
    server = Server(tmp_path)
    server.data.mkdir(parents=True)
    (server.data / "PG_VERSION").write_text("17\n")
    with pytest.raises(GeocordonError, match=r"PostgreSQL 17's.*db backup FILE.*db restore FILE"):
        server.start()
    assert [path.name for path in server.data.iterdir()] == ["PG_VERSION"]
