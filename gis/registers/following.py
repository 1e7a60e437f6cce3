"""Following firms that have no id from one edition of a register to the next."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from sqlalchemy import Connection, text

from geocordon.data.countries import country_code
from geocordon.gis.database import run
from geocordon.gis.progress import Progress

if TYPE_CHECKING:
    from geocordon.classifier.matcher.records import Record

_CANDIDATES = 5


def follow_firms(connection: Connection, register: int, progress: Progress) -> int:
    """Give rows of `incoming` the ids that their firms already have, and return how many the matcher found.

    A mistake here takes no site off a list, since an old address stays until someone confirms it is gone.
    """
    rows = run(connection, "registers/unclaimed", register=register).all()
    new, old = ([row[1:] for row in rows if row[0] is side] for side in (True, False))
    if not new or not old:
        return 0
    from geocordon.classifier.matcher.records import Record

    asked, known = (
        [Record(name, address, country_code(country) or "") for _, name, address, country in side]
        for side in (new, old)
    )
    ids: dict[str, str] = {}
    taken: set[str] = set()
    for one, other in [*_alike(asked, known, progress), *_only_namesakes(asked, known)]:
        if new[one][0] not in ids and old[other][0] not in taken:
            ids[new[one][0]] = old[other][0]
            taken.add(old[other][0])
    statement = (
        "UPDATE incoming SET id = pair.known FROM"
        " unnest(CAST(:made AS text[]), CAST(:known AS text[])) AS pair (made, known) WHERE id = pair.made"
    )
    connection.execute(text(statement), {"made": list(ids), "known": list(ids.values())})
    return len(ids)


def _alike(asked: list[Record], known: list[Record], progress: Progress) -> list[tuple[int, int]]:
    """Return the pairs that are one firm at one site, surest first."""
    from geocordon.classifier.matcher.inference import THRESHOLD, compare
    from geocordon.gis.blocking import candidates, firm_keys

    pairs = list(candidates(asked, known, firm_keys, _CANDIDATES, progress))
    likenesses = compare([(asked[one], known[other]) for one, other in pairs])
    found = [
        (-each.margin, pair) for pair, each in zip(pairs, likenesses, strict=True) if each.score >= THRESHOLD
    ]
    return [pair for _, pair in sorted(found)]


def _only_namesakes(asked: list[Record], known: list[Record]) -> Iterator[tuple[int, int]]:
    """A name that goes once and comes once in a country is of a firm that has moved."""
    bearers: dict[tuple[str, str], tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, records in enumerate((asked, known)):
        for at, record in enumerate(records):
            bearers[record.name_letters, record.country][side].append(at)
    for (name, _), (new, old) in bearers.items():
        if name and len(new) == len(old) == 1:
            yield new[0], old[0]
