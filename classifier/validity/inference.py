"""Scoring addresses with the validity model in use."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from geocordon.classifier.validity.features import encode, parsed_features, step_counts
from geocordon.classifier.weights import (
    CARD,
    chance,
    length_batches,
    model_folder,
    open_session,
    own_weights,
    read_card,
)

if TYPE_CHECKING:
    from geocordon.classifier.validity.roberta import Roberta

_AT_ONCE = 2000


class Ensemble:
    def __init__(self, folder: Path) -> None:
        card = read_card(folder)
        self.self_supervised = np.array(card["ensemble"], np.float32)
        self.weights = np.array(card.get("refitted", self.self_supervised), np.float32)
        self._parsed = open_session(folder / "parsed.onnx")
        self._characters = open_session(folder / "characters.onnx")

    def terms(self, addresses: Sequence[str], countries: Sequence[str]) -> np.ndarray:
        """Return what `weights` multiply: 1, the two models' log odds, and the parsed features."""
        features, symbols = parsed_features(addresses, countries), encode(addresses)
        lengths = step_counts(symbols)
        by_characters = np.zeros((len(addresses), 1), np.float32)
        for batch in length_batches(lengths):
            steps = symbols[batch, : lengths[batch[0]]].swapaxes(0, 1).copy()
            by_characters[batch] = self._characters.run(None, {"symbols": steps, "lengths": lengths[batch]})[
                0
            ]
        by_parse = self._parsed.run(None, {"features": features})[0]
        return np.hstack([np.ones_like(by_parse), by_parse, by_characters, features])

    def log_odds(self, addresses: Sequence[str], countries: Sequence[str]) -> np.ndarray:
        odds: np.ndarray = self.terms(addresses, countries) @ self.weights
        return odds


def validity_scores(addresses: Sequence[str], countries: Sequence[str]) -> np.ndarray:
    """Return the chance that each address would lead an inspector to a site. A country may be empty."""
    scores, name = np.zeros(len(addresses), np.float32), model_in_use()
    folder = model_folder(name)
    model = _load(name, folder, (folder / CARD).stat().st_mtime_ns)
    for start in range(0, len(addresses), _AT_ONCE):
        chunk = slice(start, start + _AT_ONCE)
        scores[chunk] = chance(model.log_odds(addresses[chunk], countries[chunk]))
    return np.where([any(map(str.isalpha, address)) for address in addresses], scores, 0)


def choice_file() -> Path:
    """It exists while RoBERTa is chosen. Deleting that model, or training it anew, undoes the choice."""
    return own_weights() / "roberta" / "chosen"


def model_in_use() -> str:
    return "roberta" if choice_file().exists() else "validity"


@lru_cache(maxsize=1)
def _load(name: str, folder: Path, changed: int) -> Ensemble | Roberta:
    if name == "validity":
        return Ensemble(folder)
    from geocordon.classifier.validity.roberta import Roberta

    return Roberta(folder)
