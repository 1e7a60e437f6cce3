"""Finding trained models and running their ONNX exports."""

import hashlib
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from geocordon import data
from geocordon.data.home import home

SHIPPED = Path(data.__file__).parent / "weights"
CARD = "card.json"  # a model's settings, score and whatever else inference needs besides the weights
_BATCH = 32  # larger ones are mostly padding


def own_weights() -> Path:
    return home() / "weights"


def model_folder(name: str) -> Path:
    """Return the folder of the user's own model of that name, or else of the shipped one."""
    own = own_weights() / name
    return own if (own / CARD).exists() else SHIPPED / name


def read_card(folder: Path) -> dict[str, Any]:
    card: dict[str, Any] = json.loads((folder / CARD).read_bytes())
    return card


def model_version() -> str:
    """Return a digest of the weights that verification uses: the tagger's and the level classifiers'."""
    names = {path.name for root in (SHIPPED, own_weights()) for path in root.glob("levels-*")}
    digest = hashlib.blake2b(digest_size=6)
    for name in ["tagger", *sorted(names)]:
        digest.update(_digest(model_folder(name)))
    return digest.hexdigest()


def _digest(folder: Path) -> bytes:
    return b"".join(_file_digest(path, path.stat().st_mtime_ns) for path in sorted(folder.glob("*.onnx")))


@cache
def _file_digest(path: Path, changed: int) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


def open_session(path: Path) -> onnxruntime.InferenceSession:
    """Open an export on one thread; work is spread over cores by process."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = False  # each session would keep the memory of its largest batch
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def length_batches(lengths: np.ndarray) -> Iterator[np.ndarray]:
    """Yield the indices of the sequences that are not empty, in batches of like length, longest first."""
    order = np.argsort(-lengths, kind="stable")[: np.count_nonzero(lengths)]
    for start in range(0, len(order), _BATCH):
        yield order[start : start + _BATCH]


def chance(log_odds: np.ndarray) -> np.ndarray:
    return np.asarray(np.exp(-np.logaddexp(0, -log_odds)))
