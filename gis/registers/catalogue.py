"""The registers there are, and taking their sites off the lists."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, text

from geocordon.gis import audit
from geocordon.gis.access import Actor, Role, local_actor
from geocordon.gis.database import Database, run
from geocordon.gis.registers.storage import hashed, lock_membership, lock_sites, raise_versions, register_keys

SAMPLE = "sample"  # the name of the demonstration's register


class Register(NamedTuple):
    name: str
    is_sample: bool
    version: int
    manufacturers: int
    sites: int  # all that are screened, the absent among them
    absent: int
    to_review: int
    file_name: str | None
    imported_at: datetime | None


class AbsentSite(NamedTuple):
    key: int
    id: str
    name: str
    address: str
    instead: str  # what the latest file has under this id
    placed: str  # where a reviewer has placed it


def list_registers(database: Database) -> list[Register]:
    with database.begin() as connection:
        return [Register(*row) for row in run(connection, "registers/registers")]


def absent_sites(database: Database, name: str) -> list[AbsentSite]:
    """Return the sites that the register's latest file lacks, and that are still screened."""
    with database.begin() as connection:
        key = register_keys(connection, [name])[name]
        return [AbsentSite(*row) for row in run(connection, "registers/absent", register=key)]


def code_of(sites: Iterable[AbsentSite]) -> str:
    """Return a short code that stands for exactly these sites."""
    return f"{hashed(repr([site[:4] for site in sites])):016x}"[-10:]


def confirm_absent(database: Database, name: str, sites: Iterable[int], actor: Actor | None = None) -> int:
    """Stop screening the absent sites that a person has seen, given by key, and return how many they are.

    A site that an import has brought back meanwhile stays.
    """
    actor = actor or local_actor()
    with _removing(database, name, actor) as (connection, key):
        gone = run(connection, "registers/confirm", register=key, keys=list(sites)).scalars().all()
        if gone:
            raise_versions(connection, [key])
        audit.record(connection, actor, "register confirm", name, {"sites": len(gone), "keys": sorted(gone)})
        return len(gone)


def remove_register(database: Database, name: str, actor: Actor | None = None) -> int:
    """Stop screening a register. Nothing is deleted: importing into it again brings its decisions back."""
    actor = actor or local_actor()
    statement = text(
        "UPDATE geocordon.site SET presence = 'removed'"
        " WHERE register_key = :key AND presence IN ('present', 'absent')"
    )
    with _removing(database, name, actor) as (connection, key):
        if count := connection.execute(statement, {"key": key}).rowcount:
            raise_versions(connection, [key])
        audit.record(connection, actor, "register remove", name, {"sites": count})
        return count


@contextmanager
def _removing(database: Database, name: str, actor: Actor) -> Iterator[tuple[Connection, int]]:
    actor.require(Role.APPROVER)
    with database.begin() as connection:
        lock_membership(connection)
        lock_sites(connection)
        yield connection, register_keys(connection, [name])[name]
