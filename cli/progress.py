"""Progress on standard error."""

import sys
import time

from tqdm import tqdm

_QUIET_SECONDS = 2


class ProgressBar:
    """Shows one step at a time, once the work has proved long. A log gets a line every ten seconds."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._step = ""
        self._bar: tqdm[None] | None = None

    def __call__(self, step: str, done: int, total: int) -> None:
        if time.monotonic() - self._started < _QUIET_SECONDS:
            return
        if self._bar is None or step != self._step:
            self.close()
            self._step = step
            pause = 0.2 if sys.stderr.isatty() else 10
            self._bar = tqdm(None, desc=step, total=total, initial=done, leave=False, mininterval=pause)
        self._bar.update(done - self._bar.n)
        if done >= total:
            self.close()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None
