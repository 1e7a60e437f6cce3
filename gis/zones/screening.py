"""Screening: the verdicts of a zone on registered sites, or on any candidates. The rules are in the SQL."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Literal, NamedTuple

import sqlalchemy

from geocordon.gis.database import Database, run
from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import N_, _
from geocordon.gis.zones.expression import Zone, to_json
from geocordon.sql import query

if TYPE_CHECKING:
    from geocordon.gis.resolver.result import Candidate

Verdict = Literal["inside", "undetermined", "outside"]
VERDICTS: tuple[Verdict, ...] = ("inside", "undetermined", "outside")
LISTED = VERDICTS[:2]
Tier = Literal["likely", "possible", "unlocated", ""]  # empty unless the verdict is undetermined
TIERS: tuple[Tier, ...] = ("likely", "possible", "unlocated")
NO_FIRMS = N_("there are no firms to screen: import a register, or choose the demo's register, named sample")

_UNFILTERED = {"text": "", "product": "", "flagged": False, "limit": None, "offset": 0}


class Counts(NamedTuple):
    """The first three are of sites, and add up to the register."""

    inside: int
    undetermined: int
    outside: int
    firms: int  # with a site that is inside or undetermined
    flagged_outside: int  # offices, post boxes and vessels in its countries, whose plant may be in the zone
    likely: int = 0  # of the undetermined
    unlocated: int = 0

    @property
    def possible(self) -> int:
        return self.undetermined - self.likely - self.unlocated

    @property
    def listed(self) -> int:
        return self.inside + self.undetermined

    @property
    def total(self) -> int:
        return self.listed + self.outside


class Judgement(NamedTuple):
    verdict: Verdict
    reason: str
    share: float  # its chance of being inside
    distance_km: float | None  # from the likeliest point to the zone
    reached_by: str = ""  # the names of the outbreaks, areas or bands that reach it
    tier: Tier = ""
    reason_data: str = ""  # for `worded_reason`


@dataclass(slots=True)
class Row:
    """A site and its verdict. The fields are a list's columns."""

    id: str
    name: str
    address: str
    country_code: str
    level1: str
    level1_code: str
    level1_native: str
    level2: str
    level2_code: str
    level2_native: str
    level3: str
    level3_code: str
    level3_native: str
    postcode: str
    standard_address: str
    status: str
    confidence: float
    quality_score: float
    lat: float | None
    lon: float | None
    radius_km: float | None
    verdict: Verdict
    reason: str
    share: float
    distance_km: float | None
    products: str
    site_type: str
    presence: str
    register: str
    site_key: int
    tier: Tier
    reached_by: str
    importer: str
    email: str
    expiry: str
    other_columns: str
    reason_data: str  # for `worded_reason`; not exported

    @property
    def grade(self) -> str:
        """Its tier, or its verdict if it has none."""
        return self.tier or self.verdict


ROW_FIELDS = tuple(field.name for field in fields(Row))
ROW_COLUMNS = tuple(name for name in ROW_FIELDS if name != "reason_data")


class Page(NamedTuple):
    rows: list[Row]
    total: int  # of the rows that pass the filters


def count(database: Database, zone: Zone, registers: Sequence[str] = ()) -> Counts:
    with database.begin() as connection:
        statement = sqlalchemy.text(query("zones/counts"))
        return Counts(*connection.execute(statement, _parameters(zone, registers)).one())


def screen(
    database: Database,
    zone: Zone,
    registers: Sequence[str] = (),
    *,
    verdicts: Sequence[str] = LISTED,
    text: str = "",
    product: str = "",
    flagged: bool = False,
    limit: int | None = None,
    offset: int = 0,
) -> Page:
    """Return the sites inside the zone, then the undetermined ones, likeliest first.

    `text` is looked for in ids, names and addresses; `flagged` keeps the offices, post boxes and vessels
    in the zone's countries.
    """
    if unknown := set(verdicts) - set(VERDICTS):
        raise GeocordonError(
            _("a verdict is inside, undetermined or outside, not {unknown}", unknown=min(unknown))
        )
    given = _parameters(zone, registers) | {"verdicts": list(verdicts), "flagged": flagged}
    given |= {"text": text.strip(), "product": product.strip()}
    statement = _rows_statement()
    with database.begin() as connection:
        rows = connection.execute(statement, given | {"limit": limit, "offset": offset}).all()
        total = rows[0][0] if rows else connection.scalar(statement, given | {"limit": 1, "offset": 0})
    return Page([Row(*row[1:]) for row in rows], total or 0)


def stream(
    database: Database, zone: Zone, registers: Sequence[str] = (), verdicts: Sequence[str] = LISTED
) -> Iterator[Row]:
    """Yield the rows of `screen` without holding them all in memory."""
    given = _parameters(zone, registers) | {"verdicts": list(verdicts)} | _UNFILTERED
    statement = _rows_statement().execution_options(yield_per=5000)
    with database.begin() as connection:
        connection.exec_driver_sql("SET LOCAL cursor_tuple_fraction = 1")
        with connection.execute(statement, given) as rows:
            yield from (Row(*row[1:]) for row in rows)


def judge(database: Database, zone: Zone, places: Sequence[Sequence[Candidate]]) -> list[Judgement]:
    """Return the verdict on each set of candidates, such as those of addresses that are in no register."""
    from geocordon.gis.registers.locations import CANDIDATE_COLUMNS, candidate_rows

    stored = [tuple(candidate_rows(candidates)) for candidates in places]
    numbers = {rows: number for number, rows in enumerate(dict.fromkeys(stored))}
    areas = [
        dict(zip(CANDIDATE_COLUMNS, (number, *row), strict=False))
        for rows, number in numbers.items()
        for row in rows or [(1, None, None, 1)]
    ]
    with database.begin() as connection:
        given = {"zone": to_json(zone), "areas": json.dumps(areas)}
        found = run(connection, "zones/judge", **given).all()
    return [Judgement(*found[numbers[rows]]) for rows in stored]


@contextmanager
def snapshot(database: Database, lock: str = "") -> Iterator[Database]:
    """Give a view of the database that no import or review changes, taken once the table `lock` is ours."""
    with database.begin() as connection:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        if lock:
            connection.exec_driver_sql(f"LOCK TABLE {lock} IN EXCLUSIVE MODE")
        yield database.within(connection)


def _rows_statement() -> sqlalchemy.TextClause:
    return sqlalchemy.text(query("zones/rows").format(columns=", ".join(ROW_FIELDS)))


def _parameters(zone: Zone, registers: Sequence[str]) -> dict[str, object]:
    names = [registers] if isinstance(registers, str) else list(registers)
    return {"zone": to_json(zone), "registers": names}
