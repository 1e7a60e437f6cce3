"""Files for customs: a version's changes, with one row for each firm, and its sites by importer."""

from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path

from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.exports.lists import about_list
from geocordon.gis.incidents import Listing, issued
from geocordon.gis.incidents.changes import KINDS, differing
from geocordon.gis.incidents.listing import firm_rows
from geocordon.gis.incidents.products import items
from geocordon.gis.incidents.standing import Terms
from geocordon.gis.incidents.store import check_hash, version_before
from geocordon.gis.language import _
from geocordon.gis.tables import check_output, write_table

_FIRM = ("register", "id", "name", "address", "country_code", "level1", "level2", "level3", "products")
_TERMS = ("verdict", "tier", "reason", *Terms._fields)


def export_changes(
    database: Database, name: str, path: Path | str, version: int | None = None, since: int | None = None
) -> int:
    """Write the firms added, removed or changed since the version before, or `since`, and return how many.

    A firm has the strictest terms of its sites, and is removed only when none of its sites is listed.
    """
    check_output(path)
    after = issued(database, name, version)
    assert after.version
    since = version_before(database, name, after.version.number) if since is None else since
    if since >= after.version.number:
        raise GeocordonError(
            _(
                "changes up to version {number} cannot start at version {since}",
                number=after.version.number,
                since=since,
            )
        )
    before = issued(database, name, since) if since else None
    for listing in filter(None, (before, after)):
        check_hash(listing)
    stamp = after.stamp | {"since_version": since}
    rows = sorted(_rows(database, before, after), key=lambda row: (KINDS.index(row[0]), row[1:3]))
    columns = ("change", *_FIRM, *_TERMS, "previous_action", *stamp)
    return write_table(path, columns, ((*row, *stamp.values()) for row in rows), about=about_list(after))


def export_by_importer(listing: Listing, path: Path | str) -> int:
    """Write a row for each importer and each listed site that supplies it, and return how many importers."""
    check_output(path)
    check_hash(listing)
    pairs = [(importer, row) for row in listing.rows for importer in items(row.importer) or [""]]
    pairs.sort(key=lambda pair: (not pair[0], pair[0].casefold()))
    cells, stamp = attrgetter(*_FIRM, *_TERMS), listing.stamp
    rows = ((importer, *cells(row), *stamp.values()) for importer, row in pairs)
    write_table(path, ("importer", *_FIRM, *_TERMS, *stamp), rows, about=about_list(listing))
    return len({importer.casefold() for importer, _ in pairs if importer})


def _rows(database: Database, before: Listing | None, after: Listing) -> Iterator[tuple[object, ...]]:
    firm, terms = attrgetter(*_FIRM), attrgetter(*_TERMS)
    unlisted = ["No longer on the list." * (column == "reason") for column in _TERMS]
    for kind, row, old, new in differing(
        firm_rows(database, before) if before else {}, firm_rows(database, after)
    ):
        yield kind, *firm(row), *(terms(new) if new else unlisted), old.action if old else ""
