"""An incident's list: what a plan comes to on the registers of one day."""

import hashlib
from collections import Counter
from dataclasses import dataclass, fields
from datetime import UTC, date, datetime
from operator import attrgetter
from typing import NamedTuple

from sqlalchemy import text

from geocordon.gis.database import Database
from geocordon.gis.incidents.applying import Subject, apply_plan
from geocordon.gis.incidents.plan import ACTIONS, Plan
from geocordon.gis.incidents.products import Match, items
from geocordon.gis.incidents.terms import EXEMPT
from geocordon.gis.zones import VERDICTS, Counts, Row, Zone, stream
from geocordon.gis.zones.provenance import register_versions
from geocordon.gis.zones.screening import ROW_COLUMNS
from geocordon.sql import query

STRICTNESS = (*ACTIONS, EXEMPT)


@dataclass(slots=True)
class ListRow(Row):
    """The verdict and its reason are those of the measure that wins."""

    action: str
    measure_products: str
    product_match: Match
    effective_from: date
    effective_until: date | None
    exemption: str
    measures: str
    calendar: str


STORED_COLUMNS = tuple(field.name for field in fields(ListRow))
LIST_COLUMNS = STORED_COLUMNS[:-1]


@dataclass(frozen=True)
class Basis:
    """The versions of all that a list was made from."""

    day: date
    registers: dict[str, int]
    gazetteer: int
    countries: dict[str, str]  # the digest of each one's gazetteer
    model: str
    resolver: str


class Version(NamedTuple):
    number: int
    issued_at: datetime
    issued_by: str
    approved_at: datetime
    approved_by: str
    approval: str
    sha256: str  # of the list's CSV file
    digest: str
    plan: Plan
    counts: Counts
    basis: Basis
    sources: list[str]


class Listing(NamedTuple):
    incident: str
    plan: Plan
    rows: list[ListRow]
    counts: Counts
    basis: Basis
    digest: str  # of the plan and the rows
    version: Version | None  # None for a draft

    @property
    def stamp(self) -> dict[str, object]:
        """The last columns of each exported row, since a CSV file has no other place for them."""
        if (version := self.version) is None:
            return {"incident": self.incident, "version": "DRAFT", "issued_at": "", "approval": "not issued"}
        issued_at = version.issued_at.astimezone(UTC).isoformat(timespec="seconds")
        return {
            "incident": self.incident,
            "version": version.number,
            "issued_at": issued_at,
            "approval": version.approval,
        }


def make_listing(frozen: Database, name: str, plan: Plan) -> Listing:
    """Return the plan's list as of today. `frozen` is a snapshot."""
    basis = _basis(frozen, plan)

    def screen(zone: Zone) -> dict[int, Row]:
        return {row.site_key: row for row in stream(frozen, zone, plan.registers)}

    def subject(key: int, row: Row) -> Subject:
        return Subject(row.products, row.register, row.id, key)

    cells = attrgetter(*ROW_COLUMNS)
    rows = [ListRow(*cells(row) + terms) for _, row, terms in apply_plan(plan, basis.day, screen, subject)]
    rows.sort(key=list_order)
    return Listing(name, plan, rows, _counts(frozen, plan, rows), basis, _digest(plan, rows), None)


def list_order(row: ListRow) -> tuple[object, ...]:
    """Inside before undetermined, then the strictest, then the likeliest."""
    distance_km = float("inf") if row.distance_km is None else row.distance_km
    return VERDICTS.index(row.verdict), STRICTNESS.index(row.action), -row.share, distance_km, row.site_key


def unmatched_products(listing: Listing) -> list[tuple[str, int]]:
    """Return the products of the sites whose match is unknown, with their counts, commonest first."""
    unknown = (row.products for row in listing.rows if row.product_match == "unknown")
    return Counter(item for products in unknown for item in items(products)).most_common()


def _counts(database: Database, plan: Plan, rows: list[ListRow]) -> Counts:
    with database.begin() as connection:
        screened = text(query("incidents/screened"))
        total, flagged = connection.execute(screened, {"registers": list(plan.registers)}).one()
    inside = sum(row.verdict == "inside" for row in rows)
    firms = len({(row.register, row.id) for row in rows})
    flagged -= sum(row.site_type != "plant" for row in rows)
    return Counts(inside, len(rows) - inside, total - len(rows), firms, flagged)


def _basis(database: Database, plan: Plan) -> Basis:
    from geocordon.classifier.weights import model_version
    from geocordon.gis.resolver import resolver_version

    with database.begin() as connection:
        gazetteer, countries = connection.execute(text(query("incidents/gazetteer"))).one()
    registers = register_versions(database, plan.registers)
    return Basis(date.today(), registers, gazetteer, countries, model_version(), resolver_version())


def _digest(plan: Plan, rows: list[ListRow]) -> str:
    digest, cells = hashlib.sha256(repr(plan).encode()), attrgetter(*STORED_COLUMNS)
    for row in rows:
        digest.update(repr(cells(row)).encode())
    return digest.hexdigest()
