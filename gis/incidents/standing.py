"""What holds for a site on a day. The rule is the SQL function geocordon.standing, which all ask."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from geocordon.gis.database import Database, run
from geocordon.gis.incidents.codes import goods_text
from geocordon.gis.incidents.documents import dumped, loaded
from geocordon.gis.incidents.holds import Hold, Holds
from geocordon.gis.incidents.plan import DAY
from geocordon.gis.incidents.products import Match, ProductMatcher
from geocordon.gis.language import ENGLISH, speaking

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
    changes: list[tuple[date, str | None]]  # each later day on which the action changes


def standings(database: Database, questions: Sequence[tuple[Holds, date]]) -> list[Standing | None]:
    """Answer for each site's or firm's holds on a day, with None if all of them have ended."""
    distinct: dict[tuple[Holds, date], int] = {}
    numbers = [distinct.setdefault(question, len(distinct)) for question in questions]
    given = {"holds": [holds_json(holds) for holds, _ in distinct], "days": [day for _, day in distinct]}
    with database.begin() as connection:
        rows = run(connection, "incidents/standings", **given).all()
    answers = [_standing(*asked, *row) if row[0] else None for asked, row in zip(distinct, rows, strict=True)]
    return [answers[number] for number in numbers]


def for_lines(
    database: Database, lines: Sequence[tuple[ProductMatcher, Hold, str, str]]
) -> list[Hold | None]:
    """Return each hold as it applies to a declared product and HS code, or None if the code is not under it.

    Without a code the product's words count, and without those the register's. Words never free a line.
    """
    asked = list({(hold.codes, hold.except_hs, code) for _, hold, _, code in lines if code})
    by_code: dict[object, Match | None] = {}
    if asked:
        with database.begin() as connection:
            found = run(connection, "incidents/code_matches", asked=json.dumps(asked)).scalars()
            by_code.update(zip(asked, found, strict=True))

    @cache
    def for_line(matcher: ProductMatcher, hold: Hold, product: str, code: str) -> Hold | None:
        match by_code.get((hold.codes, hold.except_hs, code)):
            case "no":
                return None
            case "yes":
                return replace(hold, product_match="yes")
        return (
            replace(hold, product_match=matcher.match(product, hold.products, hold.hs)) if product else hold
        )

    return [for_line(*line) for line in lines]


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
    later = list(zip(change_days, changes, strict=True))
    terms = Terms(
        action,
        _goods(alike),
        winner.product_match,
        winner.since,
        next((change - DAY for change in change_days if change > first_day), None),
        _joined(relief.words for hold in ranked for relief in hold.reliefs if relief.ends >= day),
        _joined(map(str, runs.values())),
        _joined(f"{when} {then or 'none'}" for when, then in later),
    )
    return Standing(positions[0], first_day, terms, later)


@speaking(ENGLISH)
def _goods(holds: Sequence[Hold]) -> str:
    """Name the products of all these holds together."""
    coded = [hold.product_text for hold in holds if hold.hs or hold.except_hs]
    plain = [hold.products for hold in holds if not (hold.hs or hold.except_hs)]
    if not all(plain):
        return goods_text(())
    return _joined(filter(None, [", ".join(dict.fromkeys(chain(*plain))), *coded]))


def _joined(texts: Iterable[str]) -> str:
    return "; ".join(dict.fromkeys(texts))
