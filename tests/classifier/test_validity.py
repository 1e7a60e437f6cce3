"""The validity models, and the augmentations that they learn from."""

from collections import Counter
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from geocordon.classifier.generator import Generator
from geocordon.classifier.training.recipe import TrainingError
from geocordon.classifier.validity.augmentations import AUGMENTATIONS, spoil
from geocordon.classifier.validity.features import encode, parsed_features
from geocordon.classifier.validity.inference import Ensemble, validity_scores
from geocordon.classifier.validity.prior import PRIOR
from geocordon.classifier.validity.refitting import refit
from geocordon.classifier.weights import SHIPPED, chance, read_card
from geocordon.data.pack import read_pack
from geocordon.gis.errors import GeocordonError
from geocordon.gis.training import Trainer

WHOLE = "No. 12 Songling Road, Laoshan District, Qingdao, Shandong"


@pytest.fixture(scope="module")
def addresses():
    rng, generator = Random(1), Generator(read_pack("KH"))
    return [generator.write(generator.site(rng), rng, 0.3).text for _ in range(400)]


def test_each_of_the_five_augmentations_changes_the_address():
    rng = Random(1)
    spoilt = [spoil(WHOLE, "8 Harbour Street, Yantai", rng) for _ in range(200)]
    assert Counter(name for name, _ in spoilt).keys() == AUGMENTATIONS.keys()
    assert all(text and text != WHOLE for _, text in spoilt)


@pytest.mark.parametrize(
    "address",
    [
        "Shandong",
        "Road Road, Qingdao Qingdao 12 12",
        "No. 12",
        "Qingdao Road 12, No. District Songling",
        "",
        "--",
    ],
)
def test_a_whole_address_scores_above_a_broken_one(address):
    whole, broken = validity_scores([WHOLE, address], ["CN", "CN"])
    assert broken < PRIOR < whole


@given(st.lists(st.text(), max_size=4))
def test_any_text_gets_a_chance_whatever_is_scored_with_it(texts):
    scores = validity_scores([*texts, WHOLE], [""] * len(texts) + ["CN"])
    assert ((scores >= 0) & (scores <= 1)).all()
    assert scores[-1] == pytest.approx(validity_scores([WHOLE], ["CN"])[0], abs=1e-4)


def test_the_shipped_models_agree_with_keras(addresses):
    from geocordon.classifier.training.export import load_keras
    from geocordon.classifier.validity.model import ValiditySettings, both, build_models

    folder, texts, countries = SHIPPED / "validity", addresses[:20], ["KH"] * 20
    models = both(*build_models(ValiditySettings(**read_card(folder)["settings"])))
    load_keras(models, folder)
    by_keras = np.hstack(models.predict_on_batch([parsed_features(texts, countries), encode(texts)]))
    np.testing.assert_allclose(chance(Ensemble(folder).terms(texts, countries)[:, 1:3]), by_keras, atol=1e-4)


def test_a_refit_learns_what_decisions_show(addresses):
    has_number = [any(map(str.isdigit, address[:6])) for address in addresses]
    outcome = refit(Ensemble(SHIPPED / "validity"), addresses, ["KH"] * 400, has_number)
    assert outcome.is_better
    assert outcome.new_loss < outcome.old_loss / 2
    assert outcome.fitted + outcome.held_out == 400


def test_a_refit_on_decisions_that_the_model_foresaw_is_no_better(addresses):
    rng, model = Random(1), Ensemble(SHIPPED / "validity")
    texts = [*addresses, *(spoil(address, WHOLE, rng)[1] for address in addresses)]
    outcomes = [rng.random() < score for score in validity_scores(texts, ["KH"] * 800)]
    assert not refit(model, texts, ["KH"] * 800, outcomes).is_better


def test_a_refit_needs_decisions_of_both_outcomes(addresses):
    with pytest.raises(TrainingError, match="too few decisions"):
        refit(Ensemble(SHIPPED / "validity"), addresses, ["KH"] * 400, [True] * 400)


@pytest.mark.parametrize(("model", "key"), [("validity", "ensemble"), ("matcher", "methods")])
def test_a_small_model_can_be_trained(model, key, tmp_path):
    settings = {"sites": 300, "countries": "KH", "epochs": 1, "units": 4, "batch_size": 32}
    outcome = Trainer(model, settings).train(tmp_path)
    assert read_card(outcome.folder)[key]
    assert list(outcome.folder.glob("*.onnx"))


def test_an_unknown_country_to_train_on_is_refused(tmp_path):
    with pytest.raises(GeocordonError, match="two-letter country codes"):
        Trainer("validity", {"countries": "France"}).train(tmp_path)
