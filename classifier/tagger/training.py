"""Training the tagger."""

from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from geocordon.classifier.tagger.examples import Examples, generate
from geocordon.classifier.tagger.features import word_features
from geocordon.classifier.tagger.model import TaggerSettings, build_tagger, save_tagger
from geocordon.classifier.training.backend import keras
from geocordon.classifier.training.loop import Batch, Batches, fit
from geocordon.classifier.training.recipe import Job, Recipe, Trained, search_schedule

if TYPE_CHECKING:
    import optuna

_WIDTHS = (9, 14, 22, 40)
_COUNTRY_UNKNOWN, _COUNTRY_WRONG = 0.2, 0.01


class Feeder:
    """Makes batches. With `rng` it hides words and countries at random, so that context has to be learnt."""

    def __init__(self, examples: Examples, vocabulary: list[str], settings: TaggerSettings) -> None:
        self._examples, self._settings = examples, settings
        places = {key: place for place, key in enumerate(vocabulary, 1)}
        self._entries, self._pieces = word_features(examples.keys, places)

    def batches(self, addresses: np.ndarray, rng: np.random.Generator | None = None) -> Batches:
        lengths = self._examples.layout.lengths[addresses]
        return Batches(
            lengths,
            lambda rows, width: self.batch(addresses[rows], width, rng),
            self._settings.batch_size,
            _WIDTHS,
        )

    def batch(self, addresses: np.ndarray, width: int, rng: np.random.Generator | None = None) -> Batch:
        examples, settings = self._examples, self._settings
        positions, real, gaps = (part.swapaxes(0, 1) for part in examples.layout.grid(addresses, width))
        words, country = examples.words[positions], examples.countries[addresses, None] + 1
        known = np.ones_like(real)
        if rng:
            swapped = rng.random(words.shape) < settings.word_swapping
            words[swapped] = rng.integers(len(examples.keys), size=swapped.sum())
            known = rng.random(words.shape) >= settings.word_dropout
            luck = rng.random(country.shape)
            country = np.where(luck < _COUNTRY_WRONG, country[::-1], country * (luck < 1 - _COUNTRY_UNKNOWN))
        inputs = {
            "entry": self._entries[words] * known,
            "pieces": self._pieces[words],
            "gaps": gaps,
            "country": country.astype(np.int32),
            "real": real,
        }
        return inputs, examples.labels[positions], real.astype(np.float32)


def _train(settings: TaggerSettings, job: Job) -> Trained:
    examples = Examples(generate(settings.addresses, settings.seed, job))
    vocabulary = examples.commonest_keys(settings.vocabulary)
    feeder = Feeder(examples, vocabulary, settings)
    training, validation = job.fold.split(len(examples.countries), settings.seed)
    keras.utils.set_random_seed(settings.seed)
    model = build_tagger(settings, len(examples.country_codes))
    noisy = feeder.batches(training, np.random.default_rng(settings.seed))
    score = fit(model, "sparse_categorical_crossentropy", noisy, feeder.batches(validation), settings, job)
    card = {"countries": examples.country_codes, "vocabulary": vocabulary}
    return Trained(score, partial(save_tagger, model), card)


def _search(trial: optuna.Trial) -> dict[str, Any]:
    return search_schedule(trial) | {
        "cell": trial.suggest_categorical("cell", ["lstm", "gru"]),
        "units": trial.suggest_int("units", 32, 96, step=16),
        "word_dropout": trial.suggest_float("word_dropout", 0, 0.2),
    }


RECIPE = Recipe("tagger", TaggerSettings(epochs=2), _search, _train, reads_address_files=True)
