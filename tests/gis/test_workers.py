import multiprocessing
import os
import signal
import subprocess
import sys

import pytest

from geocordon.gis.workers import mapped

WORDS = list("abcdefgh")


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)


def test_other_processes_do_the_work_and_the_results_keep_their_order():
    assert list(mapped(str.lower, str.upper, WORDS, 2)) == list("ABCDEFGH")
    assert not multiprocessing.active_children()


def test_a_process_that_is_killed_loses_no_batch():
    results = mapped(str.lower, str.upper, WORDS, 2)
    first = next(results)
    for process in multiprocessing.active_children():
        process.kill()
        process.join()
    results = [first, *results]
    assert [result.lower() for result in results] == WORDS
    assert (results[0], results[-1]) == ("A", "h")


def test_the_processes_end_when_their_main_process_is_killed():
    script = (
        "import os; from geocordon.gis.workers import mapped; os.cpu_count = lambda: 2;"
        "results = mapped(str.lower, str.upper, 'abcdefgh', 2); next(results); os.kill(os.getpid(), 9)"
    )
    # A process that lived on would hold the output open.
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert ended.returncode == -signal.SIGKILL


@pytest.mark.parametrize(("batches", "jobs", "most"), [(8, 1, 0), (1, 2, 0), (8, 500, 2)])
def test_no_more_processes_start_than_the_cores_and_the_work_allow(batches, jobs, most):
    for _ in mapped(str.lower, str.upper, WORDS[:batches], jobs):
        assert len(multiprocessing.active_children()) <= most
