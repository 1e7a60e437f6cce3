"""Boundaries for the map. The browser fetches each layer once, rather than with every click."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from geocordon.dashboards.terms import unit_name
from geocordon.gis import gazetteer
from geocordon.gis.database import Database
from geocordon.gis.language import _, current_language


@dataclass
class Layer:
    """The children of a unit, or the world's countries."""

    about: dict[str, object]  # its id, and the name, region and key of the unit
    keys: list[int]
    features: bytes


# By a digest of their content, which nobody learns without being let in to a page that shows them.
_SERVED: WeakValueDictionary[str, Layer] = WeakValueDictionary()


def read_layer(database: Database, unit: gazetteer.Unit | None) -> Layer:
    region = unit.region if unit else None
    features = gazetteer.map_layer(database, region)["features"]
    names = {each.key: unit_name(each) for each in gazetteer.child_units(database, region)}
    features = [{**each, "properties": _named(each["properties"], names)} for each in features]
    content = json.dumps(features, separators=(",", ":")).encode()
    digest = hashlib.sha256(content + repr((unit, current_language())).encode()).hexdigest()
    about = (
        {"name": unit_name(unit), "region": unit.region, "key": unit.key} if unit else {"name": _("World")}
    )
    keys = [feature["properties"]["key"] for feature in features]
    return _SERVED.setdefault(digest, Layer({"id": digest, **about}, keys, content))


def _named(properties: dict[str, Any], names: dict[int, str]) -> dict[str, Any]:
    """The label of an outline that several units share names them all, and stays as it is."""
    name = names.get(properties["key"], properties["name"])
    label = name if properties["label"] == properties["name"] else properties["label"]
    return {**properties, "name": name, "label": label}


async def _serve(request: Request) -> Response:
    if layer := _SERVED.get(request.path_params["digest"]):
        headers = {"Cache-Control": "private, max-age=31536000, immutable"}
        return Response(layer.features, headers=headers, media_type="application/json")
    return Response(status_code=404)


LAYER_ROUTE = Route("/layers/{digest}", _serve)
