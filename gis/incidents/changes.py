"""What differs between two lists of an incident."""

from collections.abc import Iterator, Mapping
from operator import attrgetter
from typing import Literal, NamedTuple

from geocordon.gis.database import Database
from geocordon.gis.incidents.causes import Causes
from geocordon.gis.incidents.listing import Listing, ListRow, make_listing
from geocordon.gis.incidents.plan import Plan, plan_changes
from geocordon.gis.incidents.store import get_incident, issued, version_before
from geocordon.gis.language import _
from geocordon.gis.zones import snapshot
from geocordon.gis.zones.provenance import register_versions

Kind = Literal["added", "removed", "changed"]
KINDS: tuple[Kind, ...] = ("added", "removed", "changed")

_matters = attrgetter("verdict", "action", "measures", "exemption", "name", "address", "products")


class Change(NamedTuple):
    """A site that is on no list has the verdict outside and no action."""

    change: Kind
    id: str
    name: str
    address: str
    old_verdict: str
    verdict: str
    old_action: str
    action: str
    cause: str
    register: str
    site_key: int


class Diff(NamedTuple):
    old: int  # 0 is before the first version
    new: int | None  # None is today's data
    changes: list[Change]
    plan_changes: list[str]

    @property
    def summary(self) -> str:
        counts = {str(kind): sum(each.change == kind for each in self.changes) for kind in KINDS}
        return _("{added:,} added, {removed:,} removed, {changed:,} changed", **counts)


def diff(database: Database, name: str, old: int | None = None, new: int | None = None) -> Diff:
    """Compare two versions. By default `new` is the draft on today's data, and `old` the one before it."""
    with snapshot(database) as frozen:
        incident = get_incident(frozen, name)
        after = (
            make_listing(frozen, incident.name, incident.plan) if new is None else issued(frozen, name, new)
        )
        if old is None:
            old = (incident.version or 0) if new is None else version_before(frozen, name, new)
        return compare(frozen, issued(frozen, name, old) if old else None, after)


def pending(database: Database, name: str) -> Diff:
    """Return what imports, reviews and the calendar alone would change in the issued list."""
    with snapshot(database) as frozen:
        before = issued(frozen, name)
        return compare(frozen, before, make_listing(frozen, before.incident, before.plan))


def may_be_behind(database: Database, listing: Listing) -> bool:
    """Tell, without screening, whether the draft or the registers have changed since a list was made."""
    plan = get_incident(database, listing.incident).plan
    return plan != listing.plan or register_versions(database, plan.registers) != listing.basis.registers


def compare(frozen: Database, before: Listing | None, after: Listing) -> Diff:
    pairs = list(differing(by_site(before), by_site(after)))
    causes = Causes(frozen, before, after, [row.site_key for _, row, _, _ in pairs])
    changes = [
        Change(
            kind,
            row.id,
            row.name,
            row.address,
            old.verdict if old else "outside",
            new.verdict if new else "outside",
            old.action if old else "",
            new.action if new else "",
            causes.of(old, new),
            row.register,
            row.site_key,
        )
        for kind, row, old, new in pairs
    ]
    return Diff(
        before.version.number if before and before.version else 0,
        after.version.number if after.version else None,
        sorted(changes, key=lambda change: KINDS.index(change.change)),
        plan_changes(before.plan if before else Plan(), after.plan),
    )


def differing[Key](
    old_rows: Mapping[Key, ListRow], new_rows: Mapping[Key, ListRow]
) -> Iterator[tuple[Kind, ListRow, ListRow | None, ListRow | None]]:
    """Yield each key whose row differs: how, its latest row, and its rows before and after."""
    for each, new in new_rows.items():
        if (old := old_rows.get(each)) is None:
            yield "added", new, None, new
        elif _matters(old) != _matters(new):
            yield "changed", new, old, new
    yield from (("removed", old, old, None) for each, old in old_rows.items() if each not in new_rows)


def by_site(listing: Listing | None) -> dict[int, ListRow]:
    return {row.site_key: row for row in listing.rows} if listing else {}
