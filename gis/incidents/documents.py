"""Plans and the like as the JSON that the database holds."""

import hashlib
from functools import cache, lru_cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import _
from geocordon.gis.zones.expression import Zone, first_fault, to_json


def dumped(value: object, kind: type | None = None) -> str:
    return _adapter(kind or type(value)).dump_json(value, warnings=False).decode()


def loaded[Kind](kind: type[Kind], document: str) -> Kind:
    try:
        value: Kind = _adapter(kind).validate_json(document)  # type: ignore[arg-type]
    except ValidationError as error:
        raise GeocordonError(
            _("not a {name}: {error}", name=kind.__name__.lower(), error=first_fault(error))
        ) from None
    return value


@lru_cache(maxsize=4096)
def fingerprint(zone: Zone) -> str:
    return hashlib.sha256(to_json(zone).encode()).hexdigest()[:12]


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
