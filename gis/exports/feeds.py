"""One feed for customs: all that issued lists order, and what has changed since an earlier feed."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from geocordon.gis.database import Database, run
from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents import Hold, Listing, ListRow, issued, standings
from geocordon.gis.incidents.changes import KINDS, Kind, compare
from geocordon.gis.incidents.plan import DAY
from geocordon.gis.incidents.store import check_hash
from geocordon.gis.tables import write_table
from geocordon.gis.zones import snapshot


class FeedRow(NamedTuple):
    """One action on one firm's goods of one code, from which day to which."""

    register: str
    id: str
    incident: str
    measure: str
    measure_products: str
    hs_code: str  # empty where goods of any code may be under the measure
    effective_from: date
    effective_until: date | None
    action: str
    except_hs: str
    product_exemption: str
    name: str
    address: str  # of the site that decides
    country_code: str
    verdict: str
    tier: str
    product_match: str
    version: int

    @property
    def key(self) -> tuple[object, ...]:
        return self[:7]

    def ended_before(self, day: date) -> bool:
        return self.effective_until is not None and self.effective_until < day


class FeedChange(NamedTuple):
    change: Kind
    cause: str
    day: date  # from which it counts
    row: FeedRow  # as it was, if it is removed


class Feed[Row](NamedTuple):
    id: str
    rows: list[Row]


class _Issued(NamedTuple):
    incident: str
    number: int
    sha256: str


type _Rows = dict[tuple[object, ...], FeedRow]


def feed(database: Database) -> Feed[FeedRow]:
    """Return all that is in force today or still to come."""
    with snapshot(database) as frozen:
        today, history = date.today(), _history(frozen)
        lists = (issued(frozen, name, number) for name, number in _latest(history).items())
        rows = [row for listing in lists for row in _rows(frozen, listing).values()]
    return Feed(_id(today, history), sorted(row for row in rows if not row.ended_before(today)))


def feed_changes(database: Database, since: str) -> Feed[FeedChange]:
    """Return what turns the feed with the id `since` into today's."""
    with snapshot(database) as frozen:
        today, history = date.today(), _history(frozen)
        then, known = _read_id(since, history, today)
        changes: list[FeedChange] = []
        for name in _latest(history):
            numbers = [each.number for each in history[known:] if each.incident == name]
            first = _latest(history[:known]).get(name)
            if numbers or then < today:
                lists = [issued(frozen, name, number) if number else None for number in (first, *numbers)]
                changes += _changes(frozen, lists, then, today)
    return Feed(
        _id(today, history), sorted(changes, key=lambda each: (KINDS.index(each.change), each.row.key))
    )


def export_feed(database: Database, path: Path | str, since: str | None = None) -> tuple[str, int]:
    """Write the feed, or its changes since another, and return its id and the number of rows."""
    if since is None:
        whole = feed(database)
        cells: list[tuple[object, ...]] = [(*row, whole.id) for row in whole.rows]
        return whole.id, write_table(path, (*FeedRow._fields, "feed"), cells)
    found = feed_changes(database, since)
    columns = (*FeedChange._fields[:-1], *FeedRow._fields, "feed", "since_feed")
    cells = [(*each[:-1], *each.row, found.id, since) for each in found.rows]
    return found.id, write_table(path, columns, cells)


def _changes(
    database: Database, lists: Sequence[Listing | None], then: date, today: date
) -> Iterator[FeedChange]:
    """Go through one incident's versions, so that each row gets the cause and day of its last change."""
    states = [_rows(database, listing) if listing else {} for listing in lists]
    last_changes: dict[tuple[object, ...], tuple[str, date]] = {}
    for (before, old), (after, new) in pairwise(zip(lists, states, strict=True)):
        assert after and after.version
        causes = {(each.register, each.id): each.cause for each in compare(database, before, after).changes}
        for key in old.keys() | new.keys():
            if _differ(old.get(key), new.get(key)):
                last_changes[key] = (
                    causes.get((str(key[0]), str(key[1]))) or "measure amended",
                    after.basis.day,
                )
    held = {key: row for key, row in states[0].items() if not row.ended_before(then)}
    for key, row in (held | states[-1]).items():
        cause, day = last_changes.get(key, ("ended", today))
        if row.effective_until and row.ended_before(today) and key in states[-1]:
            if key in held:
                yield FeedChange("removed", cause, row.effective_until + DAY, row)
        elif key not in states[-1]:
            yield FeedChange("removed", cause, day, row)
        elif key not in held:
            yield FeedChange("added", cause, row.effective_from, row)
        elif _differ(held[key], row):
            yield FeedChange("changed", cause, day, row)


def _differ(old: FeedRow | None, new: FeedRow | None) -> bool:
    return (old and old._replace(version=0)) != (new and new._replace(version=0))


def _rows(database: Database, listing: Listing) -> _Rows:
    """Return a version's rows, those that have ended included."""
    check_hash(listing)
    assert listing.version
    orders: dict[tuple[str, ...], list[tuple[ListRow, Hold]]] = defaultdict(list)
    for site in sorted(listing.rows, key=lambda row: row.site_key):
        for hold in site.holds:
            orders[site.register, site.id, listing.incident, hold.measure, hold.product_text].append(
                (site, hold)
            )
    holds = {order: tuple(hold for _, hold in held) for order, held in orders.items()}
    schedules = standings(database, [(each, min(hold.starts for hold in each)) for each in holds.values()])
    spans = [
        (order, starts, following and following - DAY, action)
        for order, found in zip(holds, schedules, strict=True)
        if found
        for (starts, action), (following, _) in pairwise(
            [(found.first_day, found.terms.action), *found.changes, (None, None)]
        )
        if starts and action
    ]
    days = (min(max(starts, listing.basis.day), ends or date.max) for _, starts, ends, _ in spans)
    answers = standings(database, [(holds[span[0]], day) for span, day in zip(spans, days, strict=True)])
    rows = []
    for (order, starts, ends, action), found in zip(spans, answers, strict=True):
        assert found
        site, hold = orders[order][found.winner]
        spared = "; ".join(relief.words for relief in hold.reliefs if relief.product)
        firm = site.name, site.address, site.country_code, hold.verdict, hold.tier, hold.product_match
        rows += [
            FeedRow._make((*order, code, starts, ends, action, holes, spared, *firm, listing.version.number))
            for code, holes in _codes(hold)
        ]
    return {row.key: row for row in rows}


def _codes(hold: Hold) -> Iterator[tuple[str, str]]:
    for code in hold.codes or [""]:
        if not code.startswith(hold.except_hs):
            yield code, " ".join(hole for hole in hold.except_hs if hole.startswith(code))


def _history(database: Database) -> list[_Issued]:
    with database.begin() as connection:
        return [_Issued(*row) for row in run(connection, "exports/history")]


def _latest(history: Sequence[_Issued]) -> dict[str, int]:
    return {each.incident: each.number for each in history}


def _id(day: date, history: Sequence[_Issued]) -> str:
    """Nothing is stored: a feed follows from its day and the versions issued until then."""
    digest = hashlib.sha256("".join(each.sha256 for each in history).encode()).hexdigest()
    return f"{day:%Y%m%d}-{len(history)}-{digest[:10]}"


def _read_id(since: str, history: Sequence[_Issued], today: date) -> tuple[date, int]:
    try:
        if not (parts := re.fullmatch(r"([0-9]{8})-([0-9]{1,9})-[0-9a-f]{10}", since)):
            raise ValueError
        day, known = date.fromisoformat(parts[1]), int(parts[2])
    except ValueError:
        raise GeocordonError(f'"{since}" is not the id of a feed, which its column "feed" gives') from None
    if day > today or _id(day, history[:known]) != since:
        raise GeocordonError(
            f"the feed {since} is not one of this database, which may have been restored; take a whole feed"
        )
    return day, known
