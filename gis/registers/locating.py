"""Finding where sites are: by their address, then their coordinates, then any reviewer's decision.

The caller puts the sites in the temporary table `pending`. Their results wait in `located`, so that no lock
is held during the long work and the sites then change all at once.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from sqlalchemy import Connection, text

from geocordon.data.pack import unit_key
from geocordon.gis.database import Database, copy_rows, run
from geocordon.gis.language import _
from geocordon.gis.progress import Progress
from geocordon.gis.registers.basis import Bases
from geocordon.gis.registers.coordinate_check import check_coordinates
from geocordon.gis.registers.locations import CANDIDATE_COLUMNS, Locations
from geocordon.gis.registers.placing import Placement, placed, read_placements
from geocordon.gis.registers.reopening import with_reopened
from geocordon.gis.registers.site_types import neighbourhood, settle_site_types, type_in_words
from geocordon.gis.registers.storage import lock_sites, raise_versions
from geocordon.gis.resolver.result import COLUMNS, Candidate, Verification

_SITES_IN_MEMORY = 100_000
_BATCH = 5_000
_CHANCE_THAT_A_VESSEL_IS_AWAY = 0.5
_LOCATED = (
    *COLUMNS,
    "notes",
    "site_key",
    "decision_key",
    "has_lapsed",
    "reopened",
    "location_key",
    "type_in_words",
    "neighbourhood",
    "coordinate_check",
    "verified_with",
)


class Pending(NamedTuple):
    site_key: int
    name: str
    address: str
    country: str
    coordinates: str
    decision_key: int | None
    reopened_keys: list[int]


def relocate_pending(database: Database, connection: Connection, progress: Progress) -> int:
    """Locate known sites afresh, and return how many they are."""
    count = locate_pending(database, connection, progress)
    lock_sites(connection)
    store_located(connection)
    return count


def store_located(connection: Connection) -> None:
    """Give the pending sites what was found for them. The caller holds the sites' lock."""
    run(connection, "registers/relocate")
    of_pending = "SELECT DISTINCT register_key FROM geocordon.site JOIN pending ON site_key = key"
    registers = connection.execute(text(of_pending)).scalars().all()
    settle_site_types(connection, registers)
    raise_versions(connection, registers)
    connection.execute(text("DROP TABLE pending, located, new_candidate"))


def locate_pending(database: Database, connection: Connection, progress: Progress, jobs: int = 1) -> int:
    """Fill `located` and `new_candidate`, and return the number of sites."""
    run(connection, "registers/located")
    total: int = connection.execute(text("SELECT count(*) FROM pending")).scalar_one()
    if total:
        locator, done = _Locator(database), 0
        for sites, verifications in _verified(database, connection, jobs, progress):
            copy_rows(connection, "located", _LOCATED, locator.rows(sites, verifications))
            copy_rows(connection, "new_candidate", CANDIDATE_COLUMNS, locator.locations.take_rows())
            done += len(sites)
            progress(_("Verifying addresses"), done, total)
    return total


def _verified(
    database: Database, connection: Connection, jobs: int, progress: Progress
) -> Iterator[tuple[list[Pending], list[Verification]]]:
    from geocordon.gis.resolver import Verifier

    def while_loading(step: str, done: int, total: int) -> None:
        if not step.startswith("Verif"):
            progress(step, done, total)

    verifier, after = Verifier(database), 0
    while sites := [
        Pending(*row)
        for row in run(connection, "registers/pending_sites", after=after, limit=_SITES_IN_MEMORY)
    ]:
        addresses = [(site.address, site.country) for site in sites]
        verifications = verifier.verify_many(addresses, jobs, while_loading)
        for start in range(0, len(sites), _BATCH):
            yield sites[start : start + _BATCH], list(islice(verifications, _BATCH))
        after = sites[-1].site_key


class _Locator:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.locations = Locations()
        self.bases = Bases(database)

    def rows(
        self, sites: Sequence[Pending], verifications: Sequence[Verification]
    ) -> list[tuple[object, ...]]:
        typed = {at: site.coordinates for at, site in enumerate(sites) if site.coordinates}
        checked = check_coordinates(self.database, verifications, typed)
        decisions = [key for site in sites for key in (site.decision_key, *site.reopened_keys) if key]
        placements, rows = read_placements(self.database, decisions), []
        for at, site in enumerate(sites):
            read, finding = checked[at] if at in checked else (verifications[at], None)
            rows.append(self.row(site, read, finding, placements))
        return rows

    def row(
        self,
        site: Pending,
        read: Verification,
        finding: str | None,
        placements: dict[int, Placement],
    ) -> tuple[object, ...]:
        in_words = type_in_words(site.name, site.address)
        placement = placements.get(site.decision_key or 0)
        decided = placement and placed(self.database, read, placement)
        result = decided or (_at_sea(read) if in_words == "vessel" else read)
        reopened = (
            [] if decided else [placements[key] for key in (site.decision_key, *site.reopened_keys) if key]
        )
        if reopened:
            result = with_reopened(self.database, result, reopened)
        return (
            *result[: len(COLUMNS)],
            list(result.notes),
            site.site_key,
            site.decision_key,
            bool(placement and not decided),
            bool(reopened),
            self.locations.key(result.candidates, is_pin=bool(decided and placement and placement.pin)),
            in_words,
            neighbourhood(site.address, read),
            finding,
            self.bases.of(result.country_code),
        )


def _at_sea(verification: Verification) -> Verification:
    """A vessel's address is its owner's or its port's, and it may be anywhere in its country."""
    if not verification.country_code:
        return verification
    country, away = (
        unit_key(verification.country_code, verification.country_code),
        _CHANCE_THAT_A_VESSEL_IS_AWAY,
    )
    in_port = [
        candidate._replace(probability=candidate.probability * (1 - away))
        for candidate in verification.candidates
        if candidate.unit_key != country
    ]
    return verification._replace(
        candidates=(*in_port, Candidate(country, None, away if in_port else 1.0, "", None)),
        notes=(*verification.notes, "It seems to be a vessel, so it may be anywhere in its country"),
    )
