"""Seeds the database from the packs, a country at a time, on first need."""

import secrets
from collections.abc import Iterable

from sqlalchemy import Connection, text

from geocordon.data.pack import read_pack
from geocordon.gis.database import Database
from geocordon.gis.gazetteer.catalogue import catalogue, pack_digests
from geocordon.gis.gazetteer.storing import store
from geocordon.gis.progress import Progress, silent
from geocordon.sql import query

_STEP = "Loading the gazetteer"


def load_countries(database: Database, codes: Iterable[str], progress: Progress = silent) -> dict[str, str]:
    """Load the packs that are missing or outdated, and return each country's digest.

    Codes without a pack are left out.
    """
    wanted = sorted(catalogue().keys() & set(codes))
    with database.begin() as connection:
        digests = current_digests(connection)
    if missing := [code for code in wanted if code not in digests]:
        for done, code in enumerate(missing):
            progress(_STEP, done, len(missing))
            _load(database, code)
        progress(_STEP, len(missing), len(missing))
        with database.begin() as connection:
            digests = current_digests(connection)
            connection.execute(text("ANALYZE (SKIP_LOCKED) geocordon.unit (key, country, level, parent_key)"))
    return {code: digests[code] for code in wanted}


def current_digests(connection: Connection) -> dict[str, str]:
    """Return the digests of the countries that were loaded from the packs as they now are."""
    shipped = pack_digests()
    rows = connection.execute(
        text("SELECT code, pack_digest, digest FROM geocordon.country WHERE version > 0")
    )
    return {code: digest for code, pack_digest, digest in rows if shipped.get(code) == pack_digest}


def lock(connection: Connection) -> None:
    """Wait for any other change to the gazetteer, and hold off the next until this transaction ends."""
    connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('geocordon gazetteer'))"))


def new_version(connection: Connection, country: str, cause: str, *, as_shipped: bool) -> int:
    entry = catalogue()[country]
    values = {"country": country, "cause": cause, "name": entry["name"], "outline": entry["geometry"]}
    digest = entry["digest"] if as_shipped else secrets.token_hex(12)
    values |= {"pack_digest": entry["digest"], "digest": digest}
    version: int = connection.execute(text(query("gazetteer/new_version")), values).scalar_one()
    return version


def _load(database: Database, country: str) -> None:
    with database.begin() as connection:
        lock(connection)
        if country not in current_digests(connection):
            differs = store(connection, read_pack(country), catalogue()[country]["sources"])
            new_version(connection, country, f"pack {country}", as_shipped=not differs)
