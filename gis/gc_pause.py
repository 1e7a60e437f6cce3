"""Pausing the cycle collector, whose passes over the resolver's caches would take a third of its time."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused(is_last_work: bool = False) -> Iterator[None]:
    """With `is_last_work` the process is about to end, and what the block leaves is never looked at."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if is_last_work:
            gc.freeze()
        if was_running:
            gc.enable()
