"""What every format is written from."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from geocordon.gis.zones import Counts, Row, Zone


class Area(NamedTuple):
    """A zone as it is drawn."""

    name: str
    action: str
    description: str
    wkb: bytes


class Section(NamedTuple):
    heading: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]


class Document(NamedTuple):
    title: str
    subtitle: str
    about: Mapping[str, str]
    counts: Counts
    columns: Sequence[str]  # fields of the rows
    rows: Iterable[Row]
    stamp: Mapping[str, object]  # further columns, the same on every row
    areas: Sequence[Area]
    sections: Sequence[Section]
    sources: Sequence[str]
    headline: Mapping[str, str]  # the items of `about` that an approver reads first
    is_issued: bool
    zone: Zone | None  # all the areas together
    registers: Sequence[str]

    @property
    def headings(self) -> list[str]:
        return [*self.columns, *self.stamp]

    def cells(self) -> Iterator[tuple[object, ...]]:
        values, stamp = attrgetter(*self.columns), tuple(self.stamp.values())
        return (values(row) + stamp for row in self.rows)
