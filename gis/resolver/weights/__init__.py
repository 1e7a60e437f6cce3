"""Reading `ranking.toml`, which holds every weight and threshold of the ranking."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from geocordon.gis.resolver.arrays import Array

Features = dict[str, Array]  # by name, each with a value for every clue or every chain

PATH = Path(__file__).with_name("ranking.toml")
SETTINGS: dict[str, Any] = tomllib.loads(PATH.read_text(encoding="utf-8"))

NEARBY_KM: float = SETTINGS["nearby_km"]
DECISION = SimpleNamespace(**SETTINGS["decision"])
LEFTOVERS = SimpleNamespace(**SETTINGS["leftovers"])
COUNTRIES = SimpleNamespace(**SETTINGS["countries"])


@dataclass(frozen=True)
class Weights:
    by_name: dict[str, float]

    def score(self, features: Features) -> Array:
        total = np.zeros(len(next(iter(features.values()))))
        for name, values in features.items():
            total += np.float64(self.by_name[name]) * values
        return total


def weights_for(country: str) -> Weights:
    own = SETTINGS["differences"].get(country, {})
    return Weights({name: fitted + own.get(name, 0) for name, (_, fitted) in SETTINGS["features"].items()})
