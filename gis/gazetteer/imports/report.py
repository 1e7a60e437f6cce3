"""What became of a layer's features."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

NOT_IN_ISO = "it is none of the country's level-1 units; --add makes it one"
_SHOWN = 8


class Remark(NamedTuple):
    outcome: str  # left out, matched (under another name), moved, retired, or not in the file
    name: str
    detail: str


@dataclass
class Report:
    number: int
    title: str
    content: str
    features: int
    level: int | None = None
    matched: int = 0
    added: int = 0
    remarks: list[Remark] = field(default_factory=list)

    def leave_out(self, name: str, why: str) -> None:
        self.remarks.append(Remark("left out", name, why))

    def count(self, outcome: str) -> int:
        return sum(remark.outcome == outcome for remark in self.remarks)

    def lines(self) -> Iterator[str]:
        level = f" at level {self.level}" if self.level is not None else ""
        yield (
            f"{self.title}: {self.features:,} {self.content}{level}: {self.matched:,} matched,"
            f" {self.added:,} added, {self.count('left out'):,} left out"
        )
        for outcome in dict.fromkeys(remark.outcome for remark in self.remarks):
            remarks = [remark for remark in self.remarks if remark.outcome == outcome]
            for remark in remarks[:_SHOWN]:
                yield f"  {outcome}: {remark.name} ({remark.detail})"
            if remarks[_SHOWN:]:
                yield f"  {outcome}: {len(remarks) - _SHOWN:,} more"
