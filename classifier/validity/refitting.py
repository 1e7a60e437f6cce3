"""Refitting the ensemble on reviewers' decisions."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from geocordon.classifier.training.recipe import TrainingError
from geocordon.classifier.validity.inference import Ensemble
from geocordon.classifier.weights import chance
from geocordon.data.folding import fold

_HELD_OUT = 4  # one address in so many
_FEWEST = 5  # of each outcome, both to fit and to test
_PULL = 2.0  # towards the self-supervised weights, so that a few decisions change little
_NEWTON_STEPS = 30


class Refit(NamedTuple):
    weights: list[float]
    fitted: int
    held_out: int
    old_loss: float  # the mean log loss on the held-out decisions
    new_loss: float
    is_better: bool


def refit(old: Ensemble, addresses: Sequence[str], countries: Sequence[str], valid: Sequence[bool]) -> Refit:
    # Held out by the address itself, so that no earlier refit has seen what judges this one.
    held = np.array([zlib.crc32(fold(address).encode()) % _HELD_OUT == 0 for address in addresses], bool)
    labels = np.array(valid, bool)
    if (
        min(np.count_nonzero(part & outcome) for part in (held, ~held) for outcome in (labels, ~labels))
        < _FEWEST
    ):
        raise TrainingError(
            f"there are too few decisions to refit on: {labels.sum():,} where the address led to the site "
            f"and {(~labels).sum():,} where it did not; it takes about {2 * _FEWEST * _HELD_OUT} of each"
        )
    terms = old.terms(addresses, countries).astype(np.float64)
    weights = _fit_near(old.self_supervised, terms[~held], labels[~held]).astype(np.float32)
    before, after = (_losses(terms[held] @ each, labels[held]) for each in (old.weights, weights))
    # Better means by more than the standard error of the difference.
    is_better = (before - after).mean() > (before - after).std(ddof=1) / np.sqrt(held.sum())
    losses = float(before.mean()), float(after.mean())
    return Refit(weights.tolist(), int((~held).sum()), int(held.sum()), *losses, bool(is_better))


def _fit_near(old: np.ndarray, terms: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Logistic regression that is shrunk towards `old`, where scikit-learn's shrinks towards zero."""
    weights = np.zeros(len(old))
    for _ in range(_NEWTON_STEPS):
        chances = chance(terms @ weights)
        slope = terms.T @ (chances - labels) + _PULL * (weights - old)
        curvature = (terms.T * chances * (1 - chances)) @ terms + _PULL * np.eye(len(old))
        weights -= np.linalg.solve(curvature, slope) / 2
    return weights


def _losses(log_odds: np.ndarray, labels: np.ndarray) -> np.ndarray:
    return np.asarray(np.logaddexp(0, np.where(labels, -log_odds, log_odds)))
