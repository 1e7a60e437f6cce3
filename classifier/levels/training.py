"""Training a level classifier."""

from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any

import numpy as np

from geocordon.classifier.levels.examples import Components
from geocordon.classifier.levels.features import STEPS, encode
from geocordon.classifier.levels.model import LevelSettings, build_classifier, save_classifier
from geocordon.classifier.training.backend import keras
from geocordon.classifier.training.loop import Batch, Batches, fit
from geocordon.classifier.training.recipe import Job, Recipe, Trained, search_schedule

if TYPE_CHECKING:
    import optuna

_WIDTHS = (9, 14, STEPS)


def _train(settings: LevelSettings, job: Job) -> Trained:
    components = Components(job)
    rows, _ = components.split(settings.seed, unseen=settings.withhold_names)
    drawn, texts = components.draw(rows, settings.examples, Random(settings.seed))
    symbols = encode(texts, [country for country, _ in drawn])
    levels = np.array([area.level for _, area in drawn], np.int32)

    def batches(members: np.ndarray) -> Batches:
        def make(batch: np.ndarray, width: int) -> Batch:
            return symbols[members[batch], :width], levels[members[batch]], np.ones(len(batch), np.float32)

        return Batches(np.count_nonzero(symbols[members], axis=1), make, settings.batch_size, _WIDTHS)

    keras.utils.set_random_seed(settings.seed)
    model = build_classifier(settings)
    training, validation = map(batches, job.fold.split(len(texts), settings.seed))
    score = fit(model, "sparse_categorical_crossentropy", training, validation, settings, job)
    return Trained(score, partial(save_classifier, model))


def _search(trial: optuna.Trial) -> dict[str, Any]:
    return search_schedule(trial) | {"embedding_size": trial.suggest_int("embedding_size", 16, 64, step=16)}


RECIPE = Recipe("levels", LevelSettings(epochs=2, learning_rate=0.004), _search, _train, by_country=True)
