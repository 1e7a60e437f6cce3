"""How addresses are written in each country. `common.toml` explains the notation."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from geocordon.data.vocabulary import read_vocabulary

_TABLES = ("rules", "areas")


@cache
def template_for(country: str) -> dict[str, Any]:
    """Return the common template, overlaid with each file that lists the country, the most specific last."""
    layers = [
        layer for layer in _layers() if "countries" not in layer or country in layer["countries"].split()
    ]
    merged: dict[str, Any] = {}
    for layer in [{"rules": read_vocabulary("words")}, *layers]:
        merged |= layer | {name: merged.get(name, {}) | layer.get(name, {}) for name in _TABLES}
    return merged


@cache
def _layers() -> list[dict[str, Any]]:
    paths = sorted(Path(__file__).parent.glob("*.toml"))
    layers = [tomllib.loads(path.read_text(encoding="utf-8")) for path in paths]
    return sorted(layers, key=lambda layer: ("countries" in layer, -len(layer.get("countries", ""))))
