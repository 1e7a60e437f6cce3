"""Seeds the database from the packs, a country at a time, on first need."""

import secrets
from collections.abc import Iterable

from sqlalchemy import Connection, text

from geocordon.data.pack import read_pack
from geocordon.gis.database import Database, run
from geocordon.gis.database.locks import take_turn
from geocordon.gis.gazetteer.catalogue import catalogue, pack_digests
from geocordon.gis.gazetteer.imports.report import Report
from geocordon.gis.gazetteer.storing import store
from geocordon.gis.language import N_, _
from geocordon.gis.progress import Progress, silent

_STEP = N_("Loading the gazetteer")


def load_countries(database: Database, codes: Iterable[str], progress: Progress = silent) -> dict[str, str]:
    """Load the packs that are missing or outdated, and return each country's digest.

    Codes without a pack are left out.
    """
    wanted = sorted(catalogue().keys() & set(codes))
    digests = versions(database)
    if missing := [code for code in wanted if code not in digests]:
        for done, code in enumerate(missing):
            progress(_(_STEP), done, len(missing))
            _load(database, code)
        progress(_(_STEP), len(missing), len(missing))
        with database.begin() as connection:
            digests = _current_digests(connection)
            connection.execute(text("ANALYZE (SKIP_LOCKED) geocordon.unit (key, country, level, parent_key)"))
    return {code: digests[code] for code in wanted}


def versions(database: Database) -> dict[str, str]:
    """Return each loaded country's digest, which changes with anything in its gazetteer."""
    with database.begin() as connection:
        return _current_digests(connection)


def _current_digests(connection: Connection) -> dict[str, str]:
    """Return the digests of the countries that were loaded from the packs as they now are."""
    shipped = pack_digests()
    rows = connection.execute(
        text("SELECT code, pack_digest, digest FROM geocordon.country WHERE version > 0")
    )
    return {code: digest for code, pack_digest, digest in rows if shipped.get(code) == pack_digest}


def lock(connection: Connection) -> None:
    """Wait for any other change to the gazetteer, and hold off the next until this transaction ends."""
    take_turn(connection, "gazetteer")


def rebuild(
    connection: Connection, country: str, cause: str, progress: Progress = silent
) -> tuple[int, list[Report]]:
    """Store the country's pack with users' imports and aliases. Return the new version and the reports."""
    entry, pack, reports = catalogue()[country], read_pack(country), list[Report]()
    values = {"country": country, "cause": cause, "name": entry["name"], "outline": entry["geometry"]}
    imports = run(connection, "gazetteer/imported_sources", **values).mappings().all()
    aliases: dict[str, list[str]] = dict(run(connection, "gazetteer/aliases", **values).all())
    if imports:
        from geocordon.gis.gazetteer.imports.replay import replay
        from geocordon.gis.gazetteer.imports.stored_layers import kept_layers

        used = text("SELECT code, folded_names FROM geocordon.unit WHERE country = :country")
        used_codes: dict[str, list[str]] = dict(connection.execute(used, values).all())
        pack, reports = replay(pack, kept_layers(connection, country), aliases, used_codes, progress)
    left_over = store(connection, pack, [*entry["sources"], *map(dict, imports)], aliases)
    digest = secrets.token_hex(12) if imports or aliases or left_over else entry["digest"]
    values |= {"pack_digest": entry["digest"], "digest": digest}
    return run(connection, "gazetteer/new_version", **values).scalar_one(), reports


def _load(database: Database, country: str) -> None:
    with database.begin() as connection:
        lock(connection)
        if country not in _current_digests(connection):
            rebuild(connection, country, f"pack {country}")
