"""Each fault leaves the old state or the new, never a mixture, and the next command simply works."""

import itertools
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg
import pytest
from snapshots import snapshot
from sqlalchemy import Engine, event

from geocordon.gis import incidents
from geocordon.gis.database import connect
from geocordon.gis.database.backups import backup
from geocordon.gis.database.server import Server
from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer.changes import import_gazetteer
from geocordon.gis.registers import import_register
from geocordon.gis.restoring import restore
from geocordon.gis.zones import region

KILLS = 8  # for each job, spread over its statements; every commit is tried besides
FIRMS = ["Alderby, Northmark", "Birchholm, Northmark", "Quayside, Cedarvik, Southmark"]


def write_register(path, addresses):
    rows = [
        f'{number},Maker {number},"{number} Mill Lane, {place}",Iceland'
        for number, place in enumerate(addresses, 1)
    ]
    path.write_text("\n".join(["id,name,address,country", *rows]))
    return path


@pytest.fixture
def jobs(world, tmp_path):
    """Sets up a register and a draft incident, and gives each job that changes them."""
    import_register(world, write_register(tmp_path / "old.csv", FIRMS), "makers")
    backup(world, tmp_path / "backup.zip")
    measure = incidents.Measure("ban", region(world, "IS-1"))
    draft = incidents.create(world, "spill", incidents.Plan(measures=(measure,)))
    new = write_register(tmp_path / "new.csv", [*reversed(FIRMS), "Millbrook"])
    units = tmp_path / "units.csv"
    units.write_text("Level_1,Level_2,Level_3\nSouthmark,Cedarvik,Millside\nSouthmark,Cedarvik,Quayside")
    return {
        "register import": lambda database: import_register(database, new, "makers"),
        "gazetteer import": lambda database: import_gazetteer(database, [units], "IS"),
        "issue": lambda database: incidents.issue(database, "spill", draft.revision),
        "restore": lambda database: restore(database, tmp_path / "backup.zip"),
    }


@pytest.fixture(params=["register import", "gazetteer import", "issue", "restore"])
def job(request, jobs):
    return jobs[request.param]


@contextmanager
def before_each_step(action):
    """Call `action` with "statement" or "commit" just before any connection takes that step."""
    hooks = {"before_cursor_execute": lambda *_: action("statement"), "commit": lambda *_: action("commit")}
    for name, hook in hooks.items():
        event.listen(Engine, name, hook)
    try:
        yield
    finally:
        for name, hook in hooks.items():
            event.remove(Engine, name, hook)


def rehearse(job, world, databases):
    """Run the job on a copy, and return its steps and how many rows it leaves in each table."""
    steps = []
    with databases.open(world) as copy:
        with before_each_step(steps.append):
            job(copy)
        return steps, row_counts(copy)


def row_counts(database):
    return {table: rows for table, (rows, _) in snapshot(database.url).items()}


def at_step(number, action):
    counter = itertools.count()
    return before_each_step(lambda _: next(counter) == number and action())


def run_until_killed(job, url, step):
    if not (child := os.fork()):
        try:
            database = connect(url)
            with at_step(step, lambda: os.kill(os.getpid(), signal.SIGKILL)):
                job(database)
        finally:
            os._exit(0)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_job_killed_at_any_step_changes_nothing_and_then_succeeds(job, world, databases):
    steps, done = rehearse(job, world, databases)
    before = snapshot(world.url)
    commits = [number for number, step in enumerate(steps) if step == "commit"]
    for step in sorted({*range(0, len(steps), len(steps) // KILLS or 1), *commits[-3:]}):
        run_until_killed(job, world.url, step)
        assert snapshot(world.url) == before, f"killed at step {step} of {len(steps)}"
    job(world)
    assert row_counts(world) == done != {table: rows for table, (rows, _) in before.items()}


def test_a_job_whose_server_restarts_changes_nothing_and_then_succeeds(job, world, databases, home):
    steps, done = rehearse(job, world, databases)
    before, server = snapshot(world.url), Server(home)
    with at_step(len(steps) - 2, server.stop), pytest.raises(GeocordonError, match="lost the connection"):
        job(world)
    server.start()
    assert snapshot(world.url) == before
    job(world)
    assert row_counts(world) == done


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("name", ["register import", "gazetteer import", "issue"])
def test_a_job_that_fills_the_disk_changes_nothing_and_then_succeeds(jobs, name, world, home):
    # Each job ends by writing to the audit log. A rule makes that write to a device that is always full.
    with psycopg.connect(world.url, autocommit=True) as connection:
        connection.execute(
            "CREATE TABLE spill ();"
            " CREATE RULE spill AS ON INSERT TO geocordon.audit DO INSERT INTO spill DEFAULT VALUES"
        )
        file = Server(home).data / connection.execute("SELECT pg_relation_filepath('spill')").fetchone()[0]
    before, aside = snapshot(world.url), file.rename(file.with_name("aside"))
    file.symlink_to("/dev/full")
    world.close()
    try:
        with pytest.raises(GeocordonError, match="disk is full"):
            jobs[name](world)
    finally:
        world.close()
        aside.replace(file)
    assert snapshot(world.url) == before
    jobs[name](world)
    assert snapshot(world.url) != before


def test_two_imports_of_one_register_at_once_leave_one_files_addresses(world, tmp_path):
    files = {
        place: write_register(tmp_path / f"{number}.csv", [place] * 200)
        for number, place in enumerate(FIRMS[:2])
    }
    with ThreadPoolExecutor() as pool:
        reports = list(pool.map(lambda path: import_register(connect(), path, "makers"), files.values()))
    with psycopg.connect(world.url) as connection:
        found = connection.execute(
            "SELECT level2, count(*) FROM geocordon.site WHERE presence = 'present' GROUP BY 1"
        )
        assert found.fetchall() in ([("Alderby", 200)], [("Birchholm", 200)])
    assert sorted(report.is_first for report in reports) == [False, True]


def test_imports_and_an_issue_at_once_all_take_effect(jobs, world):
    names = ["gazetteer import", "register import", "gazetteer import", "issue"]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda name: jobs[name](connect()), names))
    assert len(incidents.issued(world, "spill").rows) >= 2
    jobs["register import"](world)
    with psycopg.connect(world.url) as connection:
        found = connection.execute(
            "SELECT level3 FROM geocordon.site WHERE presence = 'present' AND address ~ 'Quay'"
        )
        assert found.fetchall() == [("Quayside",)]
