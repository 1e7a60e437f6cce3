"""Training the two validity models, self-supervised, and stacking them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from geocordon.classifier.training.backend import keras
from geocordon.classifier.training.loop import Batch, Batches, fit
from geocordon.classifier.training.recipe import Job, Recipe, Trained, search_schedule
from geocordon.classifier.validity.examples import make_examples
from geocordon.classifier.validity.features import FEATURES, STEPS, encode, parsed_features, step_counts
from geocordon.classifier.validity.model import ValiditySettings, build_models, save_models
from geocordon.classifier.validity.prior import PRIOR_LOG_ODDS

if TYPE_CHECKING:
    import optuna

_WIDTHS = (34, STEPS)
_AT_ONCE = 10_000


def _train(settings: ValiditySettings, job: Job) -> Trained:
    addresses, countries, valid, training, validation = make_examples(settings, job)
    chunks = (slice(start, start + _AT_ONCE) for start in range(0, len(addresses), _AT_ONCE))
    features = np.concatenate([parsed_features(addresses[chunk], countries[chunk]) for chunk in chunks])
    symbols = encode(addresses)
    lengths = step_counts(symbols)

    def train(model: keras.Model, inputs: Callable[[np.ndarray, int], np.ndarray], job: Job) -> np.ndarray:
        """Return the trained model's log odds for the held-out examples."""

        def batches(members: np.ndarray) -> Batches:
            def make(batch: np.ndarray, width: int) -> Batch:
                rows = members[batch]
                return inputs(rows, width), valid[rows, None], np.ones(len(rows), np.float32)

            return Batches(lengths[members], make, settings.batch_size, _WIDTHS)

        fit(model, "binary_crossentropy", batches(training), batches(validation), settings, job)
        odds = keras.Model(model.input, model.get_layer("odds").output)
        return np.asarray(odds.predict_on_batch(inputs(validation, STEPS)))

    keras.utils.set_random_seed(settings.seed)
    parsed, characters = build_models(settings)
    odds = np.hstack(
        [
            # A trial is pruned by the slower model alone.
            train(parsed, lambda rows, _: features[rows], replace(job, watch=lambda *_: None)),
            train(characters, lambda rows, width: symbols[rows, :width], job),
        ]
    )
    stack = LogisticRegression().fit(odds, valid[validation])
    ensemble = [float(stack.intercept_[0]) + PRIOR_LOG_ODDS, *stack.coef_[0].tolist(), *[0.0] * FEATURES]
    score = float(stack.score(odds, valid[validation]))
    return Trained(score, partial(save_models, parsed, characters), {"ensemble": ensemble})


def _search(trial: optuna.Trial) -> dict[str, Any]:
    return search_schedule(trial) | {"units": trial.suggest_int("units", 16, 64, step=16)}


RECIPE = Recipe(
    "validity", ValiditySettings(epochs=4, learning_rate=0.01), _search, _train, reads_address_files=True
)
