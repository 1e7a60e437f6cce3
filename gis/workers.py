"""Spreading batches of work over processes."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from itertools import islice
from multiprocessing import get_context, parent_process


def mapped[Batch, Result](
    here: Callable[[Batch], Result], there: Callable[[Batch], Result], batches: Sequence[Batch], jobs: int
) -> Iterator[Result]:
    """Yield each batch's result, in order. Up to `jobs` processes call `there`, at most one to a core.

    With one job or one batch, and for what is left if a process dies, this process calls `here`.
    """
    done, count = 0, min(jobs, len(batches), os.cpu_count() or 1)
    if count > 1:
        pool = ProcessPoolExecutor(count, get_context("spawn"), _prepare)
        # Few are handed out ahead, so that results do not pile up in front of a slow caller.
        handed = (pool.submit(there, batch) for batch in batches)
        try:
            with suppress(BrokenExecutor):
                waiting = deque(islice(handed, 2 * count))
                while waiting:
                    result = waiting.popleft().result()
                    waiting.extend(islice(handed, 1))
                    yield result
                    done += 1
        finally:
            pool.shutdown(cancel_futures=True)
    yield from map(here, batches[done:])


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the main process answers Ctrl-C
    threading.Thread(target=_end_with_main, daemon=True).start()


def _end_with_main() -> None:
    """A pool's processes would wait for ever once the main one is killed."""
    if main := parent_process():
        main.join()
        os._exit(1)
