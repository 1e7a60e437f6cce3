"""What holds for a site on a day. The rule is the SQL function geocordon.standing, which all ask."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import text

from geocordon.gis.database import Database
from geocordon.gis.incidents.documents import dumped, loaded
from geocordon.gis.incidents.holds import Hold, Holds
from geocordon.gis.incidents.plan import DAY, product_text
from geocordon.gis.incidents.products import Match
from geocordon.sql import query

EXEMPT = "exempt"


class Terms(NamedTuple):
    """The columns of a list that tell what is ordered."""

    action: str
    measure_products: str
    product_match: Match
    effective_from: date
    effective_until: date | None
    exemption: str
    measures: str
    schedule: str


class Standing(NamedTuple):
    winner: int  # the position of the hold that decides
    first_day: date  # the day asked about, or if nothing is in force yet, the day when something will be
    terms: Terms


def standings(database: Database, questions: Sequence[tuple[Holds, date]]) -> list[Standing | None]:
    """Answer for each site's or firm's holds on a day, with None if all of them have ended."""
    distinct: dict[tuple[Holds, date], int] = {}
    numbers = [distinct.setdefault(question, len(distinct)) for question in questions]
    given = {"holds": [holds_json(holds) for holds, _ in distinct], "days": [day for _, day in distinct]}
    with database.begin() as connection:
        rows = connection.execute(text(query("incidents/standings")), given).all()
    answers = [_standing(*asked, *row) if row[0] else None for asked, row in zip(distinct, rows, strict=True)]
    return [answers[number] for number in numbers]


@lru_cache(maxsize=4096)
def holds_json(holds: Holds) -> str:
    return dumped(holds, Holds)


@lru_cache(maxsize=4096)
def holds_from_json(document: str) -> Holds:
    return loaded(Holds, document)


def _standing(
    holds: Holds,
    day: date,
    positions: list[int],
    first_days: list[date],
    actions: list[str],
    change_days: list[date],
    changes: list[str | None],
) -> Standing:
    """Put the answer in words. The first three lists are of the holds that have not ended, by rank."""
    ranked = [holds[position] for position in positions]
    winner, first_day, action = ranked[0], first_days[0], actions[0]
    alike = [
        hold
        for hold, *effect in zip(ranked, first_days, actions, strict=True)
        if effect == [first_day, action] and (hold is winner or hold.product_match != "no")
    ]
    runs: dict[object, Hold] = {}
    for hold in ranked:
        runs.setdefault(hold.run, hold)
    products = dict.fromkeys(product for hold in alike for product in hold.products)
    terms = Terms(
        action,
        product_text(list(products) if all(hold.products for hold in alike) else ()),
        winner.product_match,
        winner.since,
        next((change - DAY for change in change_days if change > first_day), None),
        _joined(relief.words for hold in ranked for relief in hold.reliefs if relief.ends >= day),
        _joined(map(str, runs.values())),
        _joined(f"{when} {then or 'none'}" for when, then in zip(change_days, changes, strict=True)),
    )
    return Standing(positions[0], first_day, terms)


def _joined(texts: Iterable[str]) -> str:
    return "; ".join(dict.fromkeys(texts))
