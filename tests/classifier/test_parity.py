"""The ONNX exports that answer users must agree with the Keras models that were trained."""

from functools import partial
from random import Random

import numpy as np
import pytest

from geocordon.classifier.generator import Generator
from geocordon.classifier.levels.features import encode
from geocordon.classifier.levels.inference import LevelClassifier
from geocordon.classifier.levels.model import LevelSettings, build_classifier
from geocordon.classifier.tagger.examples import Examples
from geocordon.classifier.tagger.inference import Tagger
from geocordon.classifier.tagger.model import TaggerSettings, build_tagger, save_tagger
from geocordon.classifier.tagger.training import Feeder
from geocordon.classifier.training.backend import keras
from geocordon.classifier.training.export import load_keras
from geocordon.classifier.training.recipe import Trained
from geocordon.classifier.training.storing import store
from geocordon.classifier.weights import SHIPPED, read_card
from geocordon.data.pack import read_pack


def assert_taggers_agree(folder):
    card, rng, maker = read_card(folder), Random(1), Generator(read_pack("KH"))
    settings = TaggerSettings(**card["settings"])
    model = build_tagger(settings, len(card["countries"]))
    load_keras(model, folder)
    writings = [maker.write(maker.site(rng), rng) for _ in range(40)]
    examples = Examples(("KH", writing) for writing in writings)
    examples.countries += card["countries"].index("KH")
    inputs, _, real = Feeder(examples, card["vocabulary"], settings).batch(np.arange(40), 60)
    exported = Tagger(folder).probabilities([writing.labelled()[0] for writing in writings], ["KH"] * 40)
    np.testing.assert_allclose(exported, model.predict_on_batch(inputs)[real > 0], atol=1e-4)


def test_the_shipped_tagger_agrees_with_keras():
    assert_taggers_agree(SHIPPED / "tagger")


def test_a_gru_tagger_agrees_with_keras(tmp_path):
    keras.utils.set_random_seed(1)
    settings = TaggerSettings(cell="gru", units=8, vocabulary=2)
    model = build_tagger(settings, 1)
    rng = np.random.default_rng(1)
    model.set_weights([rng.normal(0, 0.3, part.shape) for part in model.get_weights()])
    card = {"countries": ["KH"], "vocabulary": ["phum", "road"]}
    store(Trained(0, partial(save_tagger, model), card), settings, tmp_path / "tagger")
    assert_taggers_agree(tmp_path / "tagger")


@pytest.mark.parametrize("name", ["CN", "JP", "KH", "KR", "shared"])
def test_each_shipped_level_classifier_agrees_with_keras(name):
    folder = SHIPPED / f"levels-{name}"
    model = build_classifier(LevelSettings(**read_card(folder)["settings"]))
    load_keras(model, folder)
    texts = [
        "Qingdao",
        "Kanagawa-ken",
        "성남시",
        "",
        "Sangkat Tuol Svay Prey Ti Muoy of Phnom Penh",
        "Bavaria",
    ]
    countries = ["CN", "JP", "KR", "", "KH", "DE"]
    exported = LevelClassifier(folder).probabilities(texts, countries)
    np.testing.assert_allclose(exported, model.predict_on_batch(encode(texts, countries)), atol=1e-4)
