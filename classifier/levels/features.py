"""The numbers that stand for a component's characters, in training and inference alike."""

from collections.abc import Sequence

import numpy as np

from geocordon.data.countries import NAMES
from geocordon.data.folding import fold

LEVELS = ("country", "level1", "level2", "level3")
STEPS = 24
_ASCII, _OTHER_SCRIPTS = 128, 1021
_COUNTRIES = {code: index for index, code in enumerate(["", *sorted(NAMES)], _ASCII + _OTHER_SCRIPTS)}
SYMBOLS = max(_COUNTRIES.values()) + 1


def encode(texts: Sequence[str], countries: Sequence[str]) -> np.ndarray:
    """Return a row for each text: its country, then its folded characters, then zeros."""
    letters = np.array([fold(text) for text in texts], f"U{STEPS - 1}").view(np.int32)
    letters = np.where(letters < _ASCII, letters, _ASCII + letters % _OTHER_SCRIPTS)
    settings = np.array([_COUNTRIES.get(code, _COUNTRIES[""]) for code in countries], np.int32)
    return np.column_stack([settings, letters.reshape(len(texts), STEPS - 1)])
