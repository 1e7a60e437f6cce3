"""Classifying components with a level classifier's ONNX export."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from geocordon.classifier.levels.features import LEVELS, encode
from geocordon.classifier.weights import length_batches, model_folder, open_session
from geocordon.data.folding import fold

_REMEMBERED = 50_000


class LevelClassifier:
    def __init__(self, folder: Path) -> None:
        self._session = open_session(folder / "levels.onnx")
        self._known: dict[tuple[str, str], np.ndarray] = {}

    def probabilities(self, texts: Sequence[str], countries: Sequence[str]) -> np.ndarray:
        """Return a row for each text and a column for each of LEVELS."""
        if len(self._known) > _REMEMBERED:
            self._known = {}
        known, keys = self._known, list(zip(map(fold, texts), countries, strict=True))
        if new := list({key for key in keys if key not in known}):
            known.update(zip(new, self._classify(encode(*zip(*new, strict=True))), strict=True))
        return np.array([known[key] for key in keys], np.float32).reshape(len(keys), len(LEVELS))

    def _classify(self, symbols: np.ndarray) -> np.ndarray:
        lengths = np.count_nonzero(symbols, axis=1).astype(np.int32)
        result = np.empty((len(symbols), len(LEVELS)), np.float32)
        for batch in length_batches(lengths):
            inputs = {"symbols": symbols[batch, : lengths[batch[0]]].T.copy(), "lengths": lengths[batch]}
            result[batch] = self._session.run(None, inputs)[0]
        return result


def classifier_folder(country: str) -> Path:
    """Return the folder of the country's own classifier, or else of the shared one."""
    own = model_folder(f"levels-{country}")
    return own if own.exists() else model_folder("levels-shared")


def level_probabilities(texts: Sequence[str], countries: Sequence[str]) -> np.ndarray:
    """Return, for each component, the probabilities that it names its country and levels 1 to 3."""
    classifiers = {country: _load(classifier_folder(country)) for country in set(countries)}
    result = np.empty((len(texts), len(LEVELS)), np.float32)
    for classifier in set(classifiers.values()):
        rows = [row for row, country in enumerate(countries) if classifiers[country] is classifier]
        result[rows] = classifier.probabilities(
            [texts[row] for row in rows], [countries[row] for row in rows]
        )
    return result


_load = cache(LevelClassifier)
