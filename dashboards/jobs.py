"""Long work, with a progress bar."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

import streamlit as st

from geocordon.dashboards.language import in_this_language
from geocordon.dashboards.text import literal
from geocordon.gis.language import _
from geocordon.gis.progress import Progress

_WORKERS = ThreadPoolExecutor()


class Job[Outcome]:
    """Runs on a thread of its own, since Streamlit stops a page's thread at the user's next click."""

    def __init__(self, work: Callable[[Progress], Outcome]) -> None:
        self._state = 0.0, _("Working")
        self.future = _WORKERS.submit(in_this_language(work), self._report)

    def watch(self) -> Outcome:
        """Show the progress until the work is done, and return its outcome or raise its error."""
        bar = st.empty()
        while wait([self.future], timeout=0.2).not_done:
            bar.progress(*self._state)
        bar.empty()
        return self.future.result()

    def _report(self, step: str, done: int, total: int) -> None:
        self._state = (
            min(done / (total or 1), 1.0),
            literal(_("{step}: {done:,} of {total:,}", step=_(step), done=done, total=total)),
        )


def remembered_last[Outcome](key: str, basis: object, work: Callable[[Progress], Outcome]) -> Outcome:
    """Return a large answer, worked out afresh only when its basis differs from this session's last one."""
    if st.session_state.get(key, (None,))[0] != basis:
        st.session_state[key] = basis, Job(work)
    job: Job[Outcome] = st.session_state[key][1]
    try:
        return job.watch()
    except Exception:
        del st.session_state[key]
        raise
