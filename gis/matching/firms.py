"""Registered firms, as records to compare."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from geocordon.classifier.matcher.features import Pair
from geocordon.classifier.matcher.inference import Likeness, compare
from geocordon.classifier.matcher.records import Record
from geocordon.gis.database import Database, run
from geocordon.gis.language import _
from geocordon.gis.progress import Progress
from geocordon.gis.registers.storage import register_keys

_AT_ONCE = 4000


class Firm(NamedTuple):
    """A manufacturer at one of its sites."""

    site_key: int
    register: str
    id: str
    name: str
    address: str

    @property
    def owner(self) -> tuple[str, str]:
        return self.register, self.id

    def __str__(self) -> str:
        return f"{self.name} ({self.id})"


class Registered(NamedTuple):
    """A site that a firm has or had."""

    firm: Firm
    record: Record
    location_key: int
    presence: str
    expires: date | None

    @property
    def is_screened(self) -> bool:
        return self.presence in ("present", "absent")


def sites_by_id(
    database: Database, ids: Collection[str], registers: Collection[str]
) -> dict[str, list[Registered]]:
    """Return the sites of each id that a register has, the present ones first."""
    sites: dict[str, list[Registered]] = defaultdict(list)
    if ids:
        with database.begin() as connection:
            for row in run(connection, "matching/by_id", ids=list(ids), registers=list(registers)).all():
                sites[row[2]].append(Registered(Firm(*row[:5]), site_record(*row[3:10]), *row[10:]))
    return sites


def read_firms(database: Database, registers: Sequence[str]) -> tuple[list[Firm], list[Record]]:
    with database.begin() as connection:
        register_keys(connection, registers)
        rows = run(connection, "matching/sites", registers=list(registers)).all()
    return [Firm(*row[:5]) for row in rows], [site_record(*row[3:]) for row in rows]


def site_record(name: str, address: str, country: str, status: str, *units: str | None) -> Record:
    """A reviewer may have placed the site far from its address, so a reviewed site's units are left out."""
    return Record(name, address, country, () if status == "reviewed" else tuple(code or "" for code in units))


def compared(pairs: Sequence[Pair], progress: Progress) -> Iterator[Likeness]:
    for start in range(0, len(pairs), _AT_ONCE):
        yield from compare(pairs[start : start + _AT_ONCE])
        progress(_("Comparing firms"), min(start + _AT_ONCE, len(pairs)), len(pairs))
