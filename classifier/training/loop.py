"""The training loop."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from geocordon.classifier.training.backend import keras
from geocordon.classifier.training.recipe import Job, Settings, TrainingError

Batch = tuple[Any, np.ndarray, np.ndarray]  # inputs, targets, weights


class Batches:
    """Examples in batches of a few fixed shapes, since JAX compiles the model anew for each shape.

    `make` is given positions in `lengths` and the width to pad or cut to. It may be given one position twice.
    """

    def __init__(
        self, lengths: np.ndarray, make: Callable[[np.ndarray, int], Batch], size: int, widths: Sequence[int]
    ) -> None:
        buckets = np.searchsorted(widths[:-1], lengths)
        self._members = {width: np.flatnonzero(buckets == bucket) for bucket, width in enumerate(widths)}
        self._make, self._size = make, size

    def __len__(self) -> int:
        return sum(-(-len(members) // self._size) for members in self._members.values())

    def shuffled(self, rng: np.random.Generator) -> Iterator[Batch]:
        batches = [
            (batch, width)
            for width, members in self._members.items()
            for batch in np.resize(rng.permutation(members), (-(-len(members) // self._size), self._size))
        ]
        return (self._make(*batches[position]) for position in rng.permutation(len(batches)))


def fit(
    model: keras.Model, loss: str, training: Batches, validation: Batches, settings: Settings, job: Job
) -> float:
    """Train with AdamW on a cosine schedule, keep the best epoch, and return its validation accuracy."""
    if not len(training) or not len(validation):
        raise TrainingError("there are too few examples to train on and to validate with")
    steps = settings.epochs * len(training)
    model.compile(_optimizer(settings, steps), loss, weighted_metrics=["accuracy"])
    rng = np.random.default_rng(settings.seed)
    best, best_epoch, best_weights = -1.0, 0, []
    for epoch in range(settings.epochs):
        report = _Report(job, epoch * len(training), steps)
        model.fit(training.shuffled(rng), callbacks=[report], shuffle=False, verbose=0)
        held_out = validation.shuffled(np.random.default_rng(0))
        score = float(model.evaluate(held_out, verbose=0, return_dict=True)["accuracy"])
        job.watch(epoch, score)
        if score >= best:
            best, best_epoch, best_weights = score, epoch, model.get_weights()
        elif epoch - best_epoch >= settings.patience:
            break
    model.set_weights(best_weights)
    return best


def _optimizer(settings: Settings, steps: int) -> keras.Optimizer:
    rising = int(settings.warmup * steps)
    rate = keras.optimizers.schedules.CosineDecay(
        0.0, steps - rising, alpha=0.01, warmup_target=settings.learning_rate, warmup_steps=rising
    )
    return keras.optimizers.AdamW(rate, weight_decay=settings.weight_decay, global_clipnorm=1.0)


class _Report(keras.callbacks.Callback):  # type: ignore[misc]
    def __init__(self, job: Job, done: int, total: int) -> None:
        super().__init__()
        self._progress, self._done, self._total = job.progress, done, total

    def on_train_batch_end(self, batch: int, logs: object = None) -> None:
        self._progress("Training", self._done + batch + 1, self._total)
