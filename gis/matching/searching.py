"""Finding a registered firm by its name and address."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from geocordon.classifier.matcher.elements import may_share_premises
from geocordon.classifier.matcher.inference import THRESHOLD, Likeness
from geocordon.classifier.matcher.names import may_agree
from geocordon.classifier.matcher.records import Record
from geocordon.gis.blocking import Blocks, firm_keys
from geocordon.gis.database import Database
from geocordon.gis.matching.firms import Firm, compared, read_firms
from geocordon.gis.matching.lines import FLAGS
from geocordon.gis.progress import Progress, silent

_CANDIDATES = 8
_CLEAR_LEAD = 0.7  # in log odds: twice as likely


class Found(NamedTuple):
    firm: Firm | None
    score: float  # of the likeliest firm, even when that is no match
    note: str  # why there is no match, or what is doubtful in it
    near: tuple[Firm, ...]  # the firms that the note names


class _Option(NamedTuple):
    likeness: Likeness
    firm: Firm
    record: Record


class _Index(NamedTuple):
    versions: dict[str, int]
    firms: list[Firm]
    records: list[Record]
    blocks: Blocks


class Directory:
    """Keeps the registers' firms at hand, and reads them again when a register's version is another."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._index: _Index | None = None
        self._lock = threading.Lock()

    def ready(self, versions: dict[str, int], progress: Progress) -> _Index:
        with self._lock:
            if self._index is None or self._index.versions != versions:
                firms, records = read_firms(self._database, list(versions))
                self._index = _Index(versions, firms, records, Blocks(records, firm_keys, progress))
            return self._index

    def search(self, asked: Sequence[Record], versions: dict[str, int], progress: Progress) -> list[Found]:
        if not asked:
            return []
        options = _options(asked, self.ready(versions, progress), progress)
        return [_choose(options[at]) for at in range(len(asked))]


def _options(asked: Sequence[Record], index: _Index, progress: Progress) -> dict[int, list[_Option]]:
    firms, known = index.firms, index.records
    options: dict[int, list[_Option]] = defaultdict(list)

    def add(pairs: list[tuple[int, int]]) -> None:
        likenesses = compared([(asked[one], known[other]) for one, other in pairs], progress)
        for (one, other), likeness in zip(pairs, likenesses, strict=True):
            options[one].append(_Option(likeness, firms[other], known[other]))

    found = list(index.blocks.candidates(asked, _CANDIDATES, progress))
    named = [(one, other) for one, other in found if may_agree(asked[one], known[other])]
    add(named)
    # Other names at the address matter only to a line that has no firm.
    matched = {one for one in options if any(each.likeness.score >= THRESHOLD for each in options[one])}
    rest = [(one, other) for one, other in sorted(set(found) - set(named)) if one not in matched]
    add([(one, other) for one, other in rest if may_share_premises(asked[one], known[other])])
    return options


def _choose(options: list[_Option]) -> Found:
    score = round(max((each.likeness.score for each in options), default=0), 3)
    fitting = [each for each in options if each.likeness.score >= THRESHOLD]
    if fitting:
        best = max(fitting, key=lambda each: (each.likeness.margin, -each.firm.site_key))
        rivals = [each.firm for each in fitting if _rivals(each, best)]
        if not rivals:
            doubt = (
                "" if best.likeness.site > THRESHOLD else "Matched by name: the address does not confirm it"
            )
            return Found(best.firm, round(best.likeness.score, 3), doubt, ())
        near = (best.firm, *rivals)
        return Found(None, score, f"Fits several firms: {'; '.join(map(str, near))}", near)
    if there := [each for each in options if each.likeness.premises >= THRESHOLD]:
        near = tuple(each.firm for each in there)
        return Found(None, score, f"Another name at the site of {'; '.join(map(str, near))}", near)
    if named := [each.firm for each in options if each.likeness.name >= THRESHOLD]:
        return Found(None, score, f"The name of {named[0]}, but not its address", ())
    return Found(None, score, FLAGS["unregistered"], ())


def _rivals(option: _Option, best: _Option) -> bool:
    """Whether it fits about as well and is somewhere else. A firm that is registered twice is no rival."""
    is_close = option.likeness.margin > best.likeness.margin - _CLEAR_LEAD
    if not is_close or option is best:
        return False
    return next(compared([(option.record, best.record)], silent)).score < THRESHOLD
