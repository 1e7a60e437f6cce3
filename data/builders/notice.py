"""Keeps the table of sources at the end of NOTICE.md in step with the catalogue."""

from collections import defaultdict

from filelock import FileLock

from geocordon.data.builders.writing import LOCK
from geocordon.data.pack import PACKS, read_catalogue

NOTICE = PACKS.parent / "NOTICE.md"
_HEADER = "| Data | Vintage | Licence | Credit | Packs |\n|---|---|---|---|---|\n"
_COLUMNS = ("title", "vintage", "licence", "attribution")
_MOST_PACKS_NAMED = 12


def update_notice() -> None:
    with FileLock(LOCK):
        NOTICE.write_text(current_notice(), encoding="utf-8")


def current_notice() -> str:
    """Return the notice with a row for each source that a pack uses."""
    users = defaultdict(list)
    for pack in read_catalogue().select(["country", "sources"]).to_pylist():
        for source in pack["sources"]:
            users[tuple(source[column] for column in _COLUMNS)].append(pack["country"])
    rows = [
        (*source, " ".join(packs) if len(packs) <= _MOST_PACKS_NAMED else f"{len(packs)} packs")
        for source, packs in sorted(users.items(), key=lambda item: (-len(item[1]), item[1], item[0]))
    ]
    text = NOTICE.read_text(encoding="utf-8").partition(_HEADER)[0]
    return text + _HEADER + "".join(f"| {' | '.join(row)} |\n" for row in rows)
