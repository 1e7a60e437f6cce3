"""The registers there are, and taking their sites off the lists."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import text

from geocordon.gis import audit
from geocordon.gis.access import Actor, Role, local_actor
from geocordon.gis.database import Database
from geocordon.gis.registers.storage import lock_membership, lock_sites, raise_versions, register_keys, run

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


def list_registers(database: Database) -> list[Register]:
    with database.begin() as connection:
        return [Register(*row) for row in run(connection, "registers/registers")]


def confirm_absent(database: Database, name: str, actor: Actor | None = None) -> int:
    """Confirm that the latest file was the whole register, and return how many sites leave the lists."""
    return _remove_sites(database, name, ["absent"], "register confirm", actor or local_actor())


def remove_register(database: Database, name: str, actor: Actor | None = None) -> int:
    """Stop screening a register. Nothing is deleted: importing into it again brings its decisions back."""
    return _remove_sites(database, name, ["absent", "present"], "register remove", actor or local_actor())


def _remove_sites(database: Database, name: str, presences: list[str], action: str, actor: Actor) -> int:
    actor.require(Role.APPROVER)
    statement = text(
        "UPDATE geocordon.site SET presence = 'removed'"
        " WHERE register_key = :key AND presence = ANY(:presences)"
    )
    with database.begin() as connection:
        lock_membership(connection)
        lock_sites(connection)
        key = register_keys(connection, [name])[name]
        if count := connection.execute(statement, {"key": key, "presences": presences}).rowcount:
            raise_versions(connection, [key])
        audit.record(connection, actor, action, name, {"sites": count})
        return count
