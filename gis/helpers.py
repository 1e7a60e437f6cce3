"""Sharing batches of addresses between this process and others.

It imports little, so that a command can start the helpers before it loads the resolver itself.
"""

import atexit
import gc
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from ctypes import c_int64
from importlib import import_module
from multiprocessing import get_context, parent_process
from typing import Self, TypeVar

Batch = TypeVar("Batch")
Result = TypeVar("Result")

_WORTH_A_PROCESS = 5000  # addresses
_main_reached = c_int64()  # in a helper: the number of the last batch that the main process took


class Helpers:
    """The processes that make `jobs` with this one, at most one to a core. They take 0.5 s to start."""

    def __init__(self, jobs: int) -> None:
        self._pool, self._numbered = None, 0
        if count := max(min(jobs, os.cpu_count() or 1) - 1, 0):
            context = get_context("spawn")
            self._reached = context.RawValue(c_int64, -1)
            self._pool = ProcessPoolExecutor(count, context, _prepare, (self._reached,))
            for _ in range(count):
                self._pool.submit(int)  # a pool starts a process for each task that waits

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def share(
        self, batches: Sequence[Batch], here: Callable[[Batch], Result], there: Callable[[Batch], Result]
    ) -> Iterator[Result]:
        """Set the helpers to work from the last batch back. Iterating does those that they have not begun.

        So each process keeps to its own end of sorted batches, and a helper that dies costs only time.
        """
        if not self._pool:
            return map(here, batches)
        numbered = list(enumerate(batches, self._numbered))
        self._numbered += len(batches)
        try:
            futures = [self._pool.submit(_help, there, task) for task in reversed(numbered)]
        except BrokenExecutor:
            return map(here, batches)

        return self._in_order(numbered, futures, here)

    def _in_order(
        self,
        tasks: list[tuple[int, Batch]],
        futures: list[Future[Result | None]],
        here: Callable[[Batch], Result],
    ) -> Iterator[Result]:
        for number, batch in tasks:
            future = futures.pop()
            # Once the following batch is done, a helper is at work on this one.
            is_theirs = future.done() or (futures and futures[-1].done())
            if is_theirs and not future.exception() and (theirs := future.result()) is not None:
                yield theirs
            else:
                self._reached.value = number
                yield here(batch)


def helpers_for(addresses: int, jobs: int) -> Helpers:
    """Return no more helpers than the work is worth."""
    return Helpers(min(jobs, addresses // _WORTH_A_PROCESS))


def _prepare(reached: c_int64) -> None:
    global _main_reached
    _main_reached = reached
    gc.disable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the main process answers Ctrl-C
    threading.Thread(target=_end_with_main, daemon=True).start()
    atexit.register(os._exit, 0)  # freeing the caches one by one would keep the main process waiting
    import_module("geocordon.gis.resolver")


def _end_with_main() -> None:
    """A pool's processes would wait for ever once the main one is killed."""
    if main := parent_process():
        main.join()
        os._exit(1)


def _help(work: Callable[[Batch], Result], task: tuple[int, Batch]) -> Result | None:
    """Pass over a batch that the main process has taken. A pool cannot cancel the next few tasks."""
    number, batch = task
    return work(batch) if number > _main_reached.value else None
