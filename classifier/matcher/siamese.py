"""The third family: a Siamese recurrent encoder, whose vectors lie close for two writings of one text."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from anyascii import anyascii

from geocordon.classifier.matcher.records import Record
from geocordon.classifier.weights import length_batches, open_session

STEPS = 72
SYMBOLS = 128


def texts_of(record: Record) -> tuple[str, str]:
    """Return what the encoder reads of the name and of the address; the first symbol says which it is."""
    return f"!{record.name_text}", f"@{record.address_letters}"


def encode(texts: Sequence[str]) -> np.ndarray:
    plain = [text if text.isascii() else anyascii(text).lower() for text in texts]
    return np.array(plain, f"U{STEPS}").view(np.int32).reshape(len(texts), STEPS)


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._session = open_session(folder / "encoder.onnx")

    def vectors(self, texts: Sequence[str]) -> np.ndarray:
        """Return a vector of length 1 for each text."""
        symbols = encode(texts)
        lengths = np.count_nonzero(symbols, axis=1).astype(np.int32)
        vectors = np.empty((len(texts), self._session.get_outputs()[0].shape[-1]), np.float32)
        for batch in length_batches(lengths):
            inputs = {"symbols": symbols[batch, : lengths[batch[0]]].T.copy(), "lengths": lengths[batch]}
            vectors[batch] = self._session.run(None, inputs)[0]
        return vectors
