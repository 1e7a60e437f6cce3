"""Training the Siamese encoder, and then weighing the families against each other."""

import tempfile
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from geocordon.classifier.matcher.examples import Triplet, make_triplets
from geocordon.classifier.matcher.features import METHODS, pair_features
from geocordon.classifier.matcher.model import MatcherSettings, build_encoder, build_siamese, save_encoder
from geocordon.classifier.matcher.siamese import STEPS, Encoder, encode, texts_of
from geocordon.classifier.training.backend import keras
from geocordon.classifier.training.loop import Batch, Batches, fit
from geocordon.classifier.training.recipe import Job, Recipe, Trained, search_schedule

if TYPE_CHECKING:
    import optuna

_WIDTHS = (28, STEPS)
_WEIGHED_ON = 5000  # triplets
# Real records differ in ways that generated ones do not, so no one feature may decide alone.
_REGULARISATION = 0.3


def _train(settings: MatcherSettings, job: Job) -> Trained:
    triplets = make_triplets(settings.countries, settings.sites, settings.seed, job)
    texts = [
        text for triplet in triplets for kind in zip(*map(texts_of, triplet), strict=True) for text in kind
    ]
    symbols = encode(texts).reshape(-1, 3, STEPS)

    def batches(members: np.ndarray) -> Batches:
        def make(batch: np.ndarray, width: int) -> Batch:
            return symbols[members[batch], :, :width], np.arange(len(batch)), np.ones(len(batch), np.float32)

        return Batches(np.count_nonzero(symbols[members, 0], axis=1), make, settings.batch_size, _WIDTHS)

    keras.utils.set_random_seed(settings.seed)
    encoder = build_encoder(settings)
    siamese = build_siamese(encoder, settings.batch_size)
    training, validation = map(batches, job.fold.split(len(symbols), settings.seed))
    score = fit(siamese, "sparse_categorical_crossentropy", training, validation, settings, job)
    fresh = make_triplets(settings.countries, min(settings.sites, _WEIGHED_ON), settings.seed + 1, job)
    with tempfile.TemporaryDirectory() as scratch:
        save_encoder(encoder, Path(scratch))
        methods = weigh_methods(list(fresh), Encoder(Path(scratch)))
    return Trained(score, partial(save_encoder, encoder), {"methods": methods})


def weigh_methods(triplets: list[Triplet], encoder: Encoder) -> dict[str, dict[str, list[float]]]:
    """Return each method's intercept and weights for the log odds of one name and of one site."""
    features = pair_features([(record, each) for record, *others in triplets for each in others], encoder)
    same = np.resize([True, False], 2 * len(triplets))

    def weigh(values: np.ndarray) -> list[float]:
        fitted = LogisticRegression(C=_REGULARISATION).fit(values, same)
        return [round(float(weight), 3) for weight in (*fitted.intercept_, *fitted.coef_[0])]

    return {
        method: {part: weigh(getattr(features, part)[:, columns]) for part, columns in parts.items()}
        for method, parts in METHODS.items()
    }


def _search(trial: optuna.Trial) -> dict[str, Any]:
    # A larger batch makes the task harder, so scores would not compare.
    schedule = {name: value for name, value in search_schedule(trial).items() if name != "batch_size"}
    return schedule | {"units": trial.suggest_int("units", 16, 64, step=16)}


RECIPE = Recipe("matcher", MatcherSettings(epochs=2, batch_size=64, learning_rate=0.01), _search, _train)
