"""An incident's list: what a plan comes to on the registers of one day."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from datetime import UTC, date, datetime
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import text

from geocordon.gis.database import Database, run
from geocordon.gis.incidents.holds import Holds, Owner, Reach, Reached
from geocordon.gis.incidents.outbreaks import gathered
from geocordon.gis.incidents.plan import ACTIONS, Plan
from geocordon.gis.incidents.products import Match, items
from geocordon.gis.incidents.standing import EXEMPT, Terms, standings
from geocordon.gis.language import N_, _
from geocordon.gis.zones import TIERS, VERDICTS, Counts, Judgement, Row, Zone, to_json
from geocordon.gis.zones.provenance import register_versions
from geocordon.gis.zones.screening import ROW_COLUMNS
from geocordon.sql import query

STRICTNESS = (*ACTIONS, EXEMPT)
# By whether the approver was signed in, and whether they were a second person.
APPROVALS = {
    (True, True): N_("approved by {name} (signed in) as a second person"),
    (True, False): N_("approved by {name} (signed in) with no second person"),
    (False, True): N_("approved by {name} (operating-system user, not signed in) as a second person"),
    (False, False): N_("approved by {name} (operating-system user, not signed in) with no second person"),
}


@dataclass(slots=True)
class ListRow(Row):
    """The verdict and its reason are those of the hold that decides on the day of the list."""

    action: str
    measure_products: str
    product_match: Match
    effective_from: date
    effective_until: date | None
    exemption: str
    measures: str
    schedule: str
    holds: Holds


STORED_COLUMNS = tuple(field.name for field in fields(ListRow))[:-1]  # and the holds, as JSON
LIST_COLUMNS = (*ROW_COLUMNS, *Terms._fields)

_SITE_COLUMNS = tuple(column for column in ROW_COLUMNS if column not in Judgement._fields)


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
    columns: list[str]  # of its CSV file, which a later release must not change

    @property
    def worded_approval(self) -> str:
        name = self.approved_by
        known = (_(each, name=name) for each in APPROVALS.values() if each.format(name=name) == self.approval)
        return next(known, self.approval)


class Listing(NamedTuple):
    incident: str
    plan: Plan
    rows: list[ListRow]
    counts: Counts
    basis: Basis
    digest: str  # of the plan and the rows
    version: Version | None  # None for a draft

    @property
    def columns(self) -> Sequence[str]:
        return self.version.columns if self.version else LIST_COLUMNS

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
    # Ended periods tell since when a site has been under a measure that goes on.
    names = {measure.name for measure in plan.current(basis.day)}
    going_on = replace(plan, measures=tuple(each for each in plan.measures if each.name in names))
    sites = reached_sites(frozen, going_on, basis.day)
    answers = standings(frozen, [(reached.holds, basis.day) for _, reached in sites])
    rows = [
        ListRow(
            **dict(zip(_SITE_COLUMNS, site[1:], strict=True)),
            **reached.judgements[found.winner]._replace(reached_by=reached.reached_by)._asdict(),
            **found.terms._asdict(),
            holds=reached.holds,
        )
        for (site, reached), found in zip(sites, answers, strict=True)
        if found
    ]
    rows.sort(key=list_order)
    return Listing(name, plan, rows, _counts(frozen, plan, rows), basis, _digest(plan, rows), None)


def reached_sites(
    database: Database, plan: Plan, day: date, locations: list[int] | None = None
) -> list[tuple[Any, Reached]]:
    """Return each screened site that any period of the plan reaches, with a list's columns, and its holds.

    With `locations`, the answer is whole only for the sites at those.
    """
    reach = Reach(plan, day, lambda zones: screen_locations(database, zones, plan.registers, locations))
    statement = text(query("incidents/sites").format(columns=", ".join(_SITE_COLUMNS)))
    given = {"registers": list(plan.registers), "locations": list(reach.places), "sites": list(reach.ruled)}
    given["firms"] = [firm.id for measure in plan.measures for firm in measure.firms]
    with database.begin() as connection:
        sites = connection.execute(statement, given)
        return [
            (site, reach.of(site.location_key, site.products, Owner(site.register, site.id, site.site_key)))
            for site in sites.all()
        ]


def screen_locations(
    database: Database, zones: Sequence[Zone], registers: Sequence[str], locations: list[int] | None = None
) -> list[dict[int, Judgement]]:
    found: list[dict[int, Judgement]] = [{} for _ in zones]
    statement = text(query("incidents/reach").format(judgement=", ".join(Judgement._fields)))
    with database.begin() as connection:
        given = {"zones": list(map(to_json, zones)), "registers": list(registers), "locations": locations}
        for number, location, *judgement in connection.execute(statement, given).all():
            found[number][location] = Judgement(*judgement)
    return found


def firm_rows(database: Database, listing: Listing) -> dict[tuple[str, str], ListRow]:
    """Return a row for each firm, by register and id: the terms of all its sites, at the one that decides."""
    sites: dict[tuple[str, str], list[ListRow]] = defaultdict(list)
    for row in sorted(listing.rows, key=attrgetter("site_key")):
        sites[row.register, row.id].append(row)
    holds = [tuple(hold for row in rows for hold in row.holds) for rows in sites.values()]
    answers = standings(database, [(each, listing.basis.day) for each in holds])
    return {
        firm: replace(
            [row for row in rows for _ in row.holds][found.winner], **found.terms._asdict(), holds=held
        )
        for (firm, rows), held, found in zip(sites.items(), holds, answers, strict=True)
        if found
    }


def list_order(row: ListRow) -> tuple[object, ...]:
    """Inside, then each tier, and within those the strictest, then the likeliest."""
    distance_km = float("inf") if row.distance_km is None else row.distance_km
    grade = VERDICTS.index(row.verdict), ("", *TIERS).index(row.tier)
    return grade, STRICTNESS.index(row.action), -row.share, distance_km, row.site_key


def unmatched_products(listing: Listing) -> list[tuple[str, int]]:
    """Return the products of the sites whose match is unknown, with their counts, commonest first."""
    unknown = (row.products for row in listing.rows if row.product_match == "unknown")
    return Counter(item for products in unknown for item in items(products)).most_common()


def _counts(database: Database, plan: Plan, rows: list[ListRow]) -> Counts:
    zones = {to_json(each.zone) for each in gathered(plan.current(date.today())) if each.zone}
    given: dict[str, object] = {"registers": list(plan.registers), "zones": list(zones)}
    given["flagged"] = [row.site_key for row in rows if row.site_type != "plant"]
    with database.begin() as connection:
        total, flagged = run(connection, "incidents/screened", **given).one()
    inside = sum(row.verdict == "inside" for row in rows)
    firms = len({(row.register, row.id) for row in rows})
    tiers = Counter(row.tier for row in rows)
    return Counts(
        inside, len(rows) - inside, total - len(rows), firms, flagged, tiers["likely"], tiers["unlocated"]
    )


def _basis(database: Database, plan: Plan) -> Basis:
    from geocordon.classifier.weights import model_version
    from geocordon.gis.resolver import resolver_version

    with database.begin() as connection:
        gazetteer, countries = run(connection, "incidents/gazetteer").one()
    registers = register_versions(database, plan.registers)
    return Basis(date.today(), registers, gazetteer, countries, model_version(), resolver_version())


def _digest(plan: Plan, rows: list[ListRow]) -> str:
    digest, cells = hashlib.sha256(repr(plan).encode()), attrgetter(*LIST_COLUMNS)
    for row in rows:
        digest.update(repr(cells(row)).encode())
    return digest.hexdigest()
