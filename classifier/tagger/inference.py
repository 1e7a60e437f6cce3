"""Labelling words with the tagger's ONNX export."""

import threading
from collections.abc import Sequence
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np

from geocordon.classifier.labels import LABELS
from geocordon.classifier.tagger.features import Layout, gap_code, word_features, word_key
from geocordon.classifier.tokens import Tokens
from geocordon.classifier.weights import length_batches, model_folder, open_session, read_card

__all__ = ["LABELS", "Tagger", "load_tagger"]

_REMEMBERED_WORDS = 100_000
_WORDS_AT_ONCE = 512


class Tagger:
    def __init__(self, folder: Path) -> None:
        card = read_card(folder)
        self._countries = {code: index for index, code in enumerate(card["countries"], 1)}
        self._words = _WordVectors(folder, card["vocabulary"])
        self._session = open_session(folder / "address.onnx")
        self._lock = threading.Lock()

    def probabilities(self, addresses: Sequence[Tokens], countries: Sequence[str]) -> np.ndarray:
        """Return a row for every word of the addresses, in order, and a column for each of LABELS."""
        words = list(chain.from_iterable(tokens.words for tokens in addresses))
        result = np.empty((len(words), len(LABELS)), np.float32)
        if not words:
            return result
        with self._lock:
            table, rows = self._words.look_up(words)
        layout = Layout(
            np.array([len(tokens.words) for tokens in addresses], np.int32),
            np.fromiter(map(gap_code, chain.from_iterable(tokens.gaps for tokens in addresses)), np.int32),
        )
        country_ids = np.array([self._countries.get(code, 0) for code in countries], np.int32)
        for batch in length_batches(layout.lengths):
            lengths = layout.lengths[batch]
            positions, real, gaps = layout.grid(batch, lengths[0])
            vectors = table.take(rows[positions], axis=0)
            inputs = {"words": vectors, "gaps": gaps, "country": country_ids[batch], "lengths": lengths}
            result[positions[real]] = self._session.run(None, inputs)[0][real]
        return result


class _WordVectors:
    """Encodes each distinct word once."""

    def __init__(self, folder: Path, vocabulary: list[str]) -> None:
        self._vocabulary = {key: index for index, key in enumerate(vocabulary, 1)}
        self._session = open_session(folder / "word.onnx")
        self._rows: dict[str, int] = {}
        self._key_rows: dict[str, int] = {}  # words with one key share a row
        self._table = np.empty((0, self._session.get_outputs()[0].shape[-1]), np.float32)

    def look_up(self, words: list[str]) -> tuple[np.ndarray, np.ndarray]:
        """Return a table of vectors, and each word's row in it."""
        distinct = set(words)
        new = list(distinct.difference(self._rows))
        if len(self._rows) + len(new) > len(self._table):
            self._rows, self._key_rows, new = {}, {}, list(distinct)
            self._table = np.empty((len(new) + _REMEMBERED_WORDS, self._table.shape[1]), np.float32)
        keys = list(map(word_key, new))
        new_keys = list(set(keys).difference(self._key_rows))
        for start in range(0, len(new_keys), _WORDS_AT_ONCE):
            self._encode(new_keys[start : start + _WORDS_AT_ONCE])
        self._rows.update(zip(new, map(self._key_rows.__getitem__, keys), strict=True))
        return self._table, np.fromiter(map(self._rows.__getitem__, words), np.int32, len(words))

    def _encode(self, keys: list[str]) -> None:
        entries, pieces = word_features(keys, self._vocabulary)
        rows = range(len(self._key_rows), len(self._key_rows) + len(keys))
        self._table[rows.start : rows.stop] = self._session.run(None, {"entry": entries, "pieces": pieces})[0]
        self._key_rows.update(zip(keys, rows, strict=True))


def load_tagger() -> Tagger:
    return _load(model_folder("tagger"))


_load = cache(Tagger)
