"""Finding a registered firm by its name and address."""

import hashlib
import pickle
import threading
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, cast

from geocordon.classifier.matcher.elements import may_share_premises
from geocordon.classifier.matcher.inference import THRESHOLD, Likeness
from geocordon.classifier.matcher.names import may_agree
from geocordon.classifier.matcher.records import Record
from geocordon.gis import blocking
from geocordon.gis.code_digest import code_digest
from geocordon.gis.database import Database
from geocordon.gis.gc_pause import collector_paused
from geocordon.gis.language import N_
from geocordon.gis.matching.firms import Firm, compared, read_firms
from geocordon.gis.matching.lines import FLAGS
from geocordon.gis.progress import Progress, silent
from geocordon.gis.said import said
from geocordon.gis.tables import atomic_output

_CANDIDATES = 8
_CLEAR_LEAD = 0.7  # in log odds: twice as likely


class Found(NamedTuple):
    firm: Firm | None
    score: float  # of the likeliest firm, even when that is no match
    note: str  # why there is no match, or what is doubtful in it
    near: tuple[Firm, ...]  # the firms that the note names
    namesakes: tuple[Firm, ...] = ()  # with its name, at another address


class _Option(NamedTuple):
    likeness: Likeness
    firm: Firm
    record: Record


class _Index(NamedTuple):
    versions: dict[str, int]
    firms: list[Firm]
    records: list[Record]
    blocks: blocking.Blocks | None  # None with no firms


class Directory:
    """Keeps the registers' firms at hand, and reads them again when a register's version is another."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._index: _Index | None = None
        self._lock = threading.Lock()

    def ready(self, versions: dict[str, int], progress: Progress) -> _Index:
        with self._lock:
            if self._index is None or self._index.versions != versions:
                with collector_paused():
                    firms, records = read_firms(self._database, list(versions))
                    blocks = self._blocks(records, progress) if records else None
                self._index = _Index(versions, firms, records, blocks)
            return self._index

    def _blocks(self, records: list[Record], progress: Progress) -> blocking.Blocks:
        """They take seconds to make, so a file keeps them until the firms or the code change."""
        cache = self._database.cache
        digest = hashlib.blake2b(Path(blocking.__file__).read_bytes(), digest_size=12)
        digest.update(code_digest(Record.__module__, memory=cache / "records-digest.json").encode())
        digest.update(
            repr([(each.name, each.address, each.country, each.units) for each in records]).encode()
        )
        path = cache / f"firms-{digest.hexdigest()}.blocks"
        with suppress(FileNotFoundError):
            return cast(blocking.Blocks, pickle.loads(path.read_bytes()))
        blocks = blocking.blocks_of(records, blocking.firm_keys, progress)
        for outdated in cache.glob("firms-*.blocks"):
            outdated.unlink(missing_ok=True)
        with atomic_output(path) as draft:
            draft.write_bytes(pickle.dumps(blocks))
        return blocks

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

    blocks = index.blocks
    found = list(blocks.likest(blocks.read(asked, progress), _CANDIDATES, progress)) if blocks else []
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
                ""
                if best.likeness.site > THRESHOLD
                else said(N_("Matched by name: the address does not confirm it"))
            )
            return Found(best.firm, round(best.likeness.score, 3), doubt, ())
        near = (best.firm, *rivals)
        return Found(
            None, score, said(N_("Fits several firms: {firms}"), firms="; ".join(map(str, near))), near
        )
    if there := [each for each in options if each.likeness.premises >= THRESHOLD]:
        near = tuple(each.firm for each in there)
        return Found(
            None,
            score,
            said(N_("Another name at the site of {firms}"), firms="; ".join(map(str, near))),
            near,
        )
    if named := [each.firm for each in options if each.likeness.name >= THRESHOLD]:
        return Found(
            None,
            score,
            said(N_("The name of {named}, but not its address"), named=named[0]),
            (),
            tuple(named),
        )
    return Found(None, score, said(FLAGS["unmatched"]), ())


def _rivals(option: _Option, best: _Option) -> bool:
    """Whether it fits about as well and is somewhere else. A firm that is registered twice is no rival."""
    is_close = option.likeness.margin > best.likeness.margin - _CLEAR_LEAD
    if not is_close or option is best:
        return False
    return next(compared([(option.record, best.record)], silent)).score < THRESHOLD
