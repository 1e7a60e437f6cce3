"""Progress on standard error."""

import sys
import time
from typing import Any

from tqdm import tqdm

from geocordon.gis.language import _

_QUIET_SECONDS = 2
_SECONDS_BETWEEN_LINES = 5


class ProgressBar:
    """Shows one step at a time, once the work has proved long. A log gets plain lines instead of a bar."""

    def __init__(self) -> None:
        self._next_report = time.monotonic() + (
            _QUIET_SECONDS if sys.stderr.isatty() else _SECONDS_BETWEEN_LINES
        )
        self._step = ""
        self._bar: tqdm[Any] | None = None

    def __call__(self, step: str, done: int, total: int) -> None:
        if time.monotonic() < self._next_report:
            return
        if not sys.stderr.isatty():
            self._next_report = time.monotonic() + _SECONDS_BETWEEN_LINES
            print(_("{step}: {done:,} of {total:,}", step=step, done=done, total=total), file=sys.stderr)
            return
        if self._bar is None or step != self._step:
            self.close()
            self._step = step
            self._bar = tqdm(desc=step, total=total, initial=done, leave=False, mininterval=0.2)
        self._bar.update(done - self._bar.n)
        if done >= total:
            self.close()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None
