"""The dashboard's optional settings file: who may sign in, and a base map."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from geocordon.gis.access import Actor, Role
from geocordon.gis.errors import GeocordonError
from geocordon.gis.zones.expression import first_fault

ID_CLAIMS = ("oid", "sub")

_SERVER = r"^https?://[A-Za-z0-9.:\[\]-]+"


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


def _person(entry: str) -> str:
    claim, _, value = (part.strip() for part in entry.partition(":"))
    if claim in ID_CLAIMS and value:
        return f"{claim}:{value}"
    if "@" not in entry:
        raise ValueError(f"{entry!r} is not an e-mail address, sub:ID or oid:ID")
    return entry.strip().lower()


_Person = Annotated[str, AfterValidator(_person)]


def verified_email(claims: Mapping[str, Any]) -> str:
    # Some providers send the word, not the boolean.
    is_verified = claims.get("email_verified") in (True, "true")
    return str(claims.get("email") or "").lower() if is_verified else ""


class SignIn(_Table):
    url: Annotated[str, Field(pattern=rf"{_SERVER}/?$")]  # the dashboard's, as people open it
    provider: Annotated[str, Field(pattern=f"{_SERVER}/")]  # the OpenID Connect discovery document
    issuer: str | None = None  # if `provider` is not built from it
    client_id: str
    client_secret: str
    session_hours: Annotated[float, Field(gt=0, le=24 * 30)] = 12
    viewers: tuple[_Person, ...] = ()
    analysts: tuple[_Person, ...] = ()
    approvers: tuple[_Person, ...] = ()
    names: dict[_Person, Annotated[str, Field(min_length=1)]] = {}

    def actor(self, claims: Mapping[str, Any]) -> Actor | None:
        """The name comes from this file. One that people could change would let them be a second person."""
        listed = {Role.VIEWER: self.viewers, Role.ANALYST: self.analysts, Role.APPROVER: self.approvers}
        roles = {person: role for role, people in listed.items() for person in people}
        ids = [f"{claim}:{claims[claim]}" for claim in ID_CLAIMS if claim in claims]
        email = verified_email(claims)
        entries = [entry for entry in (*ids, email if "@" in email else "") if entry in roles]
        if not entries:
            return None
        return Actor(self.names.get(entries[0], entries[0]), max(roles[each] for each in entries), True)


class BaseMap(_Table):
    tiles: Annotated[str, Field(pattern=rf"{_SERVER}/.*\{{z\}}")]
    attribution: str = ""


class Settings(_Table):
    sign_in: SignIn | None = None
    base_map: BaseMap | None = None


def read_settings(path: Path) -> Settings:
    try:
        return Settings.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise GeocordonError(f"{path} is not TOML: {error}") from None
    except ValidationError as error:
        raise GeocordonError(f"{path}: {first_fault(error)}") from None
