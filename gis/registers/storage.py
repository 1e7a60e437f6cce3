"""What every change to the registers shares: its SQL, its lock and its keys."""

import hashlib
from collections.abc import Sequence

from sqlalchemy import Connection, text

from geocordon.gis.database.locks import take_turn
from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import _


def lock_sites(connection: Connection) -> None:
    """Wait to be the one writer of sites. Verify first: the gazetteer takes this lock after its own."""
    take_turn(connection, "sites")


def lock_membership(connection: Connection) -> None:
    """Wait to be the only one to change which sites the registers have. Take it before `lock_sites`."""
    take_turn(connection, "membership")


def raise_versions(connection: Connection, registers: Sequence[int]) -> None:
    statement = (
        "UPDATE geocordon.register SET version = version + 1 WHERE key = ANY(CAST(:keys AS integer[]))"
    )
    connection.execute(text(statement), {"keys": list(registers)})


def register_keys(connection: Connection, names: Sequence[str]) -> dict[str, int]:
    """Return the keys of the named registers, or with no names of all the user's own."""
    known = connection.execute(
        text("SELECT name, key, is_sample FROM geocordon.register ORDER BY name")
    ).all()
    if not names:
        return {name: key for name, key, is_sample in known if not is_sample}
    keys = {name: key for name, key, _ in known}
    for name in names:
        if name not in keys:
            raise GeocordonError(
                _(
                    "there is no register {name!r}; there are: {keys}",
                    name=name,
                    keys=", ".join(keys) or "none yet",
                )
            )
    return {name: keys[name] for name in names}


def hashed(value: str) -> int:
    """Return 63 bits that are the same in every release."""
    return int.from_bytes(hashlib.blake2b(value.encode(), digest_size=8).digest()) >> 1
