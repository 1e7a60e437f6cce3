"""What the border keeps in view: the day's measures, what waits to be issued, and a firm's past lists."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from itertools import groupby
from typing import NamedTuple

from geocordon.gis.database import Database, run
from geocordon.gis.incidents import Incident, Measure, list_incidents
from geocordon.gis.incidents.claims import is_of_sample
from geocordon.gis.incidents.plan import DAY
from geocordon.gis.zones.reasons import said_reason

SOON = timedelta(30)


class Order(NamedTuple):
    """A measure's periods that have one action and the same goods, on a day."""

    incident: str
    version: int
    measure: str
    action: str
    products: str
    scopes: tuple[str, ...]  # an outbreak table gives a measure many zones at once
    starts: date
    ends: date | None  # the last day before a break, or before another action


class Lapse(NamedTuple):
    last_day: date
    incident: str
    what: str  # a measure's name, or an exemption in words
    is_exemption: bool


class Overview(NamedTuple):
    in_force: list[Order]
    to_come: list[Order]
    lapsing: list[Lapse]  # within SOON, the nearest first
    unissued: list[Incident]  # drafts and amendments, by which no line is judged yet
    behind: list[str]  # incidents whose registers have changed since their list was issued


class Spell(NamedTuple):
    """Successive versions of an incident's list that said the same of a site."""

    incident: str
    first_version: int
    last_version: int
    since: datetime
    until: datetime | None  # when the next version was issued; None if the last is the latest
    address: str
    action: str
    verdict: str
    measures: str
    reason: str
    grounds: str


def day_overview(database: Database, day: date, sample: bool = False) -> Overview:
    incidents = [
        each for each in list_incidents(database) if is_of_sample(database, each.plan.registers) == sample
    ]
    incidents.sort(key=lambda each: each.name)
    orders = [order for each in incidents for order in _orders(each, day)]
    in_force = [each for each in orders if each.starts <= day]
    lapses = [Lapse(each.ends, each.incident, each.measure, False) for each in in_force if each.ends]
    lapses += [
        Lapse(exemption.expires, each.name, str(exemption), True)
        for each in incidents
        for exemption in (each.issued_plan.exemptions if each.issued_plan else ())
    ]
    with database.begin() as connection:
        behind = set(run(connection, "matching/behind").scalars())
    return Overview(
        in_force,
        sorted((each for each in orders if each.starts > day), key=lambda each: each.starts),
        sorted(each for each in lapses if day <= each.last_day <= day + SOON),
        [each for each in incidents if each.version is None or each.amended],
        [each.name for each in incidents if each.name in behind and each.status == "in force"],
    )


def list_history(database: Database, register: str, firm: str) -> list[Spell]:
    """Return each spell of a firm's sites on an issued list, the latest first."""
    with database.begin() as connection:
        rows = run(connection, "matching/history", register=register, firm=firm).all()
    spells = []
    for _, same in groupby(rows, lambda row: (row.incident, row.site_key, row.run, *row[-6:])):
        first, last = (found := list(same))[0], found[-1]
        spell = Spell(first.incident, first.number, last.number, first.issued_at, last.until, *first[-6:])
        spells.append(spell._replace(reason=said_reason(first.reason, first.reason_data)))
    return sorted(spells, key=lambda each: (each.until is None, each.since), reverse=True)


def _orders(incident: Incident, day: date) -> Iterator[Order]:
    if not (incident.issued_plan and incident.version):
        return
    alike: dict[tuple[str, str, str], list[Measure]] = defaultdict(list)
    for each in sorted(incident.issued_plan.current(day), key=lambda each: each.starts):
        alike[each.name, each.action, each.product_text].append(each)
    for terms, periods in alike.items():
        for first_day, same in groupby(periods, lambda each: max(each.starts, day)):
            begun = list(same)
            scopes = tuple(dict.fromkeys(each.scope for each in begun))
            ends = _last_day(periods, first_day)
            yield Order(incident.name, incident.version, *terms, scopes, begun[0].starts, ends)


def _last_day(periods: Sequence[Measure], day: date) -> date | None:
    for each in periods:
        if each.starts - DAY <= day:
            day = max(day, each.ends or date.max)
    return None if day == date.max else day
