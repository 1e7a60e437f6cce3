"""The dashboard's optional settings file: who may sign in, and a base map."""

import tomllib
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from geocordon.gis.access import Role
from geocordon.gis.errors import GeocordonError
from geocordon.gis.zones.expression import first_fault

_SERVER = r"^https?://[A-Za-z0-9.:\[\]-]+"


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class SignIn(_Table):
    url: Annotated[str, Field(pattern=rf"{_SERVER}/?$")]  # the dashboard's, as people open it
    provider: Annotated[str, Field(pattern=f"{_SERVER}/")]  # the OpenID Connect discovery document
    client_id: str
    client_secret: str
    viewers: tuple[str, ...] = ()
    analysts: tuple[str, ...] = ()
    approvers: tuple[str, ...] = ()

    def role(self, email: str) -> Role | None:
        listed = {Role.VIEWER: self.viewers, Role.ANALYST: self.analysts, Role.APPROVER: self.approvers}
        held = [role for role, people in listed.items() if email.lower() in map(str.lower, people)]
        return max(held, default=None) if email else None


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
