"""Who is acting, and what they may do."""

import getpass
from dataclasses import dataclass
from enum import IntEnum

from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import _
from geocordon.gis.terms import term


class Role(IntEnum):
    """Each role may do all that those before it may."""

    VIEWER = 1
    ANALYST = 2
    APPROVER = 3


@dataclass(frozen=True)
class Actor:
    name: str
    role: Role
    signed_in: bool

    def require(self, role: Role) -> None:
        if self.role < role:
            raise GeocordonError(
                _(
                    "{name} has the role {role}; this needs {needed}",
                    name=self.name,
                    role=term(self.role.name.lower()),
                    needed=term(role.name.lower()),
                )
            )


def local_actor() -> Actor:
    """Return the operating-system user, who holds the database's password and so may do anything."""
    return Actor(getpass.getuser(), Role.APPROVER, signed_in=False)
