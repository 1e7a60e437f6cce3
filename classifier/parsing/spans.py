"""From each word's probabilities to runs of words with one label."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from geocordon.classifier.labels import AREA_LABELS, LABELS
from geocordon.classifier.tokens import Tokens

STREET_LABELS = ("street_name", "street_type", "street_direction")
_GROUPS = [
    "street" if label in STREET_LABELS else "area" if label in AREA_LABELS else label for label in LABELS
]
_KIN = np.equal.outer(_GROUPS, _GROUPS).astype(np.float32)
_BREAKS = frozenset(",;\n，、")


class Span(NamedTuple):
    start: int
    end: int
    weight: float  # its words' probabilities, summed


def choose_labels(probabilities: np.ndarray) -> tuple[list[str], list[float]]:
    """Choose among streets, areas and the rest first, so that doubt within one does not count against it."""
    of_group = probabilities @ _KIN
    best = of_group.max(axis=1, keepdims=True)
    chosen = np.where(of_group >= best - 1e-6, probabilities, -1).argmax(axis=1)
    return [LABELS[index] for index in chosen.tolist()], best[:, 0].tolist()


def find_spans(tokens: Tokens, labels: list[str], weights: list[float]) -> dict[str, list[Span]]:
    """Return the runs of each label, and under `street` those of a street's labels together."""
    spans: dict[str, list[Span]] = defaultdict(list)
    for at, (label, weight, gap) in enumerate(zip(labels, weights, tokens.gaps, strict=False)):
        for name in (label, "street") if label in STREET_LABELS else (label,):
            runs = spans[name]
            if runs and runs[-1].end == at and _BREAKS.isdisjoint(gap):
                runs[-1] = Span(runs[-1].start, at + 1, runs[-1].weight + weight)
            else:
                runs.append(Span(at, at + 1, weight))
    return spans
