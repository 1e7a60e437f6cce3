import multiprocessing
import os
import signal
import subprocess
import sys
import time

import pytest

from geocordon.gis.helpers import Helpers, helpers_for
from geocordon.gis.resolver import Verifier, verifier

WORDS = list("abcdefgh")


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)


def once_helped(helpers):
    """Return the first results that a helper had a hand in. Its own are in capitals."""
    for _ in range(600):
        shared = helpers.share(WORDS, str.lower, str.upper)
        time.sleep(0.1)
        if (results := list(shared)) != WORDS:
            return results
    pytest.fail("no helper did any work")


def test_results_keep_their_order_whoever_made_them():
    with Helpers(2) as helpers:
        assert [result.lower() for result in once_helped(helpers)] == WORDS


def test_a_helper_that_is_killed_loses_no_batch():
    with Helpers(2) as helpers:
        once_helped(helpers)
        (helper,) = multiprocessing.active_children()
        os.kill(helper.pid, signal.SIGSTOP)
        interrupted = helpers.share(WORDS, str.lower, str.upper)
        helper.kill()
        helper.join()
        assert list(interrupted) == list(helpers.share(WORDS, str.lower, str.upper)) == WORDS


def test_helpers_end_when_their_main_process_is_killed():
    script = (
        "import os; from geocordon.gis.helpers import Helpers; os.cpu_count = lambda: 2;"
        "helpers = Helpers(2); os.kill(os.getpid(), 9)"
    )
    # A helper that lived on would hold the output open.
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert ended.returncode == -signal.SIGKILL


@pytest.mark.parametrize(("addresses", "jobs", "started"), [(10**6, 1, 0), (100, 2, 0), (10**6, 500, 1)])
def test_no_more_helpers_start_than_the_cores_and_the_work_allow(addresses, jobs, started):
    with helpers_for(addresses, jobs):
        assert len(multiprocessing.active_children()) == started


def test_shared_addresses_are_verified_as_each_is_alone(database, monkeypatch):
    for name, size in {"_BATCH": 7, "_WINDOW": 40, "_LAST_WINDOW": 10}.items():
        monkeypatch.setattr(verifier, name, size)
    towns = [("Laoshan, Qingdoa", "CN"), ("Yeosu-si", "KR"), ("Taizhou City", "China"), ("Yaizu-shi", "JP")]
    pairs = [(f"{number} Quay Road, {town}", country) for number, (town, country) in enumerate(towns * 25)]
    main, done_here = Verifier(database), []
    alone = [main.verify(*pair) for pair in pairs]

    def slowly(batch, verify=main._verify_batch):
        done_here.extend(batch)
        time.sleep(0.05)
        return verify(batch)

    monkeypatch.setattr(main, "_verify_batch", slowly)
    with Helpers(2) as helpers:
        for _ in range(100):
            done_here.clear()
            shared = list(main.verify_many(pairs, helpers))
            if len(done_here) < len(pairs):
                break
    assert len(done_here) < len(pairs)
    assert shared == alone
