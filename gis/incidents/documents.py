"""Plans and the like as the JSON that the database holds."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from geocordon.gis.errors import GeocordonError
from geocordon.gis.zones.expression import first_fault


def dumped(value: object, kind: type | None = None) -> str:
    return _adapter(kind or type(value)).dump_json(value, warnings=False).decode()


def loaded[Kind](kind: type[Kind], document: str) -> Kind:
    try:
        value: Kind = _adapter(kind).validate_json(document)  # type: ignore[arg-type]
    except ValidationError as error:
        raise GeocordonError(f"not a {kind.__name__.lower()}: {first_fault(error)}") from None
    return value


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
