"""Looking up sites."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import Connection, text

from geocordon.data.folding import fold
from geocordon.gis.database import Database, run
from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer import get_units
from geocordon.gis.language import _
from geocordon.gis.registers.changes import merged_details
from geocordon.gis.registers.storage import register_keys


class Site(NamedTuple):
    key: int
    register: str
    id: str
    name: str
    address: str
    country: str  # as typed
    products: str
    presence: str
    country_code: str
    standard_address: str
    status: str
    confidence: float
    quality_score: float
    validity: float | None
    lat: float | None
    lon: float | None
    radius_km: float | None
    notes: list[str]
    site_type: str
    coordinates: str  # as typed
    coordinate_check: str | None
    asked_at: datetime | None
    reopened: bool
    details: list[dict[str, str]]  # the other columns of each of its rows
    importer: str
    email: str
    phone: str
    expiry: str  # as typed
    expires: date | None

    @property
    def is_screened(self) -> bool:
        return self.presence in ("present", "absent")

    @property
    def own_columns(self) -> dict[str, str]:
        """The register's other columns, by its own headings."""
        return merged_details(self.details)


class SiteCandidate(NamedTuple):
    rank: int
    unit_key: int
    region: str
    chain: str  # with the unit's kind, which tells namesakes apart
    probability: float
    lat: float | None
    lon: float | None
    radius_km: float | None
    is_pin: bool


def read_sites(connection: Connection, keys: Sequence[int]) -> list[Site]:
    return [Site(*row) for row in run(connection, "registers/sites", keys=list(keys))]


def get_site(database: Database, key: int) -> Site:
    with database.begin() as connection:
        for site in read_sites(connection, [key]):
            return site
    raise GeocordonError(_("there is no site {key}", key=key))


def search_sites(
    database: Database, text: str = "", registers: Sequence[str] = (), limit: int = 50
) -> list[Site]:
    """Return the sites that have every word in any column, whatever its accents and punctuation."""
    text = text.replace("\x00", "").strip()
    typed = [word for word in text.lower().split() if fold(word)] or text.split()
    words = {"text": text, "typed": typed, "folded": list(map(fold, typed))}
    with database.begin() as connection:
        keys = list(register_keys(connection, registers).values())
        found = run(connection, "registers/search", registers=keys, limit=limit, **words)
        return read_sites(connection, found.scalars().all())


def site_candidates(database: Database, key: int) -> list[SiteCandidate]:
    """Return the places where a site may be, likeliest first."""
    return candidates_by_site(database, [key]).get(key, [])


def candidates_by_site(database: Database, keys: Sequence[int]) -> dict[int, list[SiteCandidate]]:
    statement = text(
        "SELECT site.key, rank, unit_key, probability, candidate.lat, candidate.lon, candidate.radius_km,"
        " is_pin FROM geocordon.site JOIN geocordon.candidate USING (location_key)"
        " WHERE site.key = ANY(CAST(:keys AS bigint[])) ORDER BY rank"
    )
    with database.begin() as connection:
        rows = connection.execute(statement, {"keys": list(keys)}).all()
    units = {unit.key: unit for unit in get_units(database, list({row.unit_key for row in rows}))}
    candidates: dict[int, list[SiteCandidate]] = {}
    for key, rank, unit_key, *rest in rows:
        if unit := units.get(unit_key):
            candidates.setdefault(key, []).append(
                SiteCandidate(rank, unit_key, unit.region, unit.label, *rest)
            )
    return candidates
