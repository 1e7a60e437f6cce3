"""The builders' own knowledge, kept in tab-separated files beside them."""

import csv
from datetime import date
from pathlib import Path

from geocordon.data.builders.records import Source
from geocordon.data.records import Place, Unit

OWN_TABLES = Source(
    "geocordon", "geocordon's tables of names and changes (model-written)", "2026", "", "geocordon"
)


def read_rows(path: Path) -> list[dict[str, str]]:
    """Return the rows under the header line. Lines that start with # are comments."""
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
    return list(csv.DictReader(lines, delimiter="\t", restval=""))


def listed(cell: str) -> list[str]:
    return cell.split("|") if cell else []


def read_retired(path: Path) -> list[Unit]:
    """Return retired units. A date given as a year alone stands for that year's last day."""
    return [
        Unit(
            row["code"],
            int(row["level"]),
            row["parent"],
            row["name"],
            row["kind"],
            row["native_name"],
            retired=date.fromisoformat(f"{row['retired']}-12-31"[:10]),
            successors=listed(row["successors"]),
        )
        for row in read_rows(path)
    ]


def add_names(units: dict[str, Unit], path: Path) -> None:
    """Give units the names in a table of code, aliases, former_names and abbreviations."""
    for row in read_rows(path):
        unit = units[row["code"]]
        unit.aliases += listed(row["aliases"])
        unit.former_names += listed(row["former_names"])
        unit.abbreviations += listed(row["abbreviations"])


def read_places(path: Path) -> list[Place]:
    """Return the places in a table of units, kind, name, native_name and aliases: one for each unit."""
    return [
        Place(row["name"], row["kind"], code, row["native_name"], listed(row["aliases"]))
        for row in read_rows(path)
        for code in listed(row["units"])
    ]
